import asyncio

import pytest

from bot.runtime import backlog
from bot.runtime.backlog import Busy
from cogs.table.painter import BURST_SECONDS, Allowance, Painter
from db.database import Database
from tests.cogs.picture.rounds import played
from tests.support.service import new_casino
from tests.support.stacking import WIN


class Stopwatch:
    seconds = 0.0

    def now(self):
        return self.seconds


async def test_pictures_stop_when_their_allowance_is_spent_and_return_with_time():
    clock = Stopwatch()
    allowance = Allowance(clock.now, Stopwatch().now)
    allowance.spend(BURST_SECONDS - 1e-9)
    painter, view = Painter(allowance), next(iter(played(7, 0)))
    assert await painter.paint(view) and not await painter.paint(view)
    clock.seconds += 1
    assert await painter.paint(view)


@pytest.mark.parametrize(("busy", "earned"), [(0, 1), (0.6, 0.4), (1, 0), (1.2, 0)])
def test_pictures_get_what_the_rest_of_the_process_leaves(busy, earned):
    clock, cpu = Stopwatch(), Stopwatch()
    allowance = Allowance(clock.now, cpu.now)
    allowance.spend(1.5)
    clock.seconds, cpu.seconds = 1, 1.5 + busy
    assert allowance.left() == pytest.approx(BURST_SECONDS - 1.5 + earned)
    clock.seconds = 3600
    assert allowance.left() == BURST_SECONDS


async def test_a_table_is_text_while_work_queues_and_a_picture_again_after(club, monkeypatch):
    club.stack(WIN)
    with monkeypatch.context() as patch:
        patch.setattr(backlog, "BEHIND_FROM", 0)
        await club.start(club.alice, 100)
    assert not club.files(club.table()) and club.buttons()["Stand"]
    await club.click(club.alice, "Stand")
    assert club.files(club.table())


async def test_a_slow_queue_is_kept_short_and_grows_again_once_it_moves(sqlite_url):
    clock, crowd = Stopwatch(), backlog.MAX_WAITING_WHEN_SLOW + 10

    async def refused_after_a_wait_of(seconds):
        def slow(work):
            clock.seconds += seconds

        await asyncio.gather(house.transact(1, slow), house.transact(1, bool))
        asked = (house.transact(1, bool) for _ in range(crowd))
        return sum(
            isinstance(answer, Busy) for answer in await asyncio.gather(*asked, return_exceptions=True)
        )

    async with Database(sqlite_url) as database:
        house = new_casino(database, clock)
        # The same wait is put down to a pause at first, and to overload after a refusal.
        assert [await refused_after_a_wait_of(seconds) for seconds in (1, 2, 1, 0)] == [0, 10, 10, 0]
        clock.seconds += backlog.OVERLOAD_SECONDS
        assert await refused_after_a_wait_of(1) == 0
