"""Work in flight, which a stop waits for."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from bot.runtime import logs

T = TypeVar("T")

log = logs.Log(__name__)


class Tasks:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self.stopping = False

    def track(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def spawn(self, action: Callable[[], Awaitable[object]]) -> None:
        """Start something that nobody waits for. Its failure is logged."""

        async def logged() -> None:
            logs.branch()
            try:
                await action()
            except Exception:
                log.exception("A background task failed")

        if not self.stopping:
            self.track(logged())

    async def drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)
