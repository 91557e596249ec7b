"""A member's past: their totals, their rounds and their bankroll. Each query reads a range of one index."""

from dataclasses import fields
from typing import NamedTuple

from sqlalchemy import Connection, func, literal_column, select

from blackjack.chips import Chips
from db.schema import SAME_ROUND, plays, rounds, tallies
from db.tallies import LIFE, Tally

PLOTTED_ROUNDS = 500
# /stats sets the later half of these against the earlier.
COMPARED_ROUNDS = 200
_WITH_ROUNDS = plays.join(rounds, SAME_ROUND)


class Play(NamedTuple):
    id: int
    table_id: int
    number: int
    # None for the member who dealt.
    seat: int | None
    net: Chips
    record: str
    settled_at: int
    # When its table finished its first round.
    table_began_at: int


class SittingCosts(NamedTuple):
    edge_cost: Chips
    mistake_cost: Chips
    dealer_rounds: int
    dealer_net: Chips
    ungraded_rounds: int


def read_totals(connection: Connection, account_id: int) -> Tally | None:
    query = select(*(tallies.c[field.name] for field in fields(Tally)))
    row = connection.execute(query.filter_by(account_id=account_id, period=LIFE)).first()
    return Tally(*row) if row else None


def read_bankrolls(connection: Connection, account_id: int, most: int) -> list[tuple[Chips, Chips]]:
    """The bankroll before and after each of the member's last `most` rounds, oldest first."""
    query = select(plays.c.bankroll, plays.c.net).where(plays.c.account_id == account_id)
    rows = connection.execute(query.order_by(plays.c.id.desc()).limit(most)).all()[::-1]
    return [(row.bankroll - row.net, row.bankroll) for row in rows]


def read_plays(
    connection: Connection, account_id: int, past: int | None, most: int, *, newer: bool
) -> list[Play]:
    """The plays next to the play `past`, nearest first: older ones, or `newer`. None starts at that end."""
    first = rounds.alias()
    began = select(first.c.settled_at).where(first.c.table_id == plays.c.table_id).order_by(first.c.number)
    columns = (plays.c[name] if name in plays.c else rounds.c[name] for name in Play._fields[:-1])
    query = (
        select(*columns, began.limit(1).scalar_subquery())
        .select_from(_WITH_ROUNDS)
        .where(plays.c.account_id == account_id)
        .order_by(plays.c.id if newer else plays.c.id.desc())
        .limit(most)
    )
    if past is not None:
        query = query.where(plays.c.id > past if newer else plays.c.id < past)
    return [Play._make(row) for row in connection.execute(query)]


def read_sitting(connection: Connection, account_id: int, table_id: int, numbers: range) -> SittingCosts:
    dealt = plays.c.seat.is_(None)
    query = (
        select(
            func.sum(plays.c.edge_cost),
            func.sum(plays.c.mistake_cost),
            func.count().filter(dealt),
            func.sum(plays.c.net).filter(dealt),
            func.count(rounds.c.ungraded).filter(~dealt),
        )
        .select_from(_WITH_ROUNDS)
        .where(
            plays.c.table_id == table_id,
            plays.c.number >= numbers.start,
            plays.c.number < numbers.stop,
            # The sum keeps the planner off the account's index, which holds every round they ever played.
            plays.c.account_id + literal_column("0") == account_id,
        )
    )
    return SittingCosts(*(int(value or 0) for value in connection.execute(query).one()))


def misplayed(connection: Connection, account_id: int, most: int) -> list[bool]:
    """For each of the latest graded rounds as a player, newest first, whether it held a mistake."""
    query = (
        select(plays.c.mistake_cost)
        .outerjoin(rounds, SAME_ROUND)
        .where(plays.c.account_id == account_id, plays.c.seat.is_not(None), rounds.c.ungraded.is_(None))
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [cost > 0 for cost in connection.scalars(query)]
