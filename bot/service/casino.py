"""The running service: it runs transactions, and what follows each commit."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable
from functools import partial
from math import inf
from typing import Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from blackjack.errors import Refusal
from blackjack.shoe import Chance
from bot import features
from bot.runtime.backlog import MAX_WAIT_SECONDS, MAX_WAITING, Backlog, Busy
from bot.runtime.clock import Clock
from bot.runtime.events import Events, Subscriber, is_subscriber
from bot.runtime.jobs import ALL_SERVERS, RETRY_SECONDS, Call, Job, Jobs
from bot.runtime.tasks import Tasks
from bot.service.platform import Platform
from bot.service.work import Caller, TableCache, Work
from db.database import Database
from db.errors import StorageError

P = ParamSpec("P")
T = TypeVar("T")


class Casino:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        platform: Platform,
        chance: Chance | None = None,
        listeners: Iterable[Subscriber] = (),
    ) -> None:
        """It finds the features' subscribers and jobs. `listeners` are further ones, such as the cogs'."""
        self.database, self.clock, self.platform = database, clock, platform
        self.chance = chance or Chance()
        self.tasks = Tasks()
        self.events = Events([*features.find(is_subscriber), *listeners], self.tasks)
        self.jobs = Jobs(self, clock, self.tasks, platform.connected_since)
        self.job_kinds = features.subclasses(Job)
        self.backlog = Backlog()
        # By table id, the version that its timer was set for.
        self.open_tables: dict[int, int] = {}
        # Whatever can reach Discord for a feature's service: the cogs.
        self.adapters: list[object] = [platform]
        self._cache = TableCache(self.chance, shared=database.shared)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def transact(self, guild_id: int, job: Callable[[Work], T], *, never_shed: bool = False) -> T:
        """Run `job` as one transaction. It may be rolled back, so it must touch nothing but its argument.

        Only a `never_shed` caller, such as a timer, waits however long the queue is.
        """
        if self.tasks.stopping or (self.backlog.waiting >= MAX_WAITING and not never_shed):
            raise Busy
        deadline = inf if never_shed else self.clock.now() + MAX_WAIT_SECONDS
        with self.backlog.counting():
            # A cancelled call may commit all the same, so the transaction and its sequel always finish.
            return await asyncio.shield(self.tasks.track(self._transact(guild_id, job, deadline)))

    async def transact_until_done(self, guild_id: int, job: Callable[[Work], object]) -> None:
        """For what no member is waiting on. It returns after the first try, and never raises."""
        await self.jobs.run(Call(guild_id, partial(self.transact, guild_id, job, never_shed=True)))

    async def read(self, job: Callable[[Connection], T]) -> T:
        """One snapshot. It takes no lock, and waits for no write."""
        return await self.database.read(job)

    def lock(self, key: Hashable) -> asyncio.Lock:
        """A lock in this process, freed with its last user."""
        return self._locks.setdefault(key, asyncio.Lock())

    def adapter(self, protocol: Callable[..., T]) -> T:
        """The one that implements a feature's own `runtime_checkable` protocol."""
        return cast(T, next(each for each in self.adapters if isinstance(each, cast(type, protocol))))

    def catch_up_soon(self, guild_id: int) -> None:
        """Another process, or a commit whose answer was lost, may have left something without a timer."""
        if self.database.shared:
            self.jobs.after(RETRY_SECONDS, StoredJobs(guild_id), keep=True)

    async def resume(self, only: Callable[[int], bool] | None = None) -> None:
        """Take up the stored jobs of every server, or `only` of some, with fresh timers."""
        everything = StoredJobs(ALL_SERVERS, only)
        await self.jobs.run(everything, everything.resume)

    async def close(self) -> None:
        """Finish the transactions in hand, and take no more."""
        self.tasks.stopping = True
        self.jobs.cancel_all()
        await self.tasks.drain()

    async def _transact(self, guild_id: int, job: Callable[[Work], T], deadline: float) -> T:
        def check_wait() -> None:
            if self.clock.now() > deadline:
                raise Busy

        def attempt(connection: Connection) -> tuple[Work, T]:
            work = Work(connection, guild_id, self.clock.now(), self.events, self._cache)
            return work, job(work)

        try:
            work, result = await self.database.write(guild_id, attempt, before=check_wait)
        except (Refusal, StorageError):
            # A refusal is how this process learns that another got there first.
            self.catch_up_soon(guild_id)
            raise
        self._cache.put_back(work.tables)
        for event in work.published:
            self.events.tell_after(self, event)
        return result


class StoredJobs(Job):
    """Takes up the stored jobs of one server, or of all that this process serves."""

    only: Callable[[int], bool] | None = None

    async def run(self, casino: Casino) -> None:
        for job in await self._find(casino):
            await casino.jobs.run(job, job.catch_up)

    async def resume(self, casino: Casino) -> None:
        for job in await self._find(casino):
            await casino.jobs.run(job, job.resume)

    async def _find(self, casino: Casino) -> list[Job]:
        kinds, guild_id = casino.job_kinds, self.guild_id or None
        found = await casino.read(lambda link: [job for kind in kinds for job in kind.stored(link, guild_id)])
        return [job for job in found if (self.only or casino.platform.serves)(job.guild_id)]


def writes(
    job: Callable[Concatenate[Work, Caller, P], T],
) -> Callable[Concatenate[Casino, Caller, P], Awaitable[T]]:
    """Make a request of a function of `Work`. Each call is one transaction in the caller's server."""

    async def request(casino: Casino, caller: Caller, /, *args: P.args, **options: P.kwargs) -> T:
        return await casino.transact(caller.guild_id, lambda work: job(work, caller, *args, **options))

    return request


def reads(job: Callable[Concatenate[Connection, P], T]) -> Callable[Concatenate[Casino, P], Awaitable[T]]:
    """Make a request of a query. Each call reads one snapshot."""
    return lambda casino, /, *args, **options: casino.read(lambda link: job(link, *args, **options))
