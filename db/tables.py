"""Open tables, and the uncut shoes that outlive them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from blackjack.shoe import Chance
from blackjack.table.shoes import Shoes
from blackjack.table.snapshot import read_shoes, read_table, write_shoes, write_table
from blackjack.table.state import Table
from db.errors import StorageError
from db.schema import guilds, in_server, next_shoes, tables


@dataclass(slots=True)
class StoredTable:
    id: int
    guild_id: int
    channel_id: int
    place: str
    owner_id: int | None
    tournament_id: int | None
    escrow_id: int
    house_id: int
    message_id: int | None
    # 0 until it is first saved.
    version: int
    table: Table
    # The channel that its thread hangs under.
    parent_channel: int | None = None
    # What features keep about it, in this process's memory only. Replace a value, and never change one.
    extras: dict[type, Any] = field(default_factory=dict, compare=False)

    @property
    def uses_bankrolls(self) -> bool:
        return self.tournament_id is None


def channel_place(channel_id: int) -> str:
    return f"channel:{channel_id}"


def solo_place(account_id: int) -> str:
    return f"solo:{account_id}"


_IDENTITY = ("id", "guild_id", "channel_id", "place", "owner_id", "tournament_id", "escrow_id")
_LOAD = (
    select(tables, guilds.c.house_id)
    .join(guilds, guilds.c.guild_id == tables.c.guild_id)
    .where(tables.c.id == bindparam("table"))
)
_AS_READ = (tables.c.id == bindparam("table"), tables.c.version == bindparam("read"))
_CURRENT = select(tables.c.message_id).where(*_AS_READ)
_SAVE = update(tables).where(*_AS_READ)


def load(connection: Connection, table_id: int, chance: Chance | None = None) -> StoredTable | None:
    """One that is only to be looked at needs no `chance`."""
    row = connection.execute(_LOAD, {"table": table_id}).mappings().first()
    if row is None:
        return None
    names = *_IDENTITY, "house_id", "message_id", "version", "parent_channel"
    table = read_table(row["state"], chance or Chance())
    return StoredTable(**{name: row[name] for name in names}, table=table)


def is_current(connection: Connection, stored: StoredTable) -> bool:
    row = connection.execute(_CURRENT, {"table": stored.id, "read": stored.version}).first()
    return row is not None and row.message_id == stored.message_id


def save(connection: Connection, stored: StoredTable) -> None:
    table = stored.table
    values = {
        "version": stored.version + 1,
        "channel_id": stored.channel_id,
        "parent_channel": stored.parent_channel,
        "seated": " ".join(["", *(str(seat.player.id) for seat in table.seats), ""]),
        "state": write_table(table),
        "closed": table.closed,
    }
    if stored.version == 0:
        connection.execute(insert(tables), values | {name: getattr(stored, name) for name in _IDENTITY})
    elif connection.execute(_SAVE, values | {"table": stored.id, "read": stored.version}).rowcount != 1:
        raise StorageError("another process changed the table")
    stored.version += 1
    if table.closed:
        shoes = {"guild_id": stored.guild_id, "place": stored.place, "state": write_shoes(table.shoes)}
        connection.execute(insert(next_shoes), shoes)


def take_next_shoes(connection: Connection, guild_id: int, place: str) -> Shoes | None:
    """The shoes that the last table here committed to. They now belong to the caller's table alone."""
    taken = delete(next_shoes).where(_shoes_at(guild_id, place)).returning(next_shoes.c.state)
    state = connection.scalar(taken)
    return read_shoes(state) if state else None


def find_next_shoes(connection: Connection, guild_id: int, place: str) -> Shoes | None:
    state = connection.scalar(select(next_shoes.c.state).where(_shoes_at(guild_id, place)))
    return read_shoes(state) if state else None


def open_ids(
    connection: Connection,
    guild_id: int,
    *,
    place: str | None = None,
    channel_id: int | None = None,
    seating: int | None = None,
) -> list[int]:
    """A server's open tables: all of them, or those at a place, public in a channel or seating a user."""
    query = select(tables.c.id).where(tables.c.guild_id == guild_id, ~tables.c.closed).order_by(tables.c.id)
    if place is not None:
        query = query.where(tables.c.place == place)
    if channel_id is not None:
        query = query.where(tables.c.channel_id == channel_id, tables.c.owner_id.is_(None))
    if seating is not None:
        query = query.where(tables.c.seated.contains(f" {seating} "))
    return list(connection.scalars(query))


def open_in(connection: Connection, guild_id: int, channel_ids: Iterable[int]) -> list[int]:
    """Each channel's own open table."""
    query = select(tables.c.id).where(tables.c.guild_id == guild_id, ~tables.c.closed)
    return list(connection.scalars(query.where(tables.c.place.in_(map(channel_place, channel_ids)))))


def open_here(connection: Connection, guild_id: int, channel_id: int, user_id: int) -> int | None:
    """The table in a channel that a user's command means: one where they sit, or else a public one."""
    seated, private = tables.c.seated.contains(f" {user_id} "), tables.c.owner_id.is_not(None)
    here = tables.c.guild_id == guild_id, tables.c.channel_id == channel_id, ~tables.c.closed
    # The channel's own table comes before a tournament's, and both before a private one.
    order = ~seated, private, tables.c.tournament_id.is_not(None), tables.c.id
    return connection.scalars(select(tables.c.id).where(*here, seated | ~private).order_by(*order)).first()


def all_versions(connection: Connection, guild_id: int | None = None) -> list[tuple[int, int, int]]:
    """Stored tables as (server, table, version), with the closed ones that have yet to be shown."""
    query = select(tables.c.guild_id, tables.c.id, tables.c.version).where(in_server(tables, guild_id))
    return list(connection.execute(query))


def find_message(connection: Connection, table_id: int) -> int | None:
    return connection.execute(select(tables.c.message_id).where(tables.c.id == table_id)).scalar()


def set_message(connection: Connection, table_id: int, message_id: int) -> None:
    connection.execute(update(tables).where(tables.c.id == table_id).values(message_id=message_id))


def forget(connection: Connection, table_id: int) -> None:
    connection.execute(delete(tables).where(tables.c.id == table_id, tables.c.closed))


def _shoes_at(guild_id: int, place: str) -> ColumnElement[bool]:
    return (next_shoes.c.guild_id == guild_id) & (next_shoes.c.place == place)
