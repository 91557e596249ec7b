"""Creating the schema and bringing it up to date."""

import logging
import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, NullPool, Table, create_engine, inspect

from db import sqlite_file
from db.database import MAINTENANCE, Database
from db.errors import StorageError

MIGRATIONS = Path(__file__).with_name("migrations")
# A table that every release has.
_LEDGER = "transfers"

log = logging.getLogger(__name__)


class Description(NamedTuple):
    version: str
    # None before the first start.
    revision: str | None
    newest: str | None


async def prepare(database: Database) -> None:
    """Refuse a damaged or newer database untouched; back up and migrate an older one."""
    if database.path and database.path.exists():
        sqlite_file.check(database.path)
    elif database.path and database.path.parent.is_dir():
        # The file holds live shoes' secrets.
        database.path.touch(mode=0o600)
    revision = await _read_revision(database)
    if revision == newest_revision():
        return
    if revision and database.path:
        copy = database.path.with_name(f"{database.path.name}.{revision}-{int(time.time())}.backup")
        sqlite_file.backup(database.path, copy)
        log.info("Backed up to %s before migrating", copy)
    elif revision:
        log.warning(
            "Migrating PostgreSQL in one transaction, which undoes itself if it fails. No backup is taken, "
            "because it may not fit on this machine: run `holecard backup` before an upgrade"
        )
    # Alembic reads the revision again under the lock, so processes that start together migrate once.
    await upgrade(database)


async def upgrade(database: Database, revision: str = "head") -> None:
    """With no check and no backup."""
    await database.write(MAINTENANCE, partial(_upgrade, revision))


def newest_revision() -> str | None:
    return ScriptDirectory(MIGRATIONS).get_current_head()


async def require_revision(database: Database) -> str:
    """For the commands that only read: it must be there, whole, and of this or an earlier release."""
    if database.path:
        sqlite_file.check(database.path, every_page=True)
    if revision := await _read_revision(database):
        return revision
    raise StorageError("the database is empty: check its name, or start `holecard run` once")


async def require_current(database: Database) -> None:
    if await require_revision(database) != newest_revision():
        raise StorageError("the database is from an older release: start `holecard run` once")


def tables_at(revision: str) -> list[Table]:
    """Each after those that it refers to. A PostgreSQL database may hold another program's tables too."""
    schema = MetaData()
    with create_engine("sqlite://", poolclass=NullPool).begin() as connection:
        _upgrade(revision, connection)
        schema.reflect(connection)
    return [table for table in schema.sorted_tables if table.name != "alembic_version"]


async def describe(database: Database) -> Description:
    """It refuses what `prepare` would, and changes nothing."""
    newest = newest_revision()
    if database.path:
        version = f"SQLite {sqlite3.sqlite_version}"
        if not database.path.exists():
            return Description(version, None, newest)
        sqlite_file.check(database.path)
    else:
        numbers = await database.read(lambda connection: connection.dialect.server_version_info or ())
        version = f"PostgreSQL {'.'.join(map(str, numbers))}"
    return Description(version, await _read_revision(database), newest)


def _upgrade(revision: str, connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


async def _read_revision(database: Database) -> str | None:
    return sqlite_file.inspect(database.path, _revision) if database.path else await database.read(_revision)


def _revision(connection: Connection) -> str | None:
    revision = next(iter(MigrationContext.configure(connection).get_current_heads()), None)
    known = {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}
    names = inspect(connection).get_table_names()
    # Other programs use Alembic too. On PostgreSQL, one that does not may share the database.
    if (_LEDGER not in names) if revision else (names and connection.dialect.name == "sqlite"):
        raise StorageError("the database belongs to another program. It was left as it is")
    if revision is not None and revision not in known:
        raise StorageError("the database is from a newer release. It was left as it is: upgrade Holecard")
    return revision
