"""Ending a season, and the winners of those that have ended."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from db import boards, ledger, tombstones
from db.boards import Board
from db.guilds import Guild
from db.ledger import Grant
from db.schema import accounts, season_winners, seasons, tallies
from db.tallies import LIFE, SEASON

PODIUM = 3


class Winner(NamedTuple):
    rank: int
    # None for a member who has since been deleted.
    name: str | None
    score: int
    user_id: int | None


@dataclass(frozen=True)
class PastSeason:
    number: int
    ended_at: int
    winners: dict[Board, list[Winner]]
    is_latest: bool


def current(connection: Connection, guild_id: int) -> int:
    """The number of the season that is being played. The first is 1."""
    return 1 + (connection.scalar(select(func.max(seasons.c.season)).filter_by(guild_id=guild_id)) or 0)


def end(
    connection: Connection, guild: Guild, number: int, now: float, actor_id: int | None, cause: int
) -> None:
    """Keep the winners, then reset the boards."""
    season = {"guild_id": guild.id, "season": number}
    # With no admin, the house ends it.
    ended_by = actor_id or guild.house_id
    connection.execute(insert(seasons).values(**season, ended_at=int(now), ended_by=ended_by, cause=cause))
    winners = [
        {**season, "board": board, "position": position, "account_id": place.account_id, "score": place.score}
        for board in Board
        for position, place in enumerate(boards.read_top(connection, guild.id, board, SEASON, PODIUM), 1)
    ]
    if winners:
        connection.execute(insert(season_winners), winners)
    theirs = tallies.c.account_id.in_(select(accounts.c.id).where(_members_of(guild)))
    connection.execute(delete(tallies).where(theirs, tallies.c.period != LIFE))


def reset_bankrolls(
    connection: Connection, guild: Guild, number: int, now: float, actor_id: int | None
) -> None:
    """No stake may be open."""
    tombstones.note_season_end(connection, guild.id)
    members, start = _members_of(guild), guild.settings.starting_chips
    gain = start - accounts.c.balance
    ledger.post_to_many(connection, guild, members, gain, Grant.SEASON, number, now, actor_id)
    # All that anyone has is now starting chips.
    connection.execute(update(accounts).where(members).values(handouts=start))


def _members_of(guild: Guild) -> ColumnElement[bool]:
    # A deleted member's account has no user.
    return (accounts.c.guild_id == guild.id) & accounts.c.user_id.is_not(None)


def read_past(connection: Connection, guild_id: int, number: int | None = None) -> PastSeason | None:
    """A season that has ended: by default, the latest."""
    latest = current(connection, guild_id) - 1
    number = number or latest
    ended_at = connection.scalar(select(seasons.c.ended_at).filter_by(guild_id=guild_id, season=number))
    if ended_at is None:
        return None
    winners: dict[Board, list[Winner]] = {board: [] for board in Board}
    for row in connection.execute(
        select(season_winners.c.board, accounts.c.name, accounts.c.user_id, season_winners.c.score)
        .join(accounts, accounts.c.id == season_winners.c.account_id)
        .where(season_winners.c.guild_id == guild_id, season_winners.c.season == number)
        .order_by(season_winners.c.position)
    ):
        podium = winners[Board(row.board)]
        rank = podium[-1].rank if podium and podium[-1].score == row.score else len(podium) + 1
        podium.append(Winner(rank, row.name, row.score, row.user_id))
    return PastSeason(number, ended_at, winners, number == latest)
