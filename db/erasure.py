"""Deleting one member. Their account stays, with no user and no chips, so that the books still add up."""

from sqlalchemy import Connection, delete, func, or_, select, update

from blackjack.table.snapshot import read_shoes, write_shoes
from db import ledger, member_rows, purge, tombstones
from db.columns import DAY
from db.guilds import Guild
from db.ledger import Grant, Transfer
from db.members import Member, update_member
from db.personal import is_personal
from db.schema import (
    ROUND_IS_KEPT,
    aborted_plays,
    accounts,
    in_server,
    next_shoes,
    plays,
    tables,
    tallies,
    transfers,
)
from db.tables import solo_place
from db.tombstones import Tombstone


def waiting(connection: Connection, guild_id: int | None = None) -> list[tuple[int, int]]:
    """Everyone whose deletion has yet to finish, as (server, user)."""
    query = select(accounts.c.guild_id, accounts.c.user_id).where(accounts.c.erase_asked_at.is_not(None))
    return list(connection.execute(query.where(in_server(accounts, guild_id))))


def tables_naming(connection: Connection, guild_id: int, user_id: int) -> list[int]:
    """The open tables that may still hold something about a user."""
    query = select(tables.c.id).where(tables.c.guild_id == guild_id, ~tables.c.closed)
    return list(connection.scalars(query.where(tables.c.state.contains(str(user_id)))))


def erase(connection: Connection, guild: Guild, member: Member, now: float) -> None:
    """For a member who has no stake open."""
    returned = Transfer(member.id, guild.house_id, member.balance, Grant.ERASURE, f"erasure:{member.id}")
    ledger.post(connection, guild.id, now, [returned])
    kept = member_rows.erase(connection, guild.id, member.id, member.user_id)
    for table in (tallies, aborted_plays):
        connection.execute(delete(table).where(table.c.account_id == member.id))
    connection.execute(delete(plays).where(plays.c.account_id == member.id, ~ROUND_IS_KEPT))
    _erase_notes(connection, guild.id, member)
    _erase_from_next_shoes(connection, guild.id, member)
    running_break = member.break_until if member.break_until and member.break_until > now else None
    tombstone = Tombstone(member.daily_on, running_break, kept)
    tombstones.leave(connection, guild.id, member.user_id, int(now // DAY), tombstone)
    personal = dict.fromkeys(name for name in Member._fields if name not in ("id", "balance"))
    update_member(connection, member, **personal)
    if is_personal(guild.id):
        # Nobody else is in these books, and their id names the member.
        purge.delete_all(connection, guild.id)


def _erase_notes(connection: Connection, guild_id: int, member: Member) -> None:
    """Admins' reasons are free text: drop those by or for the member, and any mention in the others."""
    noted = update(transfers).where(transfers.c.guild_id == guild_id, transfers.c.note.is_not(None))
    theirs = or_(*(transfers.c[role] == member.id for role in ("source_id", "target_id", "actor_id")))
    connection.execute(noted.where(theirs).values(note=None))
    for mention in (f"<@{member.user_id}>", str(member.user_id)):
        unnamed = func.replace(transfers.c.note, mention, "someone")
        connection.execute(noted.where(transfers.c.note.contains(mention)).values(note=unnamed))


def _erase_from_next_shoes(connection: Connection, guild_id: int, member: Member) -> None:
    here = next_shoes.c.guild_id == guild_id
    connection.execute(delete(next_shoes).where(here, next_shoes.c.place == solo_place(member.id)))
    with_phrase = select(next_shoes).where(here, next_shoes.c.state.contains(f'"{member.user_id}"'))
    for row in connection.execute(with_phrase).all():
        shoes = read_shoes(row.state)
        shoes.phrases.pop(member.user_id, None)
        connection.execute(
            update(next_shoes).where(here, next_shoes.c.place == row.place).values(state=write_shoes(shoes))
        )
