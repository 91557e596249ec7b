"""Draws table pictures off the event loop, and declines when they would slow the replies."""

import time
from collections.abc import Callable

from blackjack.view import RoundView
from bot.runtime import logs
from bot.runtime.worker import Worker
from cogs.picture import draw_table
from cogs.picture.styles import HOUSE, Decor

# Frames get what the rest of the process leaves of this share of a core, and a burst on top.
CPU_SHARE = 1.0
BURST_SECONDS = 2.0
# Being drawn or waiting to be, with room for the clicks that shared a commit. One more
# would keep its reply waiting, so it goes as text.
MAX_PENDING = 12

log = logs.Log(__name__)


class Allowance:
    """The CPU seconds that frames may still take."""

    def __init__(
        self, clock: Callable[[], float] = time.monotonic, cpu_clock: Callable[[], float] = time.process_time
    ) -> None:
        self._clock, self._cpu_clock = clock, cpu_clock
        self._left = BURST_SECONDS
        self._topped_up_at, self._cpu_accounted = clock(), cpu_clock()

    def left(self) -> float:
        now = self._clock()
        # Over a shorter time, the gap between two clicks would pass for an idle bot.
        if now - self._topped_up_at >= 1:
            cpu = self._cpu_clock()
            spare = CPU_SHARE * (now - self._topped_up_at) - (cpu - self._cpu_accounted)
            self._left = min(self._left + max(spare, 0), BURST_SECONDS)
            self._topped_up_at, self._cpu_accounted = now, cpu
        return self._left

    def spend(self, seconds: float) -> None:
        self._left -= seconds
        self._cpu_accounted += seconds


class Painter:
    def __init__(self, allowance: Allowance | None = None) -> None:
        self._worker = Worker("painter")
        self._allowance = allowance or Allowance()
        self._pending = 0

    @property
    def has_time(self) -> bool:
        """Whether frames that are only for show can be afforded."""
        return self._allowance.left() > BURST_SECONDS / 2

    async def paint(self, round_: RoundView, decor: Decor = HOUSE) -> bytes | None:
        if self._pending >= MAX_PENDING or self._allowance.left() <= 0:
            return None
        self._pending += 1
        try:
            picture, seconds = await self._worker.run(_draw, round_, decor)
        except Exception:
            # The table is then shown as text.
            log.exception("A picture could not be drawn")
            return None
        finally:
            self._pending -= 1
        self._allowance.spend(seconds)
        return picture


def _draw(round_: RoundView, decor: Decor) -> tuple[bytes, float]:
    """The picture, and the CPU seconds that it took."""
    started = time.thread_time()
    return draw_table(round_, decor), time.thread_time() - started
