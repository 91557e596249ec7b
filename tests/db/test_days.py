"""A server's days, under daylight saving and any changes of zone."""

from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from cogs.house.zones import OFFERED
from db.columns import DAY
from db.days import SHORTEST_DAY, date_of
from db.guilds import HouseSettings

HOUR = 3600
NEW_YEAR = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
EARLIEST, LATEST = "Pacific/Kiritimati", "Pacific/Pago_Pago"


def local_date(moment, zone):
    return datetime.fromtimestamp(moment, ZoneInfo(zone)).date()


def test_in_every_zone_each_day_of_a_year_begins_as_the_date_changes():
    for zone in OFFERED:
        settings = HouseSettings(time_zone=zone)
        for day in range(NEW_YEAR // DAY, NEW_YEAR // DAY + 365):
            start = settings.day_start(day)
            assert (local_date(start - 1, zone), local_date(start, zone)) == (date_of(day - 1), date_of(day))
            assert (settings.day_at(start - 1), settings.day_at(start)) == (day - 1, day)


@pytest.mark.parametrize("seed", range(20))
def test_no_changes_of_zone_repeat_skip_or_add_a_day(seed):
    random, settings = Random(seed), HouseSettings()
    now = NEW_YEAR + random.randrange(365 * DAY)
    today = settings.day_at(now)
    began, ends = settings.day_start(today), settings.day_start(today + 1)
    changed_at = 0
    for _ in range(1000):
        now += random.choice((1, 60, HOUR, 5 * HOUR, 11 * HOUR, min(ends - now, HOUR)))
        if random.random() < (0.03, 0.5)[seed % 2]:
            zone = random.choice((EARLIEST, LATEST, random.choice(sorted(OFFERED))))
            # As it is stored and read back.
            saved = settings.changed(time_zone=zone).keeping_today(settings, now).to_json()
            before, settings, changed_at = settings, HouseSettings.from_json(saved), now
            assert settings.day_at(now) == before.day_at(now)
            if now >= ends:
                assert settings.day_start(today + 1) == ends
        if now >= ends:
            today, began, ends = today + 1, ends, settings.day_start(today + 2)
            assert ends - began >= SHORTEST_DAY
        # So a countdown that a member was shown holds.
        assert settings.day_at(now) == today
        assert (settings.day_start(today), settings.day_start(today + 1)) == (began, ends)
        assert local_date(now, LATEST) <= date_of(today) <= local_date(now, EARLIEST)
        if now > changed_at + 4 * DAY:
            assert date_of(today) == local_date(now, settings.time_zone)
