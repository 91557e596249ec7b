"""The SQLite file as a file: one bot at a time, damage checks and backups."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from db.errors import StorageError

T = TypeVar("T")

# Reading every page of a larger file would hold up each start. `holecard audit` reads them all.
FULL_CHECK_BYTES = 64 * 2**20
# Servers, accounts, and every game that holds chips.
_VITAL_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND (name IN ('guilds', 'accounts') OR sql LIKE '%escrow_id%')"""


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Hold the file for this process. The system lets go of the lock however the process ends."""
    if not path.parent.is_dir():
        raise StorageError(f"the folder {path.parent} does not exist")
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError(f"another Holecard process is already using {path}") from None
    except OSError as error:
        raise StorageError(f"cannot write beside {path}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


def check(path: Path, *, every_page: bool = False) -> None:
    """Raise if the file is damaged. It is only read."""
    with _reading(path) as connection:
        pragmas = ["quick_check(1)"]
        if not every_page and path.stat().st_size > FULL_CHECK_BYTES:
            pragmas = [f"quick_check({table})" for (table,) in connection.execute(_VITAL_TABLES)]
        for pragma in pragmas:
            if connection.execute(f"PRAGMA {pragma}").fetchone() != ("ok",):
                raise StorageError(_damaged(path))


def inspect(path: Path, look: Callable[[Connection], T]) -> T:
    """Read one snapshot, and change no byte: closing an ordinary connection would fold in the WAL."""
    with _reading(path) as connection:
        engine = create_engine("sqlite://", creator=lambda: connection, poolclass=NullPool)
        try:
            with engine.connect() as wrapped:
                wrapped.exec_driver_sql("BEGIN")
                return look(wrapped)
        except DBAPIError as error:
            raise error.orig or error from None


def backup(path: Path, target: Path) -> None:
    """Write a consistent copy, also while the bot runs."""
    with _reading(path) as source, draft_of(target) as draft, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StorageError(_damaged(path))


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty file to fill, so that `target` appears only when it is whole."""
    if target.exists():
        raise StorageError(f"{target} already exists: choose a new name")
    draft = target.with_name(f"{target.name}.partial")
    try:
        # Some may be left from a backup that was killed.
        _remove(draft)
        # A backup holds live shoes' secrets.
        draft.touch(mode=0o600)
        yield draft
        draft.rename(target)
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"cannot write {target}: {getattr(error, 'strerror', error)}") from None
    finally:
        _remove(draft)


def _remove(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"there is no database at {path}")
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise StorageError(f"cannot read {path}: {error}") from None
    except sqlite3.DatabaseError:
        raise StorageError(_damaged(path)) from None


def _damaged(path: Path) -> str:
    return f"{path} is damaged or is not a database. It was left as it is: restore a backup"
