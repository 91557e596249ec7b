"""A message that follows something that changes, with one drawing in flight at a time."""

import asyncio
import logging
from abc import ABC, abstractmethod

from bot.client import Holecard
from cogs.kit.reply import DISCORD_FAULTS, Reply, describe
from cogs.kit.surfaces import Unreachable

RETRY_SECONDS = (2, 6, 15, 30, 60)

log = logging.getLogger(__name__)


class LiveMessage(ABC):
    def __init__(self, bot: Holecard) -> None:
        self.bot = bot
        self._drawing = asyncio.Lock()
        self._behind = False
        self._failures = 0
        # Set by a refusal such as a 403. Only a member's own interaction tries again.
        self._unreachable = False

    @abstractmethod
    async def draw(self, reply: Reply | None) -> None:
        """Put the newest state on the surface."""

    @abstractmethod
    def lend(self, reply: Reply) -> None:
        """Take note of a click that was acknowledged, and shares the next drawing."""

    @abstractmethod
    async def undelivered(self, *, for_good: bool) -> None:
        """The newest state will not be shown: the place is gone for good, or the retries are used up."""

    @property
    def drawing(self) -> bool:
        return self._drawing.locked()

    def refresh_soon(self) -> None:
        self.bot.casino.scheduler.spawn(self.refresh)

    async def refresh(self, reply: Reply | None = None) -> None:
        """Show the newest state. Clicks that arrive during a drawing share the next one."""
        if reply:
            self._unreachable = False
            if self.drawing and not reply.is_command:
                await reply.acknowledge()
                if reply.answered:
                    self.lend(reply)
                reply = None
        self._behind = True
        if self.drawing and reply is None:
            return
        async with self._drawing:
            while self._behind or reply:
                self._behind = False
                await self._attempt(reply)
                reply = None

    async def _attempt(self, reply: Reply | None) -> None:
        casino = self.bot.casino
        casino.scheduler.arm(self, None, self.refresh)
        try:
            if self._unreachable and reply is None:
                raise Unreachable("as before")
            await self.draw(reply)
            self._failures = 0
        except Unreachable:
            self._unreachable = True
            await self.undelivered(for_good=True)
        except DISCORD_FAULTS as fault:
            self.bot.metrics.errors.labels("discord").inc()
            log.warning("A message could not be drawn: %s", describe(fault))
            if self._failures < len(RETRY_SECONDS):
                casino.scheduler.arm(self, casino.clock.now() + RETRY_SECONDS[self._failures], self.refresh)
                self._failures += 1
            else:
                await self.undelivered(for_good=False)
