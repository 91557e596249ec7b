"""Leaderboards. Each lists those who have played in its period and have not left the server."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, bindparam, exists, func, select, update

from db.schema import accounts, tallies

PAGE_SIZE = 10

_Entry = Row[int, int, str, int]
_Entries = Select[int, int, str, int]
_OTHER = accounts.alias()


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
    user_id: int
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
    entries, start = _entries(guild_id, board, period), page * PAGE_SIZE
    account, _, _, score = entries.selected_columns

    def rank_of(entry: _Entry) -> int:
        ahead = entries.where(score > entry[-1]).with_only_columns(func.count()).order_by(None)
        return 1 + connection.execute(ahead).scalar_one()

    rows = connection.execute(entries.offset(start).limit(PAGE_SIZE + 1)).all()
    places = _ranked(rows[:PAGE_SIZE], start, rank_of(rows[0]) if start and rows else 1)
    own = next((place for place in places if place.account_id == account_id), None)
    if not own and account_id and (mine := connection.execute(entries.where(account == account_id)).first()):
        own = Place(rank_of(mine), *mine)
    return Page(places, len(rows) > PAGE_SIZE, own)


def read_top(connection: Connection, guild_id: int, board: Board, period: str, ranks: int) -> list[Place]:
    """Everyone in the first `ranks` places, however many share the last."""
    entries = _entries(guild_id, board, period)
    _, _, _, score = entries.selected_columns
    rows = connection.execute(entries.limit(ranks)).all()
    if len(rows) == ranks:
        rows = connection.execute(entries.where(score >= rows[-1][-1])).all()
    return _ranked(rows, 0, 1)


def read_scores(
    connection: Connection, guild_id: int, board: Board, period: str, among: range, *, leavers: bool = False
) -> dict[int, int]:
    """By user, at some positions of a board, or of the same board for those who have left."""
    query = _entries(guild_id, board, period, of_leavers=leavers).offset(among.start).limit(len(among))
    return {user_id: score for _, user_id, _, score in connection.execute(query)}


def rename(connection: Connection, guild_id: int, names: Mapping[int, str]) -> None:
    """By user, so that the account of one who was deleted meanwhile gets no name."""
    if names:
        theirs = update(accounts).where(
            accounts.c.guild_id == guild_id, accounts.c.user_id == bindparam("user")
        )
        connection.execute(theirs, [{"user": user, "name": name} for user, name in names.items()])


def note_leaving(connection: Connection, guild_id: int, users: Collection[int], left_at: int | None) -> None:
    """None notes that they are back."""
    if users:
        theirs = update(accounts).where(accounts.c.guild_id == guild_id, accounts.c.user_id.in_(users))
        connection.execute(theirs.values(left_at=left_at))


def _entries(guild_id: int, board: Board, period: str, *, of_leavers: bool = False) -> _Entries:
    """Each member's account, user, name and score, best first."""
    source, account = (accounts, accounts.c.id) if board is Board.RICHEST else (tallies, tallies.c.account_id)
    score = source.c[board.value]
    leavers = select(_OTHER.c.id).where(_OTHER.c.guild_id == guild_id, _OTHER.c.left_at.is_not(None))
    # Were the server named for the leavers too, SQLite would walk its whole board for a few of them.
    listed = account.in_(leavers) if of_leavers else (source.c.guild_id == guild_id) & account.not_in(leavers)
    # A member has a tally for a period once they have finished a round or a tournament in it.
    played: ColumnElement[bool] = tallies.c.period == period
    if source is accounts:
        played = exists().where(played, tallies.c.account_id == account)
    user_id, name = (
        select(column).where(_OTHER.c.id == account).scalar_subquery()
        for column in _OTHER.c["user_id", "name"]
    )
    query = select(account, user_id, name, score).where(listed, played, score.is_not(None))
    return query.order_by(score.desc(), account.desc())


def _ranked(rows: Collection[_Entry], start: int, first_rank: int) -> list[Place]:
    places: list[Place] = []
    for position, row in enumerate(rows, start + 1):
        rank = first_rank if not places else places[-1].rank if places[-1].score == row[-1] else position
        places.append(Place(rank, *row))
    return places
