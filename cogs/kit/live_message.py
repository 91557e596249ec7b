"""A message that follows the newest state of something, one drawing at a time."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from blackjack.errors import Refusal
from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.events import Event
from bot.runtime.jobs import Call
from bot.runtime.taps import Tapper
from bot.service.work import Work
from cogs.kit.reply import DISCORD_FAULTS, Reply, describe
from cogs.kit.surfaces import ChannelSurface, PrivateSurface, Undeliverable, point_below
from db.errors import StorageError

log = logs.Log(__name__)


class LiveMessage(ABC):
    def __init__(
        self,
        bot: Holecard,
        guild_id: int,
        channel_id: int | None,
        message_id: int | None,
        done: Callable[[], None],
    ) -> None:
        """With no channel it is ephemeral."""
        self.bot, self.casino, self.guild_id = bot, bot.casino, guild_id
        self.surface = (
            ChannelSurface(bot, channel_id, message_id, self._posted) if channel_id else PrivateSurface()
        )
        self._done = done
        self._redraw = Call(guild_id, self.refresh)
        self._lock = asyncio.Lock()
        # The drawings that wait for the lock, each as the interaction that it will answer, if any.
        self._queue: list[Reply | None] = []
        # The members whose taps the next drawing answers.
        self._tappers: set[Tapper] = set()
        self._failures_in_a_row = 0

    @abstractmethod
    async def draw(self, reply: Reply | None) -> None:
        """Put the newest state on the surface."""

    @abstractmethod
    def unreachable_event(self) -> Event | None:
        """What to publish when Discord refuses the message for good."""

    @abstractmethod
    async def give_up(self) -> None:
        """The newest state will not be shown. If it is the last, finish."""

    @abstractmethod
    async def take_newest(self) -> bool:
        """Read what is stored. True if another process has changed it."""

    @abstractmethod
    def repost(self) -> None:
        """Somebody deleted the message."""

    @abstractmethod
    def store_message_id(self, work: Work, message_id: int) -> None: ...

    @abstractmethod
    def forget(self, work: Work) -> None:
        """Drop what it showed from the database, once its last drawing has been shown or cannot be."""

    def buried(self) -> None:  # noqa: B027
        """Chat has pushed the message out of sight. By default it waits for its next drawing."""

    @property
    def retry_seconds(self) -> tuple[float, ...]:
        return 2, 6, 15, 30, 60

    @property
    def revealing(self) -> bool:
        """Whether the last drawing was a frame, which more will follow."""
        return False

    @property
    def drawing(self) -> bool:
        return self._lock.locked() or bool(self._queue)

    async def refresh(self, reply: Reply | None = None) -> None:
        """Show the newest state. Changes and clicks that arrive during a drawing share the next one."""
        if reply:
            self._tappers.add(reply.tapper)
            reply.tapper.expect_screen(self)
        if reply and self.drawing and not reply.is_command:
            await reply.acknowledge()
            self.surface.keep_token(reply)
            reply = None
        if reply is None and self._queue:
            return
        self._queue.append(reply)
        async with self._lock:
            self._queue.remove(reply)
            if not (reply and self._overtaken(reply)):
                await self._draw_for_tappers(reply)
                return
        await point_below(reply)

    async def finish(self) -> None:
        await self.casino.transact_until_done(self.guild_id, self.forget)
        self._done()

    def _overtaken(self, reply: Reply) -> bool:
        """Whether it is a deferred command, and a later one is about to post the message below it."""
        deferred = reply.is_command and reply.answered and isinstance(self.surface, ChannelSurface)
        return deferred and any(later and later.is_command for later in self._queue)

    async def _draw_for_tappers(self, reply: Reply | None) -> None:
        """Tell the second-tap rule whose taps caused the screen. All the frames of a reveal are theirs."""
        tappers, self._tappers = self._tappers, set()
        try:
            if await self._try_drawing(reply) and self.surface.screen:
                for tapper in tappers:
                    tapper.was_shown(self.surface.screen)
                if self.revealing:
                    self._tappers |= tappers
        finally:
            for tapper in tappers - self._tappers:
                tapper.stop_expecting(self)

    async def _try_drawing(self, reply: Reply | None) -> bool:
        # This drawing has all that a scheduled one would have shown.
        self.casino.jobs.at(None, self._redraw)
        if reply is None and not self.surface.reachable:
            await self.give_up()
            return False
        try:
            async with self.bot.languages.addressing(self.guild_id, self.surface.members_language(reply)):
                await self.draw(reply)
        except Undeliverable:
            if event := self.unreachable_event():
                await self.casino.transact_until_done(self.guild_id, lambda work: work.publish(event))
            await self.give_up()
            return False
        except DISCORD_FAULTS as fault:
            await self._retry_later(fault)
            return False
        self._failures_in_a_row = 0
        if self.casino.database.shared:
            self.casino.tasks.spawn(self._follow_other_process)
        return True

    async def _retry_later(self, fault: Exception) -> None:
        self.bot.metrics.errors.labels("discord").inc()
        log.warning("A message could not be drawn: %s", describe(fault))
        if self._failures_in_a_row < len(self.retry_seconds):
            self.casino.jobs.after(self.retry_seconds[self._failures_in_a_row], self._redraw)
            self._failures_in_a_row += 1
        else:
            await self.give_up()

    async def _follow_other_process(self) -> None:
        """A slow drawing may have landed on top of a newer one by another process on this shard."""
        with suppress(StorageError, Refusal):
            if await self.take_newest():
                await self.refresh()

    async def _posted(self, message_id: int) -> None:
        # If this is not stored, a restart posts the message afresh.
        with suppress(StorageError, Refusal):
            await self.casino.transact(
                self.guild_id, lambda work: self.store_message_id(work, message_id), never_shed=True
            )
