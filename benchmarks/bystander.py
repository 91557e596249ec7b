"""How long another server's click waits while something large is done."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Coroutine
from statistics import median
from typing import Any, TypeVar

from blackjack.seat import Player
from bot import process
from bot.service import house
from bot.service.casino import Casino
from bot.service.work import Caller

T = TypeVar("T")
ADMIN, ELSEWHERE, CLICK_EVERY = Player(10**17 + 1, "Ada"), 99, 0.02
causes = itertools.count(1)


def run(benchmark: Coroutine[Any, Any, None]) -> None:
    """On the event loop and the interpreter's settings that `holecard run` has."""
    process.tune_interpreter()
    with asyncio.Runner(loop_factory=process.new_event_loop) as runner:
        runner.run(benchmark)


async def timed(casino: Casino, what: str, work: Awaitable[T]) -> T:
    """A click here is one write in another server, timed from when it was due.

    The CPU that this process used meanwhile is what the wait would be with the machine and disk to itself.
    """

    async def to_the_end() -> T:
        result = await work
        await casino.tasks.drain()
        return result

    task, waits, busy = asyncio.ensure_future(to_the_end()), [], []
    started, cpu = time.perf_counter(), time.process_time()
    while not task.done():
        due, used = time.perf_counter() + CLICK_EVERY, time.process_time()
        await asyncio.sleep(CLICK_EVERY)
        await house.give(casino, Caller(ELSEWHERE, 1, ADMIN, next(causes)), ADMIN, "1", "a click")
        waits.append(time.perf_counter() - due)
        busy.append(time.process_time() - used)
    print(
        f"{what}: {time.perf_counter() - started:.2f} s, {time.process_time() - cpu:.2f} s of CPU. "
        f"Another server's click: median {median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms, "
        f"most CPU between two {max(busy) * 1000:.0f} ms"
    )
    return await task
