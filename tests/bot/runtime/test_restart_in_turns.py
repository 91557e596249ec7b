"""After a restart, tables are taken up no faster than Discord takes their drawings."""

import pytest

from blackjack.seat import Player
from bot.runtime import jobs
from bot.runtime.events import after_commit
from bot.service import tables
from bot.service.events import TableChanged
from bot.service.work import Caller
from db.database import Database
from tests.simulation.faults import ManualClock
from tests.support.service import new_casino
from tests.support.stacking import WIN


@pytest.mark.parametrize("outage", ["restart", "gateway"])
async def test_many_tables_are_redrawn_in_turn(sqlite_url, monkeypatch, outage):
    monkeypatch.setattr(jobs, "RESUMED_A_SECOND", 2)
    clock, redrawn = ManualClock(), {}

    @after_commit
    def note(casino, event: TableChanged):
        redrawn[event.table.id] = clock.time - back_at

    async def connected_since(guild_id):
        return back_at

    async with Database(sqlite_url) as database:
        casino, back_at = new_casino(database, clock, listeners=[note]), clock.time + 300
        for number in range(1, 7):
            await tables.start(casino, Caller(1, number, Player(number, "Guest"), number))
        clock.time = back_at
        if outage == "restart":
            await casino.close()
            casino = new_casino(database, clock, listeners=[note])
            await casino.resume()
        else:
            casino.servers.connected_since = connected_since
        while clock.ring_next(back_at):
            pass
        await casino.tasks.drain()
        while clock.ring_next(back_at + 60):
            await casino.tasks.drain()
        assert len(casino.open_tables) == 6
    assert sorted(redrawn.values()) == [0, 0, 0.5, 1, 1.5, 2]


async def test_a_stale_click_does_not_take_a_waiting_table_for_closed(club, monkeypatch):
    club.stack("2S 9D 3H 9C 4S 5S")
    await club.start(club.alice, 100)
    used = club.id_of("Hit")
    await club.click(club.alice, "Hit")
    monkeypatch.setattr(jobs, "RESUMED_A_SECOND", 1 / 1000)
    await club.restart(downtime=600)
    await club.clicks((club.alice, used))
    assert "closed" not in club.text() and club.buttons()["Stand"]


async def test_a_timer_that_rings_before_its_table_is_taken_up_starts_over(club, monkeypatch):
    club.stack(WIN)
    await club.start(club.alice, 100)
    monkeypatch.setattr(jobs, "RESUMED_A_SECOND", 1 / 1000)
    await club.restart(downtime=100)
    await club.click(club.bob, "Join")
    await club.wait(45)
    assert club.buttons()["Stand"]
    await club.wait(10)
    assert await club.chips(club.alice) == 1100
