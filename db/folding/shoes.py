"""Deleting old shoes, each with its rounds, because a proof needs them all."""

from collections.abc import Sequence

from sqlalchemy import Connection, Select, bindparam, delete, exists, func, or_, select, update

from db import rivals
from db.history import COMPARED_ROUNDS, PLOTTED_ROUNDS
from db.schema import ROUND_IS_KEPT, SAME_ROUND, aborted_plays, accounts, guilds, plays, rounds, shoes, tables

_OWN = plays.c.account_id == bindparam("account")
_LATEST = select(plays.c.id).where(_OWN).order_by(plays.c.id.desc()).limit(1).correlate(None)
_GRADED = ~exists().where(SAME_ROUND, rounds.c.ungraded.is_not(None)).correlate(plays)
_OLDEST_PLOTTED = _LATEST.offset(PLOTTED_ROUNDS - 1).scalar_subquery()
_OLDEST_COMPARED = (
    _LATEST.where(plays.c.seat.is_not(None), _GRADED).offset(COMPARED_ROUNDS - 1).scalar_subquery()
)
# A play outlives its round for as long as /stats reads it.
_DROP_UNREAD_PLAYS = delete(plays).where(
    _OWN,
    plays.c.id < _OLDEST_PLOTTED,
    or_(plays.c.seat.is_(None), plays.c.id < _OLDEST_COMPARED),
    ~ROUND_IS_KEPT,
)
_DROP_PLAYS = delete(plays).where(_OWN, ~ROUND_IS_KEPT)


def candidates(before: int) -> Select[int, int, bool]:
    return select(shoes.c.id, shoes.c.guild_id, shoes.c.retired_at < before)


def drop(connection: Connection, guild_id: int, ids: Sequence[int]) -> bool:
    # A sitting's result is read from its rounds, at the cash-out.
    is_open = exists().where(tables.c.id == shoes.c.table_id)
    ungraded = select(rounds.c.table_id).where(rounds.c.guild_id == guild_id, rounds.c.ungraded.is_not(None))
    due = (
        select(shoes.c.table_id, func.max(shoes.c.last_round), func.max(shoes.c.guild_id))
        .where(shoes.c.id.in_(ids), ~is_open, shoes.c.table_id.not_in(ungraded))
        .group_by(shoes.c.table_id)
    )
    ends = {table: last for table, last, server in connection.execute(due) if server == guild_id}
    if ends:
        players = {account for end in ends.items() for account in _drop_through(connection, *end)}
        _drop_plays(connection, players)
        connection.execute(update(guilds).where(guilds.c.guild_id == guild_id).values(rounds_dropped=True))
    return True


def _drop_through(connection: Connection, table_id: int, last: int) -> Sequence[int]:
    """Delete a table's shoes up to a round, and give the accounts that played them."""
    dealt_here = shoes.c.table_id == table_id
    connection.execute(delete(shoes).where(dealt_here, shoes.c.last_round <= last))
    following = select(shoes.c.first_round).where(dealt_here).order_by(shoes.c.last_round, shoes.c.id)
    # A round in which a shoe ran dry is in the next one's proof too.
    if connection.scalar(following.limit(1)) == last:
        last -= 1
    played = (plays.c.table_id == table_id) & (plays.c.number <= last) & ROUND_IS_KEPT
    players = connection.scalars(select(plays.c.account_id).where(played).distinct()).all()
    rivals.keep_rounds(connection, played)
    for table in (rounds, aborted_plays):
        connection.execute(delete(table).where(table.c.table_id == table_id, table.c.number <= last))
    return players


def _drop_plays(connection: Connection, players: set[int]) -> None:
    unlinked = select(accounts.c.id).where(accounts.c.id.in_(players), accounts.c.user_id.is_(None))
    deleted = set(connection.scalars(unlinked))
    for statement, ids in ((_DROP_UNREAD_PLAYS, players - deleted), (_DROP_PLAYS, deleted)):
        if ids:
            connection.execute(statement, [{"account": account} for account in ids])
