"""Time, passed in so that a simulation can own it, and the timers that run on it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, object]]

log = logging.getLogger(__name__)


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix seconds."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm: ...


class Scheduler:
    """Background work: tasks that shutdown waits for, and one timer for each key."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._alarms: dict[Hashable, Alarm] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._stopped = False

    def track(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def spawn(self, job: Job) -> None:
        """Run a job that nobody waits for. Its failure is logged."""

        async def logged() -> None:
            try:
                await job()
            except Exception:
                log.exception("A background job failed")

        if not self._stopped:
            self.track(logged())

    def arm(self, key: Hashable, at: float | None, job: Job) -> None:
        """Run `job` at a time, in place of whatever this key was to do. None only cancels."""
        if alarm := self._alarms.pop(key, None):
            alarm.cancel()

        def ring() -> None:
            del self._alarms[key]
            self.spawn(job)

        if at is not None and not self._stopped:
            self._alarms[key] = self._clock.call_later(max(at - self._clock.now(), 0), ring)

    def armed(self, key: Hashable) -> bool:
        return key in self._alarms

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def stop(self) -> None:
        self._stopped = True
        for alarm in self._alarms.values():
            alarm.cancel()
        self._alarms.clear()
