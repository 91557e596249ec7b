import pytest

from cogs.imports import service as balances
from cogs.imports.files import read_content
from cogs.imports.plan import Conversion, make_plan
from db import alerts
from tests.cogs.imports.test_balances import bring_over, sheet
from tests.support.stacking import WIN


@pytest.fixture
async def log(club, office):
    channel = club.guild.create_text_channel("log")
    await office.edit("log", channel=[channel])
    return lambda: [club.text(message) for message in club.messages(channel=channel)][1:]


async def test_what_admins_do_is_logged_and_pings_nobody(club, office, hall, log):
    await office.give(club.bob, 50, "@everyone **won**")
    await office.take(club.bob, 1)
    await office.edit("chips", daily_chips="5")
    await office.edit("chips")
    club.stack(WIN)
    await club.start(club.alice, 100)
    await office.house("abort")
    await hall.create()
    await hall.press(club.admin, "Cancel")
    await bring_over(office, sheet((club.bob, 7)))
    await office.new_season()
    await office.edit("log", channel=[])
    await office.give(club.bob, 50)

    ada, bob, here = club.admin.mention, club.bob.mention, club.channel.mention
    assert log()[:-1] == [
        f"{ada} gave {bob} 50 chips.\n-# Reason: @\u200beveryone \\*\\*won\\*\\*",
        f"{ada} took 1 chip from {bob}.\n-# Reason: a fine",
        f"{ada} changed the settings.\n**Chips**\n~~Daily chips: 200~~\nDaily chips: 5\n**Extras**\n"
        "~~Top-up: 100~~\n~~Gifts a day, in chips: 100~~\nTop-up: 2\nGifts a day, in chips: 2",
        f"{ada} aborted the table in {here}.",
        f"{ada} cancelled a tournament in {here}.",
        f"{ada} imported balances.\n1 member · 7 chips\n-# Bankrolls changed: 1 · New accounts: 0",
        f"{ada} ended season 1.",
    ]
    assert log()[-1].endswith("No log channel")
    path = f"/channels/{club.guild.channels['log'].id}/messages"
    sent = [call.json["allowed_mentions"] for call in club.env.http_requests if call.path == path]
    assert sent == [{"parse": []}] * 9


async def test_a_log_that_fails_undoes_nothing_and_shows_in_the_settings(club, office, log):
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await office.give(club.bob, 50)
    assert await club.chips(club.bob) == 1050 and log() == []
    assert "could not post in the log channel" in club.told(await office.house("settings"))


async def test_the_operators_import_is_logged_once_at_the_next_start(club, log):
    plan = make_plan(read_content(sheet((club.bob, 7)), club.guild.id), club.guild.id, Conversion())
    await balances.import_as_operator(club.casino.database, club.guild.id, 1, plan, club.casino.clock.now())
    for _ in range(2):
        await club.restart()
        await club.wait(15)
    assert [line.partition(" · ")[2] for line in log()] == ["The bot's operator imported balances."]


async def test_an_alert_that_no_feature_declares_is_passed_over(club, office, log):
    def store(work):
        for key in ("of_a_feature_that_is_gone", "role_gone"):
            alerts.add(work.connection, work.guild_id, key, work.now)

    await club.casino.transact(club.guild.id, store)
    await club.restart()
    await club.wait(15)
    [line] = log()
    assert "because it was deleted" in line and line in club.told(await office.house("settings"))
