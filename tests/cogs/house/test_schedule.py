from datetime import UTC, datetime
from functools import partial

import discord
import pytest

from blackjack.tournament.delay import DAY, HOUR, MINUTE
from bot.service.schedules.times import next_month
from db import schedules
from db.schedules import Kind
from tests.support.stacking import WIN


def now(club):
    return club.casino.clock.now()


async def due(club, kind):
    return (await club.casino.read(partial(schedules.read, guild_id=club.guild.id, kind=kind))).due_at


def posted(club, words):
    return sum(words in club.text(message) for message in club.messages())


async def weekly_in(office, seconds, **fields):
    typed = datetime.fromtimestamp(now(office.club) + seconds, UTC).strftime("%A %I:%M %p")
    return await office.edit("schedule", weekly=typed, **fields)


async def come_back(club, moment):
    await club.restart(downtime=moment - now(club))
    await club.wait(11)


async def test_the_sign_up_opens_once_and_the_tournament_starts_on_time(club, office, hall):
    await weekly_in(office, 2 * HOUR, buy_in="50")
    starts = await due(club, Kind.TOURNAMENT)
    assert f"<t:{starts}:F>" in office.shown() and "buy-in 50" in office.shown()
    await club.wait(starts - HOUR - 10 - now(club))
    assert not hall.messages()
    await club.wait(20)
    assert f"Starts <t:{starts}:R> · buy-in **50**" in hall.text()
    assert f"Next: <t:{starts}:F>" in club.told(await office.house("settings"))
    await hall.join(club.alice, club.bob)

    await come_back(club, starts - 30 * MINUTE)
    await office.edit("schedule", weekly="", channel=[club.channel])
    await office.edit(
        "schedule", weekly=f"{datetime.fromtimestamp(starts, UTC):%a %I:%M %p}", channel=[club.channel]
    )
    assert await due(club, Kind.TOURNAMENT) == starts + 7 * DAY
    await club.wait(starts + 1 - now(club))
    assert hall.turn()[1] and await hall.rows("tournaments") == 1
    assert f"Next: <t:{starts + 7 * DAY}:F>" in club.told(await office.house("settings"))


async def test_a_time_moved_during_the_sign_up_opens_no_second(club, office, hall):
    await weekly_in(office, 20 * MINUTE)
    await weekly_in(office, 40 * MINUTE, channel=[club.channel])
    assert await hall.rows("tournaments") == 1
    assert "the last one was still open" in club.told(await office.house("settings"))


async def test_missed_weeks_are_told_once_and_not_made_up(club, office, hall):
    await weekly_in(office, DAY)
    starts = await due(club, Kind.TOURNAMENT)
    await come_back(club, starts + 8 * DAY)
    await come_back(club, now(club) + MINUTE)
    assert posted(club, "was missed") == 1 and not hall.messages()
    assert "was missed" in club.told(await office.house("settings"))
    assert await due(club, Kind.TOURNAMENT) == starts + 14 * DAY

    await come_back(club, starts + 14 * DAY - MINUTE)
    await club.wait(4 * MINUTE)
    assert "Blackjack tournament" in hall.text()


@pytest.mark.parametrize("fault", ["may not open in its channel", "could not post in its channel"])
async def test_a_tournament_that_cannot_be_held_is_told(club, office, hall, fault):
    await weekly_in(office, HOUR + 2 * MINUTE)
    if "open" in fault:
        await club.set_house(channels=(club.guild.create_text_channel("other").id,))
    else:
        club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await club.wait(3 * MINUTE)
    assert fault in club.told(await office.house("settings")) and await hall.rows("tournaments") == 0


async def test_a_season_ends_once_with_the_month(club, office, hall):
    await office.edit("schedule", zone="Tokyo", on=["monthly"])
    ends = next_month("Asia/Tokyo", now(club))
    await come_back(club, ends - 30)
    await office.play(club.alice, 100, WIN)
    club.stack(WIN)
    await club.start(club.bob, 100)
    await club.wait(25)
    assert posted(club, "Season 1 ended with the month") == posted(club, "🥇 **Alice** · 1,100") == 1
    assert posted(club, "A new season began. Every open stake went back") == 1
    assert (await club.chips(club.alice), await club.chips(club.bob)) == (1000, 1000)

    # There, that month has yet to begin.
    await office.edit("schedule", zone="Honolulu", channel=[club.channel])
    await come_back(club, ends + DAY)
    assert await hall.rows("seasons") == 1 and "⚠️" not in club.told(await office.house("settings"))


async def test_missed_months_end_one_season_and_say_so(club, office, hall):
    await office.edit("schedule", on=["monthly"])
    await come_back(club, now(club) + 100 * DAY)
    await club.wait(2 * MINUTE)
    assert await hall.rows("seasons") == 1
    assert "ended late" in club.told(await office.house("settings"))
    assert await due(club, Kind.SEASON) == next_month("UTC", now(club))


async def test_a_season_waits_for_a_tournament_but_not_for_tomorrows(club, office, hall):
    await office.edit("schedule", on=["monthly"])
    await come_back(club, await due(club, Kind.SEASON) - MINUTE)
    await hall.create(club.bob, starts_in="20h")
    await hall.create(starts_in="10m")
    await club.wait(5 * MINUTE)
    assert await hall.rows("seasons") == 0
    await hall.press(club.alice, "Cancel")
    await club.wait(2 * MINUTE)
    assert await hall.rows("seasons") == 1 and posted(club, "Tournament cancelled\nA new season began.") == 1


async def test_a_schedule_that_could_not_work_is_refused_and_offered_again(club, office):
    mute = club.guild.create_text_channel(
        "mute", overwrites={club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    )
    await club.set_house(max_bet=50_000)
    for fields, why in (
        ({"weekly": "Friday 8"}, "morning or evening"),
        ({"zone": "EST"}, "by its main city"),
        ({"buy_in": "half"}, "whole chips"),
        ({"buy_in": "501"}, "1 to 500"),
        ({"channel": [mute]}, "I need **Send Messages**"),
    ):
        assert why in club.told(await office.edit("schedule", **{"weekly": "sat 9pm", **fields}))
    assert "sat 9pm" in str((await club.click(club.admin, "Correct it")).modal)
    assert await due(club, Kind.TOURNAMENT) is None
