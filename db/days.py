"""A server's days, counted from 1970. Each comes once and in order, whatever happens to its time zone."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from db.columns import DAY

# After a move to the east, days are this short until they have caught up with the clocks.
SHORTEST_DAY = DAY // 2


@dataclass(frozen=True)
class PinnedDay:
    """The day on which the zone was last changed. It keeps the hours that it had."""

    day: int
    start: int
    end: int


def date_of(day: int) -> date:
    return date(1970, 1, 1) + timedelta(day)


def week_of(day: int) -> str:
    """The ISO week, which starts on Monday."""
    return date_of(day).strftime("%G-W%V")


def start_of(day: int, zone: str, pinned: PinnedDay | None) -> int:
    midnight = int(datetime.combine(date_of(day), time(), ZoneInfo(zone)).timestamp())
    if pinned is None:
        return midnight
    if day <= pinned.day:
        return pinned.start - (pinned.day - day) * DAY
    if day == pinned.day + 1:
        return pinned.end
    return max(midnight, pinned.end + (day - pinned.day - 1) * SHORTEST_DAY)


def day_at(moment: float, zone: str, pinned: PinnedDay | None) -> int:
    # No zone is more than a day ahead of UTC.
    day = int(moment // DAY) + 1
    while start_of(day, zone, pinned) > moment:
        day -= 1
    return day
