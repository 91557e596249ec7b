"""Catching up with commits that this process did not see through.

On a shared database there are two kinds: its own, whose answer was lost, and those of a process that
overlaps with it during a deploy. Either would leave a table with no timer.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.service.clock import Clock, Scheduler
from db.database import StorageError

# Says whether a server is meant.
Servers = Callable[[int], bool]

DELAY_SECONDS = 10

log = logging.getLogger(__name__)


class Recheck:
    def __init__(self, scheduler: Scheduler, clock: Clock) -> None:
        self._scheduler = scheduler
        self._clock = clock
        # Each takes up what is stored for some servers, and leaves alone what it already has in hand.
        self.checks: list[Callable[[Servers], Awaitable[None]]] = []
        self._doubted: set[int] = set()

    def doubt(self, guild_id: int) -> None:
        self._doubted.add(guild_id)
        if not self._scheduler.armed(self):
            self._scheduler.arm(self, self._clock.now() + DELAY_SECONDS, self._check_doubted)

    async def check(self, servers: Servers) -> None:
        try:
            for check in self.checks:
                await check(servers)
        except StorageError as error:
            log.warning("Catching up is waiting for the database: %s", error)
            self._scheduler.arm(servers, self._clock.now() + DELAY_SECONDS, partial(self.check, servers))

    async def _check_doubted(self) -> None:
        doubted, self._doubted = frozenset(self._doubted), set()
        await self.check(doubted.__contains__)
