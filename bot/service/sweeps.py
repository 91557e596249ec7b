"""Keeping a server out of sight while a sweep of its accounts is part done."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sqlalchemy import Connection

from bot.runtime.events import Event, after_commit
from bot.runtime.jobs import Job
from bot.runtime.transactions import Runtime
from db import sweeps

if TYPE_CHECKING:
    from bot.service.casino import Casino

T = TypeVar("T")


class SweepBegun(Event):
    guild_id: int


class _PartDone(Exception):
    pass


class Sweeper:
    """Whatever meets a server in that state waits for the sweep, and is then tried again."""

    def __init__(self, casino: "Casino") -> None:
        self._casino = casino
        # It may name a server whose first part was rolled back. Only one process plays on a SQLite file.
        self._part_done: set[int] = set()
        self._begun: Counter[int | None] = Counter()
        self._loaded = False

    def note(self, guild_id: int) -> None:
        """From within the first part's transaction, so that no other comes between."""
        self._part_done.add(guild_id)
        self._begun[guild_id] += 1

    def check(self, connection: Connection, guild_id: int | None) -> None:
        """For a transaction that runs inside `around`."""
        if not self._loaded:
            self._part_done.update(sweeps.servers(connection))
            self._loaded = True
        if guild_id in self._part_done:
            raise _PartDone(guild_id)

    @contextmanager
    def check_throughout(self, connection: Connection, guild_id: int | None) -> Iterator[None]:
        """For a read. It holds no lock, so a sweep can begin before its snapshot and end before it does."""
        begun = self._begun[guild_id]
        self.check(connection, guild_id)
        yield
        if self._begun[guild_id] != begun:
            raise _PartDone(guild_id)

    async def around(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await attempt()
            except _PartDone as met:
                await self.finish(*met.args)

    async def finish(self, guild_id: int) -> None:
        async with self._casino.lock((self, guild_id)):
            while guild_id in self._part_done:
                if await self._casino.sweep_on(guild_id):
                    self._part_done.discard(guild_id)


class Sweeping(Job):
    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, sweeps.servers(connection, guild_id))

    async def run(self, casino: "Casino") -> None:
        await casino.sweeper.finish(self.guild_id)


@after_commit
async def go_on(casino: Runtime[Any], event: SweepBegun) -> None:
    """Only now, so that the clicks that came during the first part go before the second."""
    await casino.jobs.run(Sweeping(event.guild_id))
