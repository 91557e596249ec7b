"""What turns with the server's day."""

import time
from datetime import datetime
from importlib import import_module
from zoneinfo import ZoneInfo

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations

from db import retention
from db.columns import DAY
from tests.support.stacking import WIN

HOUR = 3600


async def wait_until(club, local, zone="UTC"):
    moment = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()
    await club.wait(moment - club.casino.clock.now())
    return int(moment)


async def daily(club):
    return club.told(await club.slash(club.alice, "daily"))


async def top_up(club):
    await club.set_chips(club.carol, 0)
    told = club.told(await club.slash(club.carol, "blackjack solo", bet="10"))
    return "Take a free top-up" in told and await club.click(club.carol, "Top up")


async def gift(club):
    return "gave" in club.text((await club.slash(club.bob, "give", member=club.alice, amount="100")).response)


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Los_Angeles"])
async def test_the_daily_gifts_and_top_ups_turn_at_its_midnight(club, zone):
    await club.set_house(time_zone=zone, top_ups_a_day=1)
    await club.set_chips(club.bob, 5000)
    midnight = await wait_until(club, "2026-01-03 00:10", zone) - 600 + DAY
    assert f"<t:{midnight}:R>" in await daily(club) and await gift(club) and await top_up(club)
    await wait_until(club, "2026-01-03 23:50", zone)
    assert f"You've had today's chips. The next come <t:{midnight}:R>" in await daily(club)
    assert not await gift(club) and not await top_up(club)
    await wait_until(club, "2026-01-04 00:10", zone)
    assert "Here's your daily" in await daily(club) and await gift(club) and await top_up(club)


@pytest.mark.parametrize("zone", ["Pacific/Auckland", "America/Los_Angeles"])
async def test_the_weeks_board_turns_on_its_monday_and_is_kept_until_then(club, office, zone):
    async def is_listed():
        await club.casino.transact(
            club.guild.id, lambda work: retention.drop_expired(work.connection, work.guild_id, work.now)
        )
        shown = await club.slash(club.bob, "leaderboard", board="profit", period="week")
        return "Alice" in club.text(shown.response)

    await club.set_house(time_zone=zone, picture=False)
    await wait_until(club, "2026-01-05 00:10", zone)
    await office.play(club.alice, 100, WIN)
    assert await is_listed()
    await wait_until(club, "2026-01-11 23:50", zone)
    assert await is_listed()
    await wait_until(club, "2026-01-12 00:10", zone)
    assert not await is_listed()


async def test_crossing_the_date_line_to_and_fro_pays_one_daily_for_each_day(club, office):
    await wait_until(club, "2026-01-02 10:30")
    for _ in range(6):
        for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
            await office.edit("zone", oceania=[zone])
            await daily(club)
        await club.wait(4 * HOUR)
    assert await club.chips(club.alice) == 1000 + 2 * 200


async def test_the_day_of_a_change_ends_when_members_were_told(club, office):
    ends = await wait_until(club, "2026-01-02 02:00") + 22 * HOUR
    assert f"<t:{ends}:R>" in await daily(club)
    await office.edit("zone", americas=["Pacific/Honolulu"])
    assert f"The next day begins <t:{ends}:R>" in office.shown()
    await wait_until(club, "2026-01-03 00:01")
    told = await daily(club)
    assert f"<t:{await wait_until(club, '2026-01-04 00:00', 'Pacific/Honolulu')}:R>" in told


@pytest.mark.parametrize(("zone", "hour"), [("Asia/Tokyo", 20), ("America/Los_Angeles", 2)])
async def test_the_upgrade_neither_pays_twice_nor_holds_a_daily_back(club, monkeypatch, zone, hour):
    def upgrade(work):
        with monkeypatch.context() as patch, Operations.context(MigrationContext.configure(work.connection)):
            patch.setattr(time, "time", lambda: work.now)
            import_module("db.migrations.versions.0024_servers_day").upgrade()

    await wait_until(club, f"2026-01-02 {hour:02}:00")
    await daily(club)
    await club.set_house(time_zone=zone)
    await club.casino.transact(club.guild.id, upgrade)
    assert "You've had today's" in await daily(club)
    await wait_until(club, "2026-01-03 00:01")
    assert "Here's your daily" in await daily(club)
    await wait_until(club, "2026-01-04 00:01", zone)
    assert "Here's your daily" in await daily(club)
