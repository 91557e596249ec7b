"""The life of the real `holecard run`: kills, signals, a second process, the token, backup and restore."""

import asyncio
import json
import shutil
import signal

import pytest

from db import sqlite_file
from db.audit import audit
from tests.loopback import Discord, holecard, until
from tests.system import kills
from tests.system.floor import Floor
from tests.system.tripwire import Instant
from tests.system.witness import position, progress, stored_tables


@pytest.fixture
async def discord():
    async with Discord(answer_seconds=600) as discord:
        yield discord


@pytest.fixture
async def floor(discord, tmp_path, sqlite_url):
    floor = Floor(discord, tmp_path, sqlite_url)
    await floor.prepare()
    await floor.start()
    return floor


@pytest.mark.parametrize(
    ("on_postgres", "places"),
    [
        (False, ("ordinary rounds", "taking up the tables", "tournaments", "seasons", "rewards")),
        (True, ("deletions", "imports", "role sales")),
    ],
)
async def test_kills_leave_nothing_lost_half_done_or_paid_twice(tmp_path, request, on_postgres, places):
    server_url = request.getfixturevalue("postgres_server") if on_postgres else None
    async with kills.killing(tmp_path, 1, server_url) as killer:
        if not on_postgres:
            await kills.survive_migrating(killer, [Instant.WRITING])
        await kills.survive(killer, [(place, *kills.KILLS[place][0]) for place in places])
    assert killer.floor.witness.answered


async def test_a_lobby_that_a_kill_left_with_one_seat_fills_and_plays(floor):
    host = next(player for player in floor.players if player.member.name == "Dan")
    await host.act()
    await floor.bot.kill()
    await floor.check()
    await floor.start()
    async with floor.playing(), asyncio.timeout(120):
        await floor.every_table_moves_on()
    table = stored_tables(floor.storage.path)[position(host.table)[0]]
    assert {seat.player.name for seat in table.seats} == {"Dan", "Eve"}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_under_play_shows_all_that_was_stored(floor, number):
    async with floor.playing():
        await floor.every_table_moves_on()
        assert await floor.bot.stop(number) == 0
    await floor.check()

    assert floor.bot.log.endswith("Stopped\n")
    stored = {(id_, progress(table)) for id_, table in stored_tables(floor.storage.path).items()}
    assert {position(player.table) for player in floor.players} == stored


async def test_a_stop_gives_up_quietly_on_replies_that_discord_never_takes(discord, tmp_path):
    guild = discord.add_guild()
    bot, channel = await discord.launch(tmp_path), guild.add_channel()
    hung = discord.inject(delay=600, channel=channel, times=99)
    for name in ("Alice", "Bob"):
        guild.add_member(name).slash(channel, "blackjack start")
    await until(lambda: hung.times <= 97)

    assert await bot.stop() == 0
    assert "Traceback" not in bot.log and bot.log.endswith("Stopped\n")


async def test_beside_a_running_bot_only_readers_work_and_a_backup_restores(floor, discord, tmp_path):
    async with floor.playing():
        await floor.every_table_moves_on()
        for player in floor.players:
            player.think = 0.3
        second = await discord.spawn(tmp_path)
        refused, backup, (status, report) = await asyncio.gather(
            second.wait(), holecard(tmp_path, "backup", "copy.db"), holecard(tmp_path, "audit", "--json")
        )
        assert refused == 1
        assert second.log == f"holecard: another Holecard process is already using {floor.storage.path}\n"
        assert backup == (0, "Backed up to copy.db\n")
        assert status == 0 and json.loads(report)["ok"]
        for player in floor.players:
            player.think = 0
        await floor.every_table_moves_on()
        await floor.bot.kill()
    await floor.check()

    copied = {id_: table.moment for id_, table in stored_tables(tmp_path / "copy.db").items()}
    assert all(copied[id_] < table.moment for id_, table in stored_tables(floor.storage.path).items())
    for stale in tmp_path.glob("holecard.db*"):
        stale.unlink()
    shutil.copy(tmp_path / "copy.db", floor.storage.path)
    await floor.start()
    assert {id_: table.moment for id_, table in stored_tables(floor.storage.path).items()} == copied
    async with floor.playing():
        await floor.every_table_moves_on()
    assert sqlite_file.inspect(floor.storage.path, audit).problems == []


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not.the.token", "Discord rejected it")])
async def test_a_missing_or_rejected_token_is_one_line(discord, tmp_path, token, cause):
    bot = await discord.spawn(tmp_path, DISCORD_TOKEN=token, LOG_LEVEL="WARNING")
    assert await bot.wait() == 1
    (line,) = bot.log.splitlines()
    assert line.startswith("holecard: DISCORD_TOKEN") and cause in line and "not.the.token" not in line
    assert discord.calls.total() == bool(token)
