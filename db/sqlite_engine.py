"""How the bot connects to SQLite: one durable writer, and a few readers beside it."""

import sqlite3
from functools import partial
from pathlib import Path
from typing import Any, Self

import aiosqlite
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

READERS = 3


def create_writer(path: Path, lock_seconds: float) -> AsyncEngine:
    """Its transactions take the write lock with their first statement, even if that only reads."""
    return _engine(path, 1, async_creator=lambda: _Writer(path, lock_seconds))


def create_reader(path: Path, lock_seconds: float) -> AsyncEngine:
    engine = _engine(path, READERS, connect_args={"timeout": lock_seconds, "isolation_level": None})
    event.listen(
        engine.sync_engine, "connect", lambda opened, _: opened.execute("PRAGMA query_only=ON").close()
    )
    return engine


def expect_long_work(connection: Connection) -> None:
    """Keep the rest of this transaction off the event loop."""
    writer: Any = connection.connection.driver_connection
    writer.long_work = True


def _engine(path: Path, size: int, **options: Any) -> AsyncEngine:
    url = URL.create("sqlite+aiosqlite", database=str(path))
    return create_async_engine(url, hide_parameters=True, pool_size=size, max_overflow=0, **options)


def _connect_to_write(path: Path, lock_seconds: float) -> sqlite3.Connection:
    # Left to itself the driver begins only at the first write, and concurrent updates get lost.
    connection = sqlite3.connect(path, lock_seconds, isolation_level=None, check_same_thread=False)
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}").close()
    _wait_for_locks(connection, 0)
    return connection


def _wait_for_locks(connection: sqlite3.Connection, seconds: float) -> None:
    connection.execute(f"PRAGMA busy_timeout={seconds * 1000:.0f}").close()


class _Writer(aiosqlite.Connection):
    """Goes to its thread only for what can wait: a lock that another holds, the commit and long work.

    aiosqlite makes four trips for each statement. A trip costs more than a lookup by key, and with every
    server waiting for this one connection, a busy event loop would make each trip slower still.
    """

    long_work = False

    def __init__(self, path: Path, lock_seconds: float) -> None:
        super().__init__(partial(_connect_to_write, path, lock_seconds), iter_chunk_size=64)
        self.lock_seconds = lock_seconds
        # As SQLAlchemy does for its own: a connection that was never closed must not keep the process alive.
        self._thread.daemon = True

    def cursor(self) -> Any:
        return _Cursor(self)

    async def run(self, method: str, sql: str, parameters: Any) -> tuple[sqlite3.Cursor, list[Any]]:
        def statement(connection: sqlite3.Connection) -> tuple[sqlite3.Cursor, list[Any]]:
            cursor = getattr(connection, method)(sql, parameters)
            return cursor, cursor.fetchall()

        if not (self.in_transaction or sql.startswith("PRAGMA")):
            try:
                self._conn.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                await self._execute(self._begin_when_free)  # type: ignore[no-untyped-call]
        if self.in_transaction and not self.long_work:
            return statement(self._conn)
        return await self._execute(statement, self._conn)  # type: ignore[no-untyped-call,no-any-return]

    async def commit(self) -> None:
        self.long_work = False
        if self.in_transaction:
            await super().commit()

    async def rollback(self) -> None:
        self.long_work = False
        if self.in_transaction:
            await super().rollback()

    def _begin_when_free(self) -> None:
        _wait_for_locks(self._conn, self.lock_seconds)
        try:
            self._conn.execute("BEGIN IMMEDIATE")
        finally:
            _wait_for_locks(self._conn, 0)


class _Cursor:
    """As much of a cursor as SQLAlchemy asks for."""

    description: Any = None

    def __init__(self, writer: _Writer) -> None:
        self._writer = writer

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        self._keep(*await self._writer.run("execute", sql, parameters))

    async def executemany(self, sql: str, parameters: Any) -> None:
        self._keep(*await self._writer.run("executemany", sql, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """Nothing is left open, because every row has been fetched."""

    def _keep(self, cursor: sqlite3.Cursor, rows: list[Any]) -> None:
        self.description, self.rowcount, self.lastrowid = (
            cursor.description,
            cursor.rowcount,
            cursor.lastrowid,
        )
        self._rows = rows
