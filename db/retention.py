"""What is kept only for a time: books that are out of use, past boards, features' old rows and tombstones."""

from sqlalchemy import ColumnElement, Connection, Select, Table, delete, select, union, update

from db.columns import DAY, policies
from db.days import week_of
from db.personal import is_personal
from db.schema import accounts, guilds, in_server, tallies, tombstones
from db.tallies import LIFE, SEASON

SERVER_DAYS = 30
# From a personal bankroll's last command.
PERSONAL_DAYS = 365
# Longer than any break, and too long a wait to be a way of getting starting chips.
TOMBSTONE_DAYS = 365


def removals(connection: Connection, guild_id: int | None = None) -> dict[int, int | None]:
    """Every stored server, or one, and when it removed the bot."""
    query = select(guilds.c.guild_id, guilds.c.removed_at).where(in_server(guilds, guild_id))
    return dict(connection.execute(query).all())


def note_removal(connection: Connection, guild_id: int, removed_at: int | None) -> None:
    """None notes that the bot is back."""
    connection.execute(update(guilds).where(guilds.c.guild_id == guild_id).values(removed_at=removed_at))


def is_due(guild_id: int, removed_at: int | None, now: float) -> bool:
    """Whether a server's data is to be deleted."""
    days = PERSONAL_DAYS if is_personal(guild_id) else SERVER_DAYS
    return removed_at is not None and now >= removed_at + days * DAY


def servers_with_expired(connection: Connection, now: float) -> list[int]:
    each = (_servers_in(table).where(expired) for table, expired in _expired(now).items())
    return list(connection.scalars(union(*each)))


def drop_expired(connection: Connection, guild_id: int, now: float) -> None:
    for table, expired in _expired(now).items():
        connection.execute(delete(table).where(_of_server(table, guild_id), expired))


def _expired(now: float) -> dict[Table, ColumnElement[bool]]:
    today = int(now // DAY)
    return {
        # A server's day can be one behind that of UTC, or one ahead.
        tallies: tallies.c.period.not_in((LIFE, SEASON, week_of(today - 1), week_of(today + 1))),
        **{table: policy.expired(now) for table, policy in policies().items() if policy.expired},
        tombstones: tombstones.c.erased_on <= today - TOMBSTONE_DAYS,
    }


def _servers_in(table: Table) -> Select[int]:
    return select(table.c.guild_id) if "guild_id" in table.c else select(accounts.c.guild_id).join(table)


def _of_server(table: Table, guild_id: int) -> ColumnElement[bool]:
    if "account_id" in table.c:
        return table.c.account_id.in_(select(accounts.c.id).filter_by(guild_id=guild_id))
    return table.c.guild_id == guild_id
