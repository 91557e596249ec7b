"""Timed work, through the real bot where a member can tell, and on its own where they cannot."""

import sqlite3
from contextlib import closing

import pytest

from bot.runtime.jobs import RETRY_SECONDS, Call
from db.database import Database
from db.errors import StorageError
from tests.cogs.table.test_member_dealer import alice_deals
from tests.support.service import new_casino
from tests.support.stacking import WIN
from tests.system.simulation.faults import ManualClock


async def test_a_sign_up_waits_out_an_outage_and_then_stays_open_a_minute(club, hall):
    await hall.create(starts_in="60s")
    await hall.join(club.alice)
    await club.env.bot.on_disconnect()
    await club.wait(300)
    await club.env.bot.on_resumed()
    await club.wait(30)
    await hall.join(club.bob)
    assert "2 players" in hall.text()
    await club.wait(60)
    assert "standings" in await hall.shown()


async def test_reads_are_answered_while_another_holds_the_write_lock(club):
    if not club.casino.database.path:
        pytest.skip("the lock is taken as SQLite takes it")
    await alice_deals(club)
    club.stack(WIN)
    await club.bet(club.bob, 10)
    await club.click(club.alice, "Deal")
    with closing(sqlite3.connect(club.casino.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "hole card is" in club.told(await club.click(club.alice, "Peek", club.table()))
        assert "Rules: classic" in club.told(await club.learn(club.bob, "Rules"))
        assert "990 chips" in club.told(await club.slash(club.bob, "balance"))


async def test_a_job_is_tried_until_it_works_and_a_new_time_replaces_the_old(sqlite_url):
    clock, tries = ManualClock(), []

    async def fail_twice():
        tries.append(clock.time - start)
        if len(tries) < 3:
            raise StorageError("disk full")

    async with Database(sqlite_url) as database:
        casino, start, job = new_casino(database, clock), clock.time, Call(1, fail_twice)
        casino.jobs.after(50, job)
        casino.jobs.after(5, job)
        casino.jobs.after(1, job, keep=True)
        while clock.ring_next(float("inf")):
            await casino.tasks.drain()
    assert tries == [5, 5 + RETRY_SECONDS, 5 + 2 * RETRY_SECONDS]
