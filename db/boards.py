"""Leaderboards: a page of one, and a member's own place on it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from db.schema import accounts, tallies

PAGE_SIZE = 10


class Board(StrEnum):
    """Each is named for the column that it ranks by."""

    RICHEST = "worth"
    PROFIT = "profit"
    BEST_CASHOUT = "best_cashout"
    SKILL = "accuracy"
    TITLES = "titles"


class Place(NamedTuple):
    # Equal scores share a rank.
    rank: int
    account_id: int
    name: str
    score: int


@dataclass(frozen=True)
class Page:
    places: list[Place]
    more: bool
    own: Place | None


def read_page(
    connection: Connection, guild_id: int, board: Board, period: str, page: int, account_id: int | None
) -> Page:
    source = accounts if board is Board.RICHEST else tallies
    score = source.c[board.value]
    account = source.c["id" if source is accounts else "account_id"]
    on_board = [source.c.guild_id == guild_id, score.is_not(None)]
    if source is tallies:
        on_board.append(tallies.c.period == period)
    named = accounts.alias()
    name = select(named.c.name).where(named.c.id == account).scalar_subquery()
    entries = select(account, name, score).where(*on_board)

    def rank_of(points: int) -> int:
        ahead = select(func.count()).select_from(source).where(*on_board, score > points)
        return 1 + connection.execute(ahead).scalar_one()

    start = page * PAGE_SIZE
    rows = connection.execute(
        entries.order_by(score.desc(), account.desc()).offset(start).limit(PAGE_SIZE + 1)
    ).all()
    places: list[Place] = []
    for position, row in enumerate(rows[:PAGE_SIZE], start + 1):
        if places:
            rank = places[-1].rank if places[-1].score == row[2] else position
        else:
            rank = rank_of(row[2]) if start else 1
        places.append(Place(rank, *row))

    own = next((place for place in places if place.account_id == account_id), None)
    if (
        own is None
        and account_id
        and (mine := connection.execute(entries.where(account == account_id)).first())
    ):
        own = Place(rank_of(mine[2]), *mine)
    return Page(places, len(rows) > PAGE_SIZE, own)
