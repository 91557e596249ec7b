"""A server's schedule, and when each of its events is next due and last was."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, insert, select

from blackjack.chips import Chips
from cogs.schedules.times import Weekly
from cogs.tournament.rules.signup import USUAL_BUY_IN
from db.columns import key, metadata, number, text
from db.schema import in_server
from db.settings import Setting

schedules = Table(
    "schedules",
    metadata,
    key("guild_id"),
    text("kind", primary_key=True),
    number("due_at", nullable=True),
    number("last_at"),
    number("tournament_id", nullable=True),
)


@dataclass(frozen=True)
class Schedule:
    weekly: Weekly | None = None
    monthly_seasons: bool = False
    # Set whenever either is on.
    channel: int | None = None
    buy_in: Chips = USUAL_BUY_IN
    # What the house adds to the pool.
    prize: Chips = 0
    # Pinged as the sign-up opens.
    role: int | None = None
    # A monthly season then resets the boards alone.
    keep_bankrolls: bool = False


SCHEDULE = Setting("schedule", Schedule, Schedule())


class Kind(StrEnum):
    TOURNAMENT = "tournament"
    SEASON = "season"


class Turn(NamedTuple):
    # None while it is turned off.
    due_at: int | None = None
    # 0 if the last was called off before it began.
    last_at: int = 0
    # The last one that the schedule opened, or the one that a season's end waits for.
    tournament_id: int | None = None


def read(connection: Connection, guild_id: int, kind: Kind) -> Turn:
    query = select(*schedules.c[Turn._fields]).filter_by(guild_id=guild_id, kind=kind)
    row = connection.execute(query).first()
    return Turn(*row) if row else Turn()


def save(connection: Connection, guild_id: int, kind: Kind, turn: Turn) -> None:
    connection.execute(delete(schedules).filter_by(guild_id=guild_id, kind=kind))
    connection.execute(insert(schedules).values(guild_id=guild_id, kind=kind, **turn._asdict()))


def turned_on(connection: Connection, guild_id: int | None) -> list[tuple[int, Kind]]:
    query = select(schedules).where(in_server(schedules, guild_id), schedules.c.due_at.is_not(None))
    return [(row.guild_id, Kind(row.kind)) for row in connection.execute(query)]
