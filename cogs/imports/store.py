"""An import: kept while it waits for its confirmation, then applied, and perhaps undone within the season."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy import ColumnElement, Connection, Table, case, delete, func, insert, literal, select, update

from blackjack.chips import Chips
from cogs.imports import fit
from cogs.imports.files import Unreadable
from cogs.imports.plan import MAX_IMPORT, TOO_MANY_CHIPS
from db import ledger, tombstones
from db.columns import amount, key, member_table, metadata, number, user_table
from db.guilds import Guild, HouseSettings, save_settings
from db.ledger import Grant
from db.schema import accounts, guilds, in_server, transfers

# The one import of a server that waits for its confirmation, and the bankrolls that its preview showed.
imports = Table("imports", metadata, key("guild_id"), number("id"), number("expires_at"))

import_rows = user_table(
    "import_rows", key("user_id"), amount("amount"), export=lambda rows: {"waiting_import": rows}
)
import_rows.dialect_kwargs["sqlite_with_rowid"] = False

# The season's imports, numbered from 0, and what each changed. A new account has no `worth_before`.
past_imports = Table(
    "past_imports",
    metadata,
    key("guild_id"),
    key("number"),
    number("id"),
    number("made_at"),
    # Only if it rescaled the server.
    sql.Column("settings_before", sql.Text),
)

import_changes = member_table(
    "import_changes",
    key("number"),
    amount("worth_before", nullable=True),
    amount("worth_after"),
    amount("handouts_added"),
)

IMPORT, IMPORT_UNDONE = "import", "import_undone"

# An account's name until its member is first seen.
_PLACEHOLDER = "User "
# Formatting a batch of the export blocks the event loop, so it is small.
_READ_AT_ONCE = 100
_IDS_AT_ONCE = 10_000
_IN_PLAY = accounts.c.worth - accounts.c.balance
_LISTED = (import_rows.c.guild_id == accounts.c.guild_id) & (import_rows.c.user_id == accounts.c.user_id)
_UNNAMED = accounts.c.name == _PLACEHOLDER + sql.cast(accounts.c.user_id, sql.Text)
# What an account can have without its member having done anything.
_UNUSED_COLUMNS = {"user_id", "name", "worth", "handouts", "left_at"}
_UNUSED_REASONS = (IMPORT, IMPORT_UNDONE, Grant.CARRIED)


class Imported(NamedTuple):
    members: int
    total: Chips
    # Of those members: who had another bankroll or no account; who had no account; who keep a larger stake.
    changed: int
    new: int
    staked: int
    # Whether it changed anything at all.
    can_be_undone: bool
    # The server's new settings, if it rescaled them.
    rescaled: HouseSettings | None = None


class PastImport(NamedTuple):
    # Its place among the season's, from 0.
    number: int
    id: int
    made_at: int
    settings_before: str | None

    def scaled_back(self, settings: HouseSettings) -> HouseSettings | None:
        """With the amounts that it found. None if it did not rescale them."""
        before = self.settings_before
        return fit.scaled_back(settings, HouseSettings.from_json(before)) if before else None


class Undone(NamedTuple):
    # Accounts that the import opened, and that nobody has used.
    removed: int
    # Bankrolls that are exactly as they were before it.
    restored: int
    # Members whose chips have changed since, or who have used the account that it opened.
    played: int
    # What they should give back but cannot: it is lost, spent or in play.
    short: Chips
    # The server's settings with their old amounts, if the import rescaled them.
    rescaled: HouseSettings | None = None


def add(
    connection: Connection, guild_id: int, preview_id: int, expires_at: float, bankrolls: Mapping[int, Chips]
) -> None:
    """In place of the one that was waiting."""
    drop(connection, guild_id)
    connection.execute(insert(imports).values(guild_id=guild_id, id=preview_id, expires_at=int(expires_at)))
    # In order, so that few pages are written.
    rows = [{"guild_id": guild_id, "user_id": user, "amount": bankrolls[user]} for user in sorted(bankrolls)]
    if rows:
        connection.execute(insert(import_rows), rows)


def is_waiting(connection: Connection, guild_id: int, preview_id: int, now: float) -> bool:
    query = select(imports).filter_by(guild_id=guild_id, id=preview_id).where(imports.c.expires_at > int(now))
    return connection.execute(query).first() is not None


def expiries(connection: Connection, guild_id: int | None) -> dict[int, int]:
    rows = connection.execute(select(imports).where(in_server(imports, guild_id)))
    return {row.guild_id: row.expires_at for row in rows}


def deleted(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those of the users who were deleted, or have asked to be."""
    asked = _asked_for_deletion(connection, guild_id).intersection(user_ids)
    return asked | tombstones.among(connection, guild_id, user_ids)


