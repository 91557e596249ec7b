"""Tournaments, from sign-up until their last drawing has been shown."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import Boolean, Column, Connection, Index, Table, delete, insert, select, update

from cogs.tournament.rules.state import Tournament
from db import member_rows
from db.columns import OnDeletion, account, day, key, member_table, metadata, number, text
from db.days import week_of
from db.schema import accounts, in_server

tournaments = Table(
    "tournaments",
    metadata,
    key("id"),
    number("guild_id"),
    number("channel_id"),
    account("escrow_id"),
    number("message_id", nullable=True),
    number("version"),
    text("state"),
    # A finished tournament stays until its last drawing has been shown.
    Column("closed", Boolean, nullable=False),
    Index(None, "guild_id"),
    Index(None, "escrow_id"),
    info={"game": True},
)
# The day of a member's last title from a member's tournament.
last_titles = member_table("last_titles", day("day"), on_deletion=OnDeletion.RESTORE_ON_RETURN)


@dataclass(slots=True)
class StoredTournament:
    id: int
    guild_id: int
    channel_id: int
    escrow_id: int
    tournament: Tournament
    message_id: int | None = None
    # 0 until it is first saved.
    version: int = 0
    # The state as stored, so that a move that changes nothing in it writes nothing.
    written: str = ""


@dataclass(slots=True)
class _Snapshot:
    format: Literal[1]
    tournament: Tournament


_SNAPSHOT = TypeAdapter(_Snapshot)
_IDENTITY = ("id", "guild_id", "channel_id", "escrow_id")


def load(connection: Connection, guild_id: int, tournament_id: int) -> StoredTournament | None:
    query = select(tournaments).where(tournaments.c.id == tournament_id, tournaments.c.guild_id == guild_id)
    row = connection.execute(query).mappings().first()
    if row is None:
        return None
    columns = {name: row[name] for name in (*_IDENTITY, "message_id", "version")}
    tournament = _SNAPSHOT.validate_json(row["state"]).tournament
    return StoredTournament(**columns, tournament=tournament, written=row["state"])


def save(connection: Connection, stored: StoredTournament) -> None:
    """No version check is needed: it was read in this transaction, and a server has one at a time."""
    state = _SNAPSHOT.dump_json(_Snapshot(1, stored.tournament)).decode()
    if state == stored.written:
        return
    values = {"version": stored.version + 1, "state": state, "closed": stored.tournament.ending is not None}
    if stored.version == 0:
        connection.execute(insert(tournaments), values | {name: getattr(stored, name) for name in _IDENTITY})
    else:
        connection.execute(update(tournaments).where(tournaments.c.id == stored.id), values)
    stored.version, stored.written = stored.version + 1, state


def open_ids(connection: Connection, guild_id: int, channel_id: int | None = None) -> list[int]:
    query = select(tournaments.c.id).where(tournaments.c.guild_id == guild_id, ~tournaments.c.closed)
    if channel_id is not None:
        query = query.where(tournaments.c.channel_id == channel_id)
    return list(connection.scalars(query.order_by(tournaments.c.id)))


def all_ids(connection: Connection, guild_id: int | None) -> list[tuple[int, int]]:
    """Stored tournaments as (server, tournament), with the finished ones that have yet to be shown."""
    rows = connection.execute(
        select(tournaments.c.guild_id, tournaments.c.id).where(in_server(tournaments, guild_id))
    )
    return [(row.guild_id, row.id) for row in rows]


def set_message(connection: Connection, tournament_id: int, message_id: int) -> None:
    query = update(tournaments).where(tournaments.c.id == tournament_id)
    connection.execute(query.values(message_id=message_id))


def forget(connection: Connection, tournament_id: int) -> None:
    connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id, tournaments.c.closed))


def still_members(connection: Connection, account_ids: Collection[int]) -> list[int]:
    """Those of the accounts whose members have not been deleted."""
    query = select(accounts.c.id).where(accounts.c.id.in_(account_ids), accounts.c.user_id.is_not(None))
    return list(connection.scalars(query.order_by(accounts.c.id)))


def claim_title(connection: Connection, account_id: int, today: int) -> bool:
    """False if the member has had this week's."""
    last = member_rows.find(connection, last_titles, account_id)
    if last and week_of(last.day) == week_of(today):
        return False
    member_rows.save(connection, last_titles, account_id, day=today)
    return True
