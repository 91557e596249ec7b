"""The one way to say: do this at that time, again if it fails, and after a restart."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from blackjack.errors import Refusal
from bot.runtime import logs
from bot.runtime.clock import Alarm, Clock
from bot.runtime.tasks import Tasks
from bot.runtime.value import Value
from db.errors import StorageError

RETRY_SECONDS = 10
ALL_SERVERS = 0

log = logs.Log(__name__)


class Job(Value):
    """Equal jobs are one job: it has one timer, and never runs twice at once. A refusal ends it."""

    guild_id: int
    # For a deadline that members must be able to beat: if their clicks could not arrive for some of this
    # many seconds before it, it is resumed and not run.
    needs_connection_seconds: ClassVar[float] = 0

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        """Those that the database calls for, in one server or in all. This is what outlives a restart."""
        return ()

    async def run(self, casino: Any) -> None:
        raise NotImplementedError

    async def resume(self, casino: Any) -> None:
        """Runs in place of `run` after a restart, a failure or an outage."""
        await self.run(casino)

    async def catch_up(self, casino: Any) -> None:
        """Runs for each stored job when another process, or a commit whose answer was lost, may have won."""
        if not casino.jobs.pending(self, running=False):
            await self.resume(casino)


class Call(Job):
    """For what is kept only in memory."""

    action: Callable[[], Awaitable[object]]

    async def run(self, casino: Any) -> None:
        await self.action()


class _Timer(NamedTuple):
    alarm: Alarm
    when: float
    # When it was first set for that time.
    set_at: float


class Jobs:
    def __init__(
        self,
        casino: object,
        clock: Clock,
        tasks: Tasks,
        connected_since: Callable[[int], Awaitable[float | None]],
    ) -> None:
        """`casino` is what each job is given."""
        self._casino, self._clock, self._tasks, self._connected_since = casino, clock, tasks, connected_since
        self._locks: WeakValueDictionary[Job, asyncio.Lock] = WeakValueDictionary()
        self._alarms: dict[Job, _Timer] = {}
        # Each running job, with the timer to set when it ends.
        self._running: dict[Job, Callable[[], None] | None] = {}

    def after(self, seconds: float, job: Job, *, keep: bool = False, resume: bool = False) -> None:
        """Set the job's timer, unless it is to `keep` one that it has."""
        if not (keep and self.pending(job, running=False)):
            self.at(self._clock.now() + seconds, job, resume=resume)

    def at(self, when: float | None, job: Job, *, resume: bool = False) -> None:
        """Set the job's timer. None only cancels it."""
        set_at = now = self._clock.now()
        if earlier := self._alarms.pop(job, None):
            earlier.alarm.cancel()
            set_at = earlier.set_at if earlier.when == when else now
        if job in self._running:
            self._running[job] = None if when is None else partial(self.at, when, job, resume=resume)
        elif when is not None and not self._tasks.stopping:
            alarm = self._clock.call_later(max(when - now, 0), partial(self._ring, job, resume))
            # A time that is past already may be from before an outage.
            self._alarms[job] = _Timer(alarm, when, min(set_at, when))

    def pending(self, job: Job, *, running: bool = True) -> bool:
        """Whether it has a timer, or is `running`."""
        return job in self._alarms or (job in self._running and (running or bool(self._running[job])))

    async def run(self, job: Job, step: Callable[[Any], Awaitable[None]] | None = None) -> None:
        """Run it now, or another of its steps. If that fails, it is resumed later."""
        await self._tasks.track(self._attempt(job, step or job.run))

    def cancel_all(self) -> None:
        while self._alarms:
            self._alarms.popitem()[1].alarm.cancel()

    def _ring(self, job: Job, resume: bool) -> None:
        self._tasks.spawn(partial(self._run_if_connected, job, self._alarms.pop(job), resume))

    async def _run_if_connected(self, job: Job, timer: _Timer, resume: bool) -> None:
        if job.needs_connection_seconds:
            since = await self._connected_since(job.guild_id)
            if since is None:
                self.after(RETRY_SECONDS, job, resume=True, keep=True)
                return
            resume |= since > max(timer.set_at, timer.when - job.needs_connection_seconds)
        await self._attempt(job, job.resume if resume else job.run)

    async def _attempt(self, job: Job, step: Callable[[Any], Awaitable[None]]) -> None:
        logs.begin(server=job.guild_id)
        async with self._locks.setdefault(job, asyncio.Lock()):
            self._running[job] = None
            try:
                await step(self._casino)
            except Refusal:
                # What it was about has gone, or the bot is stopping.
                pass
            except Exception as error:
                if isinstance(error, StorageError):
                    log.warning("%s is waiting for the database: %s", type(job).__name__, error)
                else:
                    log.exception("%s failed", type(job).__name__)
                self.after(RETRY_SECONDS, job, resume=True)
            finally:
                if set_timer := self._running.pop(job):
                    set_timer()