def stakes(connection: Connection, guild_id: int) -> dict[int, Chips]:
    """What each member who has an account has in play, by user id."""
    members = select(accounts.c.user_id, _IN_PLAY).where(
        accounts.c.guild_id == guild_id, accounts.c.user_id.is_not(None)
    )
    return {user: in_play for user, in_play in connection.execute(members)}  # noqa: C416


def read_settings(connection: Connection, guild_id: int) -> HouseSettings:
    """From a column that every release has, for a preview before the upgrade."""
    stored = connection.scalar(select(guilds.c.settings).filter_by(guild_id=guild_id))
    return HouseSettings.from_json(stored or "{}")


def apply(
    connection: Connection,
    guild: Guild,
    preview_id: int,
    now: float,
    actor: Callable[[], int | None],
    scale: Chips | None,
) -> Imported:
    """`actor` gives the admin's account. It is asked late, since the import may be what opens that."""
    rescaled = fit.rescaled(guild.settings, scale) if scale else None
    settings_before = guild.settings.to_json() if rescaled else None
    guild = _with_settings(connection, guild, rescaled)
    for user_id in _asked_for_deletion(connection, guild.id):
        connection.execute(delete(import_rows).filter_by(guild_id=guild.id, user_id=user_id))
    ours = accounts.c.guild_id == guild.id
    is_new = accounts.c.id > connection.scalar(select(func.max(accounts.c.id)).where(ours))
    new = _open_accounts(connection, guild)
    # A stake is never taken.
    worth = _larger(import_rows.c.amount, _IN_PLAY)
    changed = is_new | (worth != accounts.c.worth)
    members, total, changes, staked = connection.execute(
        select(
            func.count(),
            func.sum(worth),
            func.count().filter(changed),
            func.count().filter(import_rows.c.amount < _IN_PLAY),
        ).where(ours, _LISTED)
    ).one()

    number = connection.scalar(select(func.count()).where(past_imports.c.guild_id == guild.id)) or 0
    handouts_added = _handouts(guild, worth) - func.coalesce(accounts.c.handouts, 0)
    record = select(accounts.c.id, literal(number), case((~is_new, accounts.c.worth)), worth, handouts_added)
    recorded = connection.execute(
        insert(import_changes)
        .from_select(list(import_changes.c), record.where(ours, _LISTED, changed | (handouts_added != 0)))
        .execution_options(preserve_rowcount=True)
    ).rowcount
    if can_be_undone := bool(recorded or rescaled):
        past = {"guild_id": guild.id, "number": number, "id": preview_id, "made_at": int(now)}
        connection.execute(insert(past_imports).values(**past, settings_before=settings_before))

    added = _of_change(number, import_changes.c.handouts_added)
    connection.execute(
        update(accounts)
        .where(ours, added != 0)
        .values(handouts=func.coalesce(accounts.c.handouts, 0) + added)
    )
    gain = _of_change(number, import_changes.c.worth_after - accounts.c.worth)
    ledger.post_to_many(connection, guild, ours, gain, IMPORT, preview_id, now, actor())
    # Several files can each be within the limit.
    if -connection.scalars(select(accounts.c.balance).filter_by(id=guild.house_id)).one() > 2 * MAX_IMPORT:
        raise Unreadable(TOO_MANY_CHIPS())
    drop(connection, guild.id)
    return Imported(members, int(total or 0), changes, new, staked, can_be_undone, rescaled)


