"""Members' attempts at the daily challenge, and each day's board."""

from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, Index, func, select

from cogs.challenge.questions import Attempt, Challenge
from db import member_rows
from db.boards import PAGE_SIZE, Place
from db.columns import Data, OnDeletion, counter, day, member_table, moment, number, text
from db.schema import accounts

_ATTEMPT = TypeAdapter(Attempt)
# How many days in a row a streak forgives.
_DAYS_OFF = 1


def _export(rows: list[Data]) -> Data:
    for row in rows:
        # The rest of the state is the day's questions with their right answers.
        attempt = _ATTEMPT.validate_json(row.pop("state"))
        row |= {"answers": attempt.answers, "shared": attempt.shared}
    return {"challenges": rows}


challenges = member_table(
    "challenges",
    day("day", primary_key=True),
    number("guild_id"),
    text("state"),
    # Null until all are answered.
    number("score", nullable=True),
    moment("finished_at", nullable=True),
    counter("streak"),
    Index(None, "guild_id", "day", "score"),
    export=_export,
)

# The day of a member's last attempt, so that deleting it earns no second try.
last_challenges = member_table("last_challenges", day("day"), on_deletion=OnDeletion.RESTORE_ON_RETURN)


@dataclass(slots=True)
class Entry:
    account_id: int
    day: int
    attempt: Attempt
    finished_at: int | None = None
    # The days finished in the streak, up to this one. 0 until it is finished.
    streak: int = 0


@dataclass(frozen=True)
class DayBoard:
    places: list[Place]
    finishers: int
    own_rank: int


def find(connection: Connection, account_id: int, day: int) -> Entry | None:
    theirs = select(challenges).where(challenges.c.account_id == account_id, challenges.c.day == day)
    if row := connection.execute(theirs).first():
        return Entry(account_id, day, _ATTEMPT.validate_json(row.state), row.finished_at, row.streak)
    return None


def has_begun(connection: Connection, account_id: int, day: int) -> bool:
    last = member_rows.find(connection, last_challenges, account_id)
    return last is not None and last.day == day


def streak_before(connection: Connection, account_id: int, day: int) -> int:
    """The streak that finishing this day would extend."""
    recent = challenges.c.account_id == account_id, challenges.c.day.between(day - 1 - _DAYS_OFF, day - 1)
    return connection.scalar(select(func.max(challenges.c.streak)).where(*recent)) or 0


def of_day(connection: Connection, guild_id: int, day: int) -> Challenge | None:
    """The day's questions, if anyone has begun them. Every attempt holds a copy of the first one's."""
    state = connection.scalar(
        select(challenges.c.state).where(challenges.c.guild_id == guild_id, challenges.c.day == day).limit(1)
    )
    return _ATTEMPT.validate_json(state).challenge if state else None


def save(connection: Connection, guild_id: int, entry: Entry) -> None:
    member_rows.save(
        connection,
        challenges,
        entry.account_id,
        day=entry.day,
        guild_id=guild_id,
        state=_ATTEMPT.dump_json(entry.attempt).decode(),
        score=entry.attempt.score if entry.attempt.finished else None,
        finished_at=entry.finished_at,
        streak=entry.streak,
    )


def read_board(connection: Connection, guild_id: int, entry: Entry) -> DayBoard:
    """The board of the day that `entry` finished. Equal scores share a rank, and list the earlier first."""
    score = challenges.c.score
    finished = (challenges.c.guild_id == guild_id, challenges.c.day == entry.day, score.is_not(None))
    counts = connection.execute(select(score, func.count()).where(*finished).group_by(score)).all()

    def rank_of(points: int) -> int:
        return 1 + sum(int(members) for other, members in counts if other > points)

    leaders = connection.execute(
        select(accounts.c.id, accounts.c.user_id, accounts.c.name, score)
        .join_from(challenges, accounts)
        .where(*finished, accounts.c.name.is_not(None))
        .order_by(score.desc(), challenges.c.finished_at, accounts.c.id)
        .limit(PAGE_SIZE)
    )
    return DayBoard(
        [Place(rank_of(row.score), *row) for row in leaders],
        sum(members for _, members in counts),
        rank_of(entry.attempt.score),
    )
