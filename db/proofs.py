"""Reading retired shoes with their rounds. A live shoe is in neither table, so none can be read here."""

from collections.abc import Iterable
from itertools import accumulate, compress
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from blackjack.table.shoes import RetiredShoe, Shoe
from db.schema import guilds, rounds, shoes

# More than the longest round can cross, and as many files as a message holds.
_MOST_SHOES_IN_A_ROUND = 10


class DealtShoe(NamedTuple):
    place: str
    retired: RetiredShoe
    # By the round's number at its table.
    records: dict[int, str]


def of_round(connection: Connection, guild_id: int, table_id: int, number: int) -> list[DealtShoe]:
    """The retired shoes that dealt a round, in order: more than one if a shoe ran dry in it."""
    from_then_on = connection.execute(
        select(shoes)
        .where(shoes.c.table_id == table_id, shoes.c.last_round >= number)
        .order_by(shoes.c.last_round, shoes.c.id)
        .limit(_MOST_SHOES_IN_A_ROUND)
    )
    rows = [row for row in from_then_on if row.guild_id == guild_id and row.first_round <= number]
    return _with_rounds(connection, rows)


def last_retired(connection: Connection, guild_id: int, place: str) -> list[DealtShoe]:
    """A place's last retired shoe, after any that ran dry in its last round."""
    here = select(shoes.c.table_id, shoes.c.last_round).filter_by(guild_id=guild_id, place=place)
    last = connection.execute(here.order_by(shoes.c.id.desc()).limit(1)).first()
    return of_round(connection, guild_id, *last) if last else []


def recent(connection: Connection, guild_id: int, most_rounds: int) -> list[DealtShoe]:
    """A server's retired shoes, newest first, for as long as they hold at most `most_rounds` together."""
    newest = select(shoes).filter_by(guild_id=guild_id).order_by(shoes.c.id.desc())
    rows = connection.execute(newest.limit(most_rounds)).all()
    totals = accumulate(row.last_round - row.first_round + 1 for row in rows)
    return _with_rounds(connection, compress(rows, (total <= most_rounds for total in totals)))


def has_round(connection: Connection, guild_id: int, table_id: int, number: int) -> bool:
    found = select(rounds.c.guild_id).where(rounds.c.table_id == table_id, rounds.c.number == number)
    return bool(connection.scalar(found) == guild_id)


def any_dropped(connection: Connection, guild_id: int) -> bool:
    return bool(connection.scalar(select(guilds.c.rounds_dropped).where(guilds.c.guild_id == guild_id)))


def _with_rounds(connection: Connection, rows: Iterable[Row[Any]]) -> list[DealtShoe]:
    dealt = {row.id: DealtShoe(row.place, _retired(row), {}) for row in rows}
    numbers = rounds.c.number.between(shoes.c.first_round, shoes.c.last_round)
    records = select(shoes.c.id, rounds.c.number, rounds.c.record).where(shoes.c.id.in_(dealt), numbers)
    for shoe_id, number, record in connection.execute(records.where(rounds.c.table_id == shoes.c.table_id)):
        dealt[shoe_id].records[number] = record
    return list(dealt.values())


def _retired(row: Row[Any]) -> RetiredShoe:
    shoe = Shoe(row.secret, row.cut, row.decks, row.first_round, row.cards_before)
    return RetiredShoe(shoe, row.last_round, row.cards_after)
