"""SQLite has one writer, and a commit waits for the disk. So the writes that queue up share the next one."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sqlalchemy import Connection

from db import sqlite_engine
from db.errors import CommitUnknown, as_storage_error

T = TypeVar("T")
Work = Callable[[Connection], T]

# They run back to back, and the event loop waits for them all.
MOST_SHARING = 8


@dataclass(eq=False)
class _Write:
    work: Work[Any]
    before: Callable[[], None]
    context: Context = field(default_factory=copy_context)
    result: Any = None
    error: Exception | None = None

    def join(self, connection: Connection) -> None:
        """Its failure undoes only its own statements, unless SQLite has given up the whole transaction."""
        driver = sqlite_engine.driver_of(connection)
        assert driver is not None
        sqlite_engine.execute(driver, "SAVEPOINT write")
        try:
            with as_storage_error():
                self.context.run(self.before)
                self.result = self.context.run(self.work, connection)
        except Exception as error:
            if not driver.in_transaction:
                raise
            self.error = error
            sqlite_engine.execute(driver, "ROLLBACK TO write")
        sqlite_engine.execute(driver, "RELEASE write")


class SharedCommits:
    def __init__(self, transact: Callable[[Work[Any]], Awaitable[Any]]) -> None:
        self._transact = transact
        self._turn = asyncio.Lock()
        self._waiting: deque[_Write] = deque()

    async def write(self, work: Work[T], before: Callable[[], None]) -> T:
        """It returns, or raises, only once the transaction that it was part of has ended."""
        write = _Write(work, before)
        self._waiting.append(write)
        try:
            await self._turn.acquire()
        finally:
            if leads := write in self._waiting:
                self._waiting.remove(write)
        try:
            if leads:
                await self._lead(write)
        finally:
            self._turn.release()
        if write.error:
            raise write.error
        result: T = write.result
        return result

    async def _lead(self, first: _Write) -> None:
        joined: list[_Write] = []

        def together(connection: Connection) -> None:
            first.result = first.work(connection)
            while self._waiting and len(joined) + 1 < MOST_SHARING:
                joined.append(self._waiting.popleft())
                joined[-1].join(connection)

        first.before()
        try:
            await self._transact(together)
        except BaseException as error:
            told = error if isinstance(error, Exception) else CommitUnknown("a shared commit was cancelled")
            for write in joined:
                write.error = write.error or told
            raise
