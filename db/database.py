"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import URL, Connection, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine

from db import postgres_engine, sqlite_engine
from db.errors import CommitUnknown, StorageError, as_storage_error

T = TypeVar("T")

# How long to wait for another process's lock. A member is waiting too.
LOCK_SECONDS = 2
# No server has this id. Its lock is for work on the whole database, which takes as long as it needs.
MAINTENANCE = 0
_BACKENDS = {"sqlite": "sqlite", "postgresql": "postgresql", "postgres": "postgresql"}


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
        url = url.set(drivername=_BACKENDS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise StorageError("write it as sqlite:///holecard.db or postgresql://user@host/name") from None
    if url.drivername == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise StorageError("name a file, as in sqlite:///holecard.db")
    elif not 0 < (url.port or 1) < 2**16:
        raise StorageError("the port must be from 1 to 65535")
    elif "@" in f"{url.host}{url.database}":
        # The rest of the password would be taken for the host, and shown in errors.
        raise StorageError("write an @ in the password as %40")
    elif (schema := url.query.get("schema", "public")) != "public":
        raise StorageError(f"schema={schema} is not supported: remove it, or give the bot its own database")
    return url


def file_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def upsert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that takes `on_conflict_do_update`."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def wait_within(connection: Connection, action: Callable[[], Awaitable[T]]) -> T:
    """Await something while a transaction stays open. Only for maintenance, where no member waits."""
    adapted: Any = connection.connection.dbapi_connection
    result: T = adapted.run_async(lambda _: action())
    return result


class Database:
    """Runs plain functions of a `Connection`, each of them all or nothing.

    A server's writes happen one at a time, across processes too. So a function may read a balance
    and act on it, and no two transactions can deadlock. Parameters hold live secrets and hole cards,
    so no error quotes them.
    """

    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        # The SQLite file; None on PostgreSQL, which other processes may be writing to as well.
        self.path: Path | None = None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._claim_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._file_lock = asyncio.Lock()
        if self.url.drivername == "sqlite":
            _require_recent_sqlite()
            try:
                self.path = Path(str(self.url.database)).expanduser().resolve()
            except RuntimeError:
                raise StorageError(f"cannot find {self.url.database}: write its whole path") from None
            self._writer = sqlite_engine.create(self.path, LOCK_SECONDS, writes=True)
            self._reader = sqlite_engine.create(self.path, LOCK_SECONDS, writes=False)
            return
        try:
            self._writer = postgres_engine.create(self.url)
        except ModuleNotFoundError:
            raise StorageError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
        self._reader = self._writer.execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )
        self._autocommit = self._writer.execution_options(isolation_level="AUTOCOMMIT")

    @property
    def shared(self) -> bool:
        """Whether other processes may be writing too. A SQLite file has a lock against that."""
        return self.path is None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def write(
        self, guild_id: int, work: Callable[[Connection], T], *, before: Callable[[], None] | None = None
    ) -> T:
        """Do not cancel this: it may commit all the same. `before` can raise to give up its turn."""

        def transaction(connection: Connection) -> T:
            if before:
                before()
            if self.path:
                # The write lock comes before the first read, or updates get lost.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                postgres_engine.lock(connection, guild_id, None if guild_id == MAINTENANCE else LOCK_SECONDS)
            result = work(connection)
            _commit(connection)
            return result

        # A server's lock comes first, so that servers take turns at SQLite's one writer.
        server_lock = self._locks.setdefault(guild_id, asyncio.Lock())
        async with server_lock, self._file_lock if self.path else nullcontext():
            return await self._run(self._writer, transaction)

    async def read(self, work: Callable[[Connection], T], *, lengthy: bool = False) -> T:
        """Read from one consistent snapshot, without holding up the writers."""

        def transaction(connection: Connection) -> T:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            elif lengthy:
                postgres_engine.lift_time_limit(connection)
            return work(connection)

        return await self._run(self._reader, transaction)

    async def claim(self, guild_id: int, interaction_id: int) -> bool:
        """Whether this process is the first to ask. Two that overlap on a shard both get each interaction."""
        if self.path:
            return True
        # In turn, so that a server's clicks reach its books in the order that they arrived.
        async with self._claim_locks.setdefault(guild_id, asyncio.Lock()):
            return await self._run(self._autocommit, partial(postgres_engine.claim, interaction_id))

    async def ping(self) -> None:
        await self.read(lambda connection: connection.exec_driver_sql("SELECT 1 FROM meta LIMIT 1").all())

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    async def _run(self, engine: AsyncEngine, transaction: Callable[[Connection], T]) -> T:
        def run_and_close(connection: Connection) -> T:
            with connection:
                return transaction(connection)

        # `async with` would close it in a new task, while the next writer waits.
        with as_storage_error():
            connection = await engine.connect()
            return await connection.run_sync(run_and_close)


def _require_recent_sqlite() -> None:
    # The first to have RETURNING.
    if sqlite3.sqlite_version_info < (3, 35):
        raise StorageError(
            f"Holecard needs SQLite 3.35 or newer, and this Python has {sqlite3.sqlite_version}: "
            "use a newer Python or system, the Docker image, or PostgreSQL"
        )


def _commit(connection: Connection) -> None:
    try:
        connection.commit()
    except (DBAPIError, OSError) as error:
        lost = connection.invalidated or isinstance(error, OSError)
        # Without this, the pool would take the connection back with the transaction still open.
        connection.rollback()
        if lost:
            raise CommitUnknown(
                "the connection was lost during a commit, which may have gone through"
            ) from None
        raise