def _with_settings(connection: Connection, guild: Guild, settings: HouseSettings | None) -> Guild:
    if settings:
        save_settings(connection, guild.id, settings)
    return replace(guild, settings=settings or guild.settings)


def _open_accounts(connection: Connection, guild: Guild) -> int:
    rows = import_rows.c
    columns = {
        "guild_id": rows.guild_id,
        "kind": literal("member"),
        "user_id": rows.user_id,
        "name": _PLACEHOLDER + sql.cast(rows.user_id, sql.Text),
        "worth": literal(0),
        "handouts": _handouts(guild, rows.amount),
    }
    newcomers = select(*columns.values()).where(
        rows.guild_id == guild.id, rows.amount > 0, ~sql.exists().where(_LISTED)
    )
    opening = insert(accounts).from_select(list(columns), newcomers)
    return connection.execute(opening.execution_options(preserve_rowcount=True)).rowcount


def _handouts(guild: Guild, worth: ColumnElement[int]) -> ColumnElement[int]:
    """An import stands in for the starting chips, so only what is above those can be given away."""
    return case((worth < _start(guild), worth), else_=_start(guild))


def _start(guild: Guild) -> ColumnElement[int]:
    return literal(guild.settings.starting_chips, sql.BigInteger)


def _larger(one: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[int]:
    return case((one > other, one), else_=other)


def _of_change(number: int, value: ColumnElement[int]) -> ColumnElement[int]:
    """For a statement on `accounts`. It is null for one that this import did not change."""
    theirs = import_changes.c.account_id == accounts.c.id, import_changes.c.number == number
    return select(value).where(*theirs).correlate(accounts).scalar_subquery()


def drop(connection: Connection, guild_id: int) -> None:
    for table in (import_rows, imports):
        connection.execute(delete(table).where(table.c.guild_id == guild_id))


def read_bankrolls(connection: Connection, guild_id: int) -> Iterator[Sequence[Sequence[Any]]]:
    """Each member's user id, name and chips with their stakes, richest first, in batches."""
    query = (
        select(accounts.c.user_id, accounts.c.name, accounts.c.worth)
        .where(accounts.c.guild_id == guild_id, accounts.c.worth.is_not(None))
        .where(accounts.c.erase_asked_at.is_(None))
        .order_by(accounts.c.worth.desc(), accounts.c.id.desc())
        .execution_options(yield_per=_READ_AT_ONCE)
    )
    return connection.execute(query).partitions()


def _asked_for_deletion(connection: Connection, guild_id: int) -> set[int]:
    # Picked by server here, so that the query reads the small index and not all of a server's accounts.
    rows = connection.execute(
        select(accounts.c.guild_id, accounts.c.user_id).where(accounts.c.erase_asked_at.is_not(None))
    )
    return {row.user_id for row in rows if row.guild_id == guild_id}


def unnamed(connection: Connection, guild_id: int) -> set[int]:
    """The users whose account an import opened, and who have not been seen since."""
    return set(connection.scalars(select(accounts.c.user_id).filter_by(guild_id=guild_id).where(_UNNAMED)))


def latest(connection: Connection, guild_id: int) -> PastImport | None:
    query = select(*past_imports.c[PastImport._fields]).where(past_imports.c.guild_id == guild_id)
    row = connection.execute(query.order_by(past_imports.c.number.desc()).limit(1)).first()
    return PastImport(*row) if row else None


def undo(connection: Connection, guild: Guild, past: PastImport, now: float, actor_id: int | None) -> Undone:
    """What a member has won or lost since stays theirs."""
    admin_id = connection.scalar(select(accounts.c.user_id).where(accounts.c.id == actor_id))
    undone, unused = foresee_undo(connection, guild, past, admin_id)
    guild = _with_settings(connection, guild, undone.rescaled)
    for first in range(0, len(unused), _IDS_AT_ONCE):
        ids = unused[first : first + _IDS_AT_ONCE]
        connection.execute(delete(import_changes).where(import_changes.c.account_id.in_(ids)))
        ledger.remove_accounts(connection, guild, ids)

    ours, change = accounts.c.guild_id == guild.id, import_changes.c
    # An account that the import opened is left as any newcomer's is.
    lacking = _larger(_start(guild) - change.worth_after, literal(0))
    added = _of_change(
        past.number, case((change.worth_before.is_(None), lacking), else_=-change.handouts_added)
    )
    handouts = _larger(func.coalesce(accounts.c.handouts, 0) + added, literal(0))
    connection.execute(update(accounts).where(ours, added != 0).values(handouts=handouts))
    gain = _of_change(past.number, _larger(_due(guild), -accounts.c.balance))
    ledger.post_to_many(connection, guild, ours, gain, IMPORT_UNDONE, past.id, now, actor_id)
    forget(connection, guild.id, since=past.number)
    return undone


def forget(connection: Connection, guild_id: int, since: int = 0) -> None:
    forgotten = past_imports.c.guild_id == guild_id, past_imports.c.number >= since
    if connection.execute(delete(past_imports).where(*forgotten)).rowcount:
        ours = import_changes.c.account_id.in_(select(accounts.c.id).where(accounts.c.guild_id == guild_id))
        connection.execute(delete(import_changes).where(ours, import_changes.c.number >= since))


def _due(guild: Guild) -> ColumnElement[int]:
    """What the undo should add to a bankroll."""
    return func.coalesce(import_changes.c.worth_before, _start(guild)) - import_changes.c.worth_after


def foresee_undo(
    connection: Connection, guild: Guild, past: PastImport, admin_id: int | None
) -> tuple[Undone, list[int]]:
    """What undoing it would do now, and the accounts that it would remove."""
    rescaled = past.scaled_back(guild.settings)
    guild = replace(guild, settings=rescaled or guild.settings)
    change = import_changes.c
    changed = (
        accounts.c.guild_id == guild.id,
        change.account_id == accounts.c.id,
        change.number == past.number,
    )
    is_new, as_left = change.worth_before.is_(None), accounts.c.worth == change.worth_after
    blank = (each.is_(None) for each in accounts.c if each.nullable and each.name not in _UNUSED_COLUMNS)
    query = select(accounts.c.id, accounts.c.user_id).where(*changed, is_new, as_left, *blank)
    unused = []
    if idle := connection.execute(query.order_by(accounts.c.id)).all():
        # The database's own tables, so that those of a feature that is not loaded count too.
        stored = sql.MetaData()
        stored.reflect(connection)
        used = set(_accounts_in_use(connection, stored, idle[0].id, idle[-1].id))
        # The admin's account goes on record, and a seat or an entry needs its account before any chip moves.
        needed = {admin_id, *_users_in_games(connection, stored, guild.id)}
        unused = [account for account, user in idle if account not in used and user not in needed]
    moved = change.worth_before != change.worth_after
    exact = as_left & (accounts.c.balance + _due(guild) >= 0)
    restored, others, short = connection.execute(
        select(
            func.count().filter(moved, exact),
            func.count().filter(is_new | (moved & ~exact)),
            func.sum(_larger(-_due(guild) - accounts.c.balance, literal(0))),
        ).where(*changed)
    ).one()
    return Undone(len(unused), restored, others - len(unused), int(short or 0), rescaled), unused


def _accounts_in_use(connection: Connection, stored: sql.MetaData, first: int, last: int) -> Iterator[int]:
    """Those in a range of ids that any row names, but for an import's own."""
    for table in stored.tables.values():
        for column in (column for column in table.c if column.references(stored.tables["accounts"].c.id)):
            named = select(column).distinct().where(column.between(first, last))
            if table.name == transfers.name and column.name != "actor_id":
                named = named.where(table.c.reason.not_in(_UNUSED_REASONS))
            if table.name != import_changes.name:
                yield from connection.scalars(named)


def _users_in_games(connection: Connection, stored: sql.MetaData, guild_id: int) -> Iterator[int]:
    for games in (table for table in stored.tables.values() if {"escrow_id", "state"} <= {*table.c.keys()}):
        for state in connection.scalars(select(games.c.state).filter_by(guild_id=guild_id)):
            yield from map(int, re.findall(r"\d{17,19}", state))
