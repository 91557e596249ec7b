"""An import that waits for its confirmation. A server has one at most."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from blackjack.chips import Chips
from db import ledger, tombstones
from db.database import allow_time
from db.guilds import Guild
from db.members import next_members
from db.prepared import Prepared
from db.schema import accounts, import_rows, imports, in_server

# Clicks wait while a part of an export is put into words, so it is small.
_READ_AT_ONCE = 100
# In place of an account's id.
_OPENING = -1
_ADD = Prepared(insert(import_rows))


class Imported(NamedTuple):
    members: int
    total: Chips
    # Of those members, how many had another bankroll or no account.
    changed: int


def begin(connection: Connection, guild_id: int, preview_id: int, expires_at: float) -> None:
    drop(connection, guild_id)
    connection.execute(insert(imports).values(guild_id=guild_id, id=preview_id, expires_at=int(expires_at)))


def add(connection: Connection, guild_id: int, bankrolls: Mapping[int, Chips]) -> None:
    rows = [{"guild_id": guild_id, "user_id": user, "amount": chips} for user, chips in bankrolls.items()]
    _ADD.run(connection, *rows)


def is_waiting(connection: Connection, guild_id: int, preview_id: int, now: float = 0) -> bool:
    query = select(imports).where(
        imports.c.guild_id == guild_id, imports.c.id == preview_id, imports.c.expires_at > int(now)
    )
    return connection.execute(query).first() is not None


def expiries(connection: Connection, guild_id: int | None) -> dict[int, int]:
    rows = connection.execute(select(imports).where(in_server(imports, guild_id)))
    return {row.guild_id: row.expires_at for row in rows}


def deleted(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those of the users who were deleted, or have asked to be."""
    asked = {user for user in _asked_for_deletion(connection, guild_id) if user in user_ids}
    return asked | tombstones.among(connection, guild_id, user_ids)


def leave_out(connection: Connection, guild_id: int, user_id: int) -> None:
    connection.execute(
        delete(import_rows).where(import_rows.c.guild_id == guild_id, import_rows.c.user_id == user_id)
    )


def confirm(connection: Connection, guild_id: int) -> Imported:
    """End the wait, for a sweep to apply the rows."""
    connection = allow_time(connection)
    for user_id in _asked_for_deletion(connection, guild_id):
        leave_out(connection, guild_id, user_id)
    connection.execute(delete(imports).where(imports.c.guild_id == guild_id))
    members, total = connection.execute(
        select(func.count(), func.sum(import_rows.c.amount)).where(import_rows.c.guild_id == guild_id)
    ).one()
    # By account, as they lie on disk.
    everyone = (accounts.c.guild_id == guild_id) & (accounts.c.id > 0)
    unchanged = select(func.count()).select_from(accounts).where(everyone, ledger.IMPORTED_GAIN == 0)
    return Imported(members, int(total or 0), members - connection.execute(unchanged).scalar_one())


def apply_part(
    connection: Connection,
    guild: Guild,
    after: int,
    most: int,
    preview_id: int,
    now: int,
    actor_id: int | None,
) -> int | None:
    """Set the next bankrolls or, once all are set, open the next accounts. Gives the next `after`."""
    if after != _OPENING:
        members, last = next_members(connection, guild.id, after, most)
        ledger.import_bankrolls(connection, guild, members, preview_id, now, actor_id)
        if last:
            return last
    here, user = import_rows.c.guild_id == guild.id, import_rows.c.user_id
    users = connection.scalars(select(user).where(here).order_by(user).limit(most)).all()
    if users:
        ledger.open_imported(connection, guild, users[-1], preview_id, now, actor_id)
        connection.execute(delete(import_rows).where(here, user <= users[-1]))
    return _OPENING if len(users) == most else None


def drop(connection: Connection, guild_id: int) -> None:
    connection = allow_time(connection)
    for table in (import_rows, imports):
        connection.execute(delete(table).where(table.c.guild_id == guild_id))


def read_bankrolls(connection: Connection, guild_id: int) -> Iterator[Sequence[Sequence[Any]]]:
    """Each member's user id, name and chips with their stakes, richest first, in parts."""
    query = (
        select(accounts.c.user_id, accounts.c.name, accounts.c.worth)
        .where(accounts.c.guild_id == guild_id, accounts.c.worth.is_not(None))
        .where(accounts.c.erase_asked_at.is_(None))
        .order_by(accounts.c.worth.desc(), accounts.c.id.desc())
        .execution_options(yield_per=_READ_AT_ONCE)
    )
    return connection.execute(query).partitions()


def _asked_for_deletion(connection: Connection, guild_id: int) -> list[int]:
    # Picked by server here, so that the query reads the small index and not all of a server's accounts.
    rows = connection.execute(
        select(accounts.c.guild_id, accounts.c.user_id).where(accounts.c.erase_asked_at.is_not(None))
    )
    return [row.user_id for row in rows if row.guild_id == guild_id]
