"""The life of the real `holecard run`: kills, signals, a second process, the token, backup and restore."""

import asyncio
import json
import shutil
import signal

import pytest

from db import sqlite_file
from db.audit import audit
from tests.faults import kills
from tests.faults.floor import Floor
from tests.faults.witness import position, progress, stored_tables
from tests.loopback import Discord, holecard


@pytest.fixture
async def discord():
    async with Discord(answer_seconds=600) as discord:
        yield discord


@pytest.fixture
async def floor(discord, tmp_path):
    floor = Floor(discord, tmp_path)
    await floor.prepare()
    await floor.start()
    return floor


async def test_kills_lose_no_chip_and_no_answered_move(tmp_path):
    moments = (kills.at_any_instant, kills.as_a_move_is_shown, kills.as_it_takes_up_its_tables)
    witness = await kills.survive(tmp_path, moments, seed=1)
    assert witness.answered


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_under_play_shows_all_that_was_stored(floor, number):
    async with floor.playing():
        await floor.every_table_moves_on()
        assert await floor.bot.stop(number) == 0
    await floor.check()

    assert floor.bot.log.endswith("Stopped\n")
    stored = {(id_, progress(table)) for id_, table in stored_tables(floor.path).items()}
    assert {position(player.table) for player in floor.players} == stored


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
        assert second.log == f"holecard: another Holecard process is already using {floor.path}\n"
        assert backup == (0, "Backed up to copy.db\n")
        assert status == 0 and json.loads(report)["ok"]
        for player in floor.players:
            player.think = 0
        await floor.every_table_moves_on()
        await floor.bot.kill()
    await floor.check()

    copied = {id_: table.moment for id_, table in stored_tables(tmp_path / "copy.db").items()}
    assert all(copied[id_] < table.moment for id_, table in stored_tables(floor.path).items())
    for stale in tmp_path.glob("holecard.db*"):
        stale.unlink()
    shutil.copy(tmp_path / "copy.db", floor.path)
    await floor.start()
    assert {id_: table.moment for id_, table in stored_tables(floor.path).items()} == copied
    async with floor.playing():
        await floor.every_table_moves_on()
    assert sqlite_file.inspect(floor.path, audit).problems == []


@pytest.mark.parametrize(("token", "cause"), [("", "is not set"), ("not.the.token", "Discord rejected it")])
async def test_a_missing_or_rejected_token_is_one_line(discord, tmp_path, token, cause):
    bot = await discord.spawn(tmp_path, DISCORD_TOKEN=token, LOG_LEVEL="WARNING")
    assert await bot.wait() == 1
    (line,) = bot.log.splitlines()
    assert line.startswith("holecard: DISCORD_TOKEN") and cause in line and "not.the.token" not in line
    assert discord.calls.total() == bool(token)
