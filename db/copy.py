"""Copying a whole database to an empty one, of either kind."""

from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, delete, func, insert, select

from db import migrate, sqlite_file
from db.audit import Audit, audit
from db.database import MAINTENANCE, Database, file_url, wait_within
from db.errors import StorageError
from db.schema import claims, meta, tables

BATCH_ROWS = 5000
_MISMATCH = "the copy did not match the original, so none of it was kept"

# Told how many rows have been copied, and how many there are.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Copied:
    rows: int
    open_tables: int
    books: Audit


async def read_books(database: Database) -> Audit:
    """Audit a database of this or an earlier release, and change nothing in it."""
    revision = await migrate.require_revision(database)
    async with _up_to_date(database, revision, lambda *_: None) as current:
        if current.path:
            # An ordinary connection would fold in the WAL on closing.
            return sqlite_file.inspect(current.path, audit)
        return await current.read(audit, lengthy=True)


async def move(source: Database, target: Database, progress: Progress) -> Copied:
    """For changing databases: no bot may be using the source, and its books must balance."""
    if (source.path or source.url) == (target.path or target.url):
        raise StorageError("FROM and TO are the same database")

    def from_snapshot(reader: Connection) -> Copied:
        books = audit(reader)
        if problem := next(iter(books.problems), None):
            raise StorageError(f"the books of FROM do not balance, so nothing was copied: {problem}")
        wait_within(reader, partial(migrate.prepare, target))
        return wait_within(reader, lambda: target.write(MAINTENANCE, partial(fill_and_audit, reader, books)))

    def fill_and_audit(reader: Connection, books: Audit, writer: Connection) -> Copied:
        rows = _fill(schema, reader, progress, writer)
        if audit(writer) != books:
            raise StorageError(_MISMATCH)
        return Copied(rows, writer.execute(select(func.count()).where(~tables.c.closed)).scalar_one(), books)

    schema = migrate.tables_at("head")
    revision = await migrate.require_revision(source)
    with ExitStack() as stack:
        for path in filter(None, (source.path, target.path)):
            stack.enter_context(sqlite_file.sole_writer(path))
        async with _up_to_date(source, revision, progress) as current:
            return await current.read(from_snapshot, lengthy=True)


async def back_up(source: Database, file: Path, progress: Progress) -> None:
    """Write one snapshot as a SQLite file, also while the bot runs. `file` appears only when it is whole.

    It keeps the source's revision, so that the release which wrote it can restore it.
    """
    if source.path:
        sqlite_file.backup(source.path, file)
        return
    revision = await migrate.require_revision(source)
    fill = partial(_fill, migrate.tables_at(revision))
    with sqlite_file.draft_of(file) as draft:
        async with Database(file_url(draft)) as target:

            def from_snapshot(reader: Connection) -> int:
                return wait_within(reader, lambda: target.write(MAINTENANCE, partial(fill, reader, progress)))

            await migrate.upgrade(target, revision)
            await source.read(from_snapshot, lengthy=True)


@asynccontextmanager
async def _up_to_date(database: Database, revision: str, progress: Progress) -> AsyncIterator[Database]:
    """The database itself or, if an earlier release wrote it, a temporary copy that has been migrated."""
    if revision == migrate.newest_revision():
        yield database
        return
    with TemporaryDirectory(prefix="holecard-") as folder:
        file = Path(folder, "migrated.db")
        await back_up(database, file, progress)
        async with Database(file_url(file)) as copy:
            await migrate.upgrade(copy)
            yield copy


def _fill(schema: list[Table], reader: Connection, progress: Progress, writer: Connection) -> int:
    _claim_empty(schema, writer)
    counts = _count_rows(schema, reader)
    done, total = 0, sum(counts)
    for table in schema:
        rows = reader.execute(select(table).execution_options(yield_per=BATCH_ROWS))
        for batch in rows.mappings().partitions():
            writer.execute(insert(table), [dict(row) for row in batch])
            done += len(batch)
            progress(done, total)
        if writer.dialect.name == "postgresql":
            _reset_sequence_and_analyse(writer, table)
    if _count_rows(schema, writer) != counts:
        raise StorageError(_MISMATCH)
    return total


def _claim_empty(schema: list[Table], writer: Connection) -> None:
    if writer.dialect.name == "postgresql":
        # In case a bot is already running there.
        writer.exec_driver_sql(f"LOCK TABLE {', '.join(table.name for table in schema)} IN EXCLUSIVE MODE")
    for table in schema:
        # A bot that started there, and was never played, has written only these.
        if table.name in (meta.name, claims.name):
            writer.execute(delete(table))
        elif writer.execute(select(table).limit(1)).first():
            raise StorageError("TO is not empty. It was left as it is: copy to a new database")


def _count_rows(schema: list[Table], connection: Connection) -> list[int]:
    return [connection.execute(select(func.count()).select_from(table)).scalar_one() for table in schema]


def _reset_sequence_and_analyse(writer: Connection, table: Table) -> None:
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        writer.execute(select(func.setval(sequence, func.max(column))))
    writer.exec_driver_sql(f"ANALYZE {table.name}")
