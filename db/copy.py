"""Copying a whole database to an empty one, of either kind."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, delete, func, insert, select

from db import migrate, sqlite_file
from db.audit import Audit, audit
from db.database import MAINTENANCE, Database, StorageError, file_url, wait_within
from db.schema import claims, meta, metadata, tables

BATCH_ROWS = 5000

# Told how many rows have been copied, and how many there are.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Copied:
    rows: int
    open_tables: int
    books: Audit


async def move(source: Database, target: Database, progress: Progress) -> Copied:
    """For changing databases: the source must be at rest, and its books must balance."""
    if (source.path or source.url) == (target.path or target.url):
        raise StorageError("FROM and TO are the same database")
    with ExitStack() as stack:
        await migrate.require_current(source)
        for path in filter(None, (source.path, target.path)):
            stack.enter_context(sqlite_file.sole_writer(path))
        return await _copy(source, target, progress, must_balance=True)


async def back_up(source: Database, file: Path, progress: Progress) -> None:
    """Write one snapshot as a SQLite file, also while the bot runs. `file` appears only when it is whole."""
    await migrate.require_current(source)
    with _draft_of(file) as draft:
        async with Database(file_url(draft)) as target:
            await _copy(source, target, progress, must_balance=False)


@contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    if file.exists():
        raise StorageError(f"{file} already exists: choose a new name")
    try:
        with TemporaryDirectory(prefix=f"{file.name}.partial-", dir=file.parent) as folder:
            draft = Path(folder, "backup.db")
            yield draft
            draft.rename(file)
    except OSError as error:
        raise StorageError(f"cannot write {file}: {error.strerror}") from None


async def _copy(source: Database, target: Database, progress: Progress, *, must_balance: bool) -> Copied:
    def from_snapshot(reader: Connection) -> Copied:
        books = audit(reader)
        if must_balance and books.problems:
            raise StorageError(
                f"the books of FROM do not balance, so nothing was copied: {books.problems[0]}"
            )
        return wait_within(reader, partial(fill_target, reader, books))

    async def fill_target(reader: Connection, books: Audit) -> Copied:
        await migrate.prepare(target)
        return await target.write(MAINTENANCE, partial(_fill, reader, books, progress))

    return await source.read(from_snapshot, lengthy=True)


def _fill(reader: Connection, books: Audit, progress: Progress, writer: Connection) -> Copied:
    _claim_empty(writer)
    counts = _count_rows(reader)
    done, total = 0, sum(counts.values())
    for table in metadata.sorted_tables:
        rows = reader.execute(select(table).execution_options(yield_per=BATCH_ROWS))
        for batch in rows.mappings().partitions():
            writer.execute(insert(table), [dict(row) for row in batch])
            done += len(batch)
            progress(done, total)
        if writer.dialect.name == "postgresql":
            _settle_in(writer, table)
    if _count_rows(writer) != counts or audit(writer) != books:
        raise StorageError("the copy did not match the original, so none of it was kept")
    open_tables = writer.execute(select(func.count()).where(~tables.c.closed)).scalar_one()
    return Copied(total, open_tables, books)


def _claim_empty(writer: Connection) -> None:
    if writer.dialect.name == "postgresql":
        # Against a bot that is already running there.
        writer.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
    # A bot that started there, and was never played, has written only these.
    writer.execute(delete(meta))
    writer.execute(delete(claims))
    for table in metadata.sorted_tables:
        if writer.execute(select(table).limit(1)).first():
            raise StorageError("TO is not empty. It was left as it is: copy to a new database")


def _count_rows(connection: Connection) -> dict[str, int]:
    return {
        name: connection.execute(select(func.count()).select_from(table)).scalar_one()
        for name, table in metadata.tables.items()
    }


def _settle_in(writer: Connection, table: Table) -> None:
    """New rows are numbered after the copied ones, and the planner knows the table from the first query."""
    if (column := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        writer.execute(select(func.setval(sequence, func.max(column))))
    writer.exec_driver_sql(f"ANALYZE {table.name}")
