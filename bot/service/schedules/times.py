"""Days, times and zones as admins type them, and the moments that they come to."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from blackjack.errors import Refusal
from db.guilds import Weekly

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_FILLERS = re.compile(r"\b(?:every|each|on|at)\b|[,@]")
_DAY = r"(?P<day>[a-z]{3,10})\.?"
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>\d\d)|(?P<h> ?h))? ?(?:(?P<half>[ap])\.? ?m\.?)?"
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


class NotATime(Refusal):
    pass


class MorningOrEvening(Refusal):
    pass


class NotAZone(Refusal):
    pass


def parse_weekly(typed: str) -> Weekly | None:
    """From `Friday 20:00`, `fri 8pm` or `8.30 pm on Fridays`. None turns it off."""
    text = " ".join(_FILLERS.sub(" ", typed.lower().replace("noon", "12pm")).split())
    if typed.strip().lower() in ("", "off", "none", "never"):
        return None
    match = re.fullmatch(f"{_DAY} ?{_CLOCK}", text) or re.fullmatch(f"{_CLOCK} {_DAY}", text)
    days = [n for n, day in enumerate(DAYS) if match and f"{day}s".lower().startswith(match["day"])]
    if not (match and days):
        raise NotATime
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if hour > 23 or minute > 59 or (match["half"] and not 1 <= hour <= 12):
        raise NotATime
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    elif 1 <= hour <= 11 and not match["hour"].startswith("0") and not match["h"]:
        raise MorningOrEvening
    return Weekly(days[0], hour, minute)


def write_weekly(weekly: Weekly) -> str:
    """As `parse_weekly` reads it back."""
    return f"{DAYS[weekly.day]} {weekly.hour:02}:{weekly.minute:02}{' am' if weekly.hour in (10, 11) else ''}"


def parse_zone(typed: str) -> str:
    """From `Europe/London` or `new york`. Not from `EST` or `UTC+2`, which do not say when clocks change."""
    if zone := _zones().get("_".join(typed.lower().split())):
        return zone
    raise NotAZone


@cache
def _zones() -> dict[str, str]:
    names = sorted(name for name in available_timezones() if name.startswith((*_REGIONS, "US/", "Canada/")))
    cities = {name.rpartition("/")[2].lower(): name for name in names if name.startswith(_REGIONS)}
    # These are Australia's states, and would be taken for other places.
    for word in ("north", "south", "west", "victoria"):
        cities.pop(word, None)
    return cities | {name.lower(): name for name in names} | {"utc": "UTC"}


def next_weekly(weekly: Weekly, zone: str, after: float) -> int:
    """A time that the clocks skip comes that much later. One that they repeat counts the first time."""
    today, clock = datetime.fromtimestamp(after, ZoneInfo(zone)).date(), time(weekly.hour, weekly.minute)
    first = today + timedelta((weekly.day - today.weekday()) % 7)
    moments = (
        datetime.combine(first + timedelta(weeks=n), clock, ZoneInfo(zone)).timestamp() for n in (0, 1)
    )
    return int(next(moment for moment in moments if moment > after))


def next_month(zone: str, after: float) -> int:
    now = datetime.fromtimestamp(after, ZoneInfo(zone))
    return int(datetime(now.year + now.month // 12, now.month % 12 + 1, 1, tzinfo=now.tzinfo).timestamp())
