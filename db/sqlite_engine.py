"""How the bot connects to SQLite: one durable writer, and a few readers beside it.

aiosqlite makes four trips to its thread for each statement, and a trip costs more than a lookup by key.
So the writer has a second, direct `Connection` to the same transaction, which runs statements on the event
loop. Only what can wait goes to the thread: a lock that another holds, long work and the commit.
"""

import sqlite3
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, Connection, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

READERS = 3
_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    # In kB. It holds the pages that one part of a sweep changes, which are then written only once.
    "cache_size=-12000",
)
_ERRORS: dict[type, type[DBAPIError]] = {
    sqlite3.IntegrityError: IntegrityError,
    sqlite3.OperationalError: OperationalError,
    sqlite3.ProgrammingError: ProgrammingError,
}


def create_reader(path: Path, lock_seconds: float) -> AsyncEngine:
    engine = _engine(path, lock_seconds, pool_size=READERS)
    event.listen(
        engine.sync_engine, "connect", lambda opened, _: opened.execute("PRAGMA query_only=ON").close()
    )
    return engine


def create_writer(path: Path, lock_seconds: float) -> AsyncEngine:
    engine = _engine(path, lock_seconds, pool_size=1, pool_reset_on_return=None)
    event.listen(engine.sync_engine, "do_connect", _connect_both_ways)
    event.listen(engine.sync_engine, "reset", _roll_back_if_open)
    return engine


def begin(threaded: Connection, lock_seconds: float) -> Connection:
    """Take the write lock before the first read, or updates get lost. Returns the direct connection."""
    direct: Connection = threaded.info["direct"]
    direct.info["threaded"] = threaded
    try:
        execute(direct.info["driver"], "BEGIN IMMEDIATE")
    except OperationalError:
        threaded.exec_driver_sql(f"PRAGMA busy_timeout={lock_seconds * 1000:.0f}")
        try:
            threaded.exec_driver_sql("BEGIN IMMEDIATE")
        finally:
            if not threaded.invalidated:
                threaded.exec_driver_sql("PRAGMA busy_timeout=0")
    return direct


def driver_of(connection: Connection) -> sqlite3.Connection | None:
    """None for any but a direct connection."""
    return connection.info.get("driver")


def execute(driver: sqlite3.Connection, sql: str, rows: Sequence[Any] = ((),)) -> tuple[list[Any], int]:
    """The rows that it gives, and how many it changed. It fails as it would through SQLAlchemy."""
    try:
        # Not the buffered kind. And not `Cursor(driver)`, of which the connection would keep a note for good.
        cursor = sqlite3.Connection.cursor(driver)
        if len(rows) == 1:
            cursor.execute(sql, rows[0])
        else:
            cursor.executemany(sql, rows)
        return cursor.fetchall(), cursor.rowcount
    except sqlite3.Error as error:
        raise _ERRORS.get(type(error), DBAPIError)(sql, None, error) from error


def off_the_loop(connection: Connection) -> Connection:
    """The same transaction, through the driver's thread. Any but a direct connection is that already."""
    threaded: Connection = connection.info.get("threaded", connection)
    return threaded


def _engine(path: Path, lock_seconds: float, **options: Any) -> AsyncEngine:
    url = URL.create("sqlite+aiosqlite", database=str(path))
    arguments = {"timeout": lock_seconds, "isolation_level": None, "check_same_thread": False}
    return create_async_engine(url, connect_args=arguments, hide_parameters=True, max_overflow=0, **options)


def _connect_both_ways(_dialect: object, record: Any, _arguments: object, options: dict[str, Any]) -> None:
    class Shared(sqlite3.Connection):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options)
            for pragma in (*_WRITER_PRAGMAS, "busy_timeout=0"):
                self.execute(f"PRAGMA {pragma}").close()
            record.info["direct"] = create_engine(
                "sqlite://",
                creator=lambda: self,
                hide_parameters=True,
                poolclass=StaticPool,
                pool_reset_on_return=None,
            ).connect()
            record.info["direct"].info["driver"] = self

        def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]
            return super().cursor(_BufferedCursor)

    options["factory"] = Shared


def _roll_back_if_open(connection: Any, _record: object, state: Any) -> None:
    """As after a failed commit. The pool's own reset would make a trip to the thread every time."""
    if state.asyncio_safe and connection.driver_connection.in_transaction:
        connection.rollback()


class _BufferedCursor(sqlite3.Cursor):
    """Fetches all at once, so that a loop may write as it reads, and no unread row stops a commit."""

    def execute(self, sql: str, parameters: Any = (), /) -> Self:
        super().execute(sql, parameters)
        self._rows = iter(super().fetchall())
        return self

    def fetchone(self) -> Any:
        return next(self._rows, None)

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return list(self._rows)
