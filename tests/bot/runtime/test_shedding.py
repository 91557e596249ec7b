import asyncio

from bot.runtime import backlog
from bot.runtime.backlog import BUSY_FROM, MAX_WAIT_SECONDS, Backlog, Busy
from cogs.table.painter import paint
from db.database import Database
from tests.cogs.picture.rounds import played
from tests.support.service import new_casino
from tests.support.stacking import WIN
from tests.system.simulation.faults import ManualClock


async def test_pictures_that_outrun_the_painter_are_declined_and_return_once_it_is_free():
    load, view = Backlog(), next(iter(played(7, 0)))
    frames = await asyncio.gather(*(paint(load, view) for _ in range(BUSY_FROM + 4)))
    assert [frame is not None for frame in frames] == [True] * BUSY_FROM + [False] * 4
    assert await paint(load, view)


async def test_a_table_is_text_while_work_queues_and_a_picture_again_after(club, monkeypatch):
    club.stack(WIN)
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "BUSY_FROM", 0)
        await club.start(club.alice, 100)
    assert not club.files(club.table()) and club.buttons()["Stand"]
    await club.click(club.alice, "Stand")
    assert club.files(club.table())


async def test_a_member_who_waited_too_long_is_refused_and_a_timer_is_not(sqlite_url):
    clock = ManualClock()

    def slow(work):
        clock.time += MAX_WAIT_SECONDS + 1

    async with Database(sqlite_url) as database:
        casino = new_casino(database, clock)
        asked = casino.transact(1, slow), casino.transact(1, bool), casino.transact(1, bool, never_shed=True)
        _, member, timer = await asyncio.gather(*asked, return_exceptions=True)
        assert isinstance(member, Busy) and timer is True
        assert await casino.transact(1, bool) and casino.backlog.waiting == 0


async def test_a_hand_does_not_time_out_for_a_move_that_a_busy_bot_refused(club, monkeypatch):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await club.wait(115)
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.casino.MAX_WAITING", 0)
        assert "too busy" in club.told(await club.click(club.alice, "Hit"))
    await club.wait(60)
    assert await club.in_play() == 100 and club.buttons()["Hit"]
