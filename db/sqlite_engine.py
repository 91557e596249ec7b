"""How the bot connects to SQLite: one durable writer, and a few readers beside it."""

from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

READERS = 3
_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    # In kB. It holds the pages that a large server's new season changes, which are then written only once.
    "cache_size=-64000",
)


def create(path: Path, lock_seconds: float, *, writes: bool) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        # `Database` begins each transaction itself. The driver would wait for the first write.
        connect_args={"timeout": lock_seconds, "isolation_level": None},
        hide_parameters=True,
        pool_size=1 if writes else READERS,
        max_overflow=0,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def set_pragmas(connection: Any, _record: object) -> None:
        with closing(connection.cursor()) as cursor:
            for pragma in _WRITER_PRAGMAS if writes else ["query_only=ON"]:
                cursor.execute(f"PRAGMA {pragma}")

    return engine
