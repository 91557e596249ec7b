"""On SQLite, writes that wait together share a commit, and each is still all or nothing."""

import asyncio
import sqlite3
from contextlib import closing
from contextvars import ContextVar

import pytest
from sqlalchemy import event, text

from db.database import CommitUnknown, Database, StorageError, allow_time, wait_within
from db.shared_commits import MOST_SHARING


class Notes:
    """Writes that queue up behind one that is held open, and are then let go."""

    def __init__(self, database):
        self.database, self.commits = database, 0
        self._begun, self._go_on = asyncio.Event(), asyncio.Event()

    def stored(self):
        with closing(sqlite3.connect(self.database.path)) as other:
            return [number for (number,) in other.execute("SELECT number FROM notes ORDER BY rowid")]

    async def write(self, number, then=None, server=None, **options):
        def work(connection):
            connection.execute(text("INSERT INTO notes VALUES (:number)"), {"number": number})
            return then(connection) if then else number

        result = await self.database.write(server or number, work, **options)
        assert number in self.stored(), "it was answered before its commit"
        return result

    async def queue(self, *writes):
        def hold(connection):
            event.listen(allow_time(connection), "commit", self._count)
            self._begun.set()
            wait_within(connection, self._go_on.wait)

        self.tasks = [asyncio.create_task(self.write(1, hold))]
        await self._begun.wait()
        self.tasks += map(asyncio.create_task, writes)
        await asyncio.sleep(0)

    async def outcomes(self):
        self._go_on.set()
        return await asyncio.gather(*self.tasks, return_exceptions=True)

    def _count(self, _):
        self.commits += 1


@pytest.fixture
async def notes(tmp_path):
    async with Database(f"sqlite:///{tmp_path}/notes.db") as database:
        await database.write(1, lambda connection: connection.exec_driver_sql("CREATE TABLE notes (number)"))
        yield Notes(database)


def refuse(*_):
    raise LookupError


async def test_waiting_writes_share_a_commit_in_order_up_to_a_limit(notes):
    numbers = list(range(2, 2 * MOST_SHARING + 2))
    await notes.queue(*map(notes.write, numbers))
    assert await notes.outcomes() == [None, *numbers]
    assert (notes.stored(), notes.commits) == ([1, *numbers], 3)


async def test_one_servers_writes_never_share(notes):
    await notes.queue(notes.write(2, server=1), notes.write(3, server=1))
    assert await notes.outcomes() == [None, 2, 3]
    assert notes.commits == 3


async def test_a_write_that_fails_or_gives_up_takes_no_other_with_it(notes):
    def refuse_on_the_thread(connection):
        allow_time(connection).exec_driver_sql("DELETE FROM notes")
        refuse()

    failing = notes.write(2, refuse), notes.write(3, before=refuse), notes.write(4, refuse_on_the_thread)
    await notes.queue(*failing, notes.write(5))
    assert list(map(type, await notes.outcomes())) == [type(None), *[LookupError] * 3, int]
    assert (notes.stored(), notes.commits) == ([1, 5], 1)


async def test_a_full_disk_fails_all_that_it_undid_and_none_that_came_later(notes):
    def fill(connection):
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        connection.exec_driver_sql("INSERT INTO notes VALUES (zeroblob(99999))")

    await notes.queue(notes.write(2), notes.write(3, fill), notes.write(4))
    *failed, last = await notes.outcomes()
    assert [(type(error), "full" in str(error)) for error in failed] == [(StorageError, True)] * 3
    assert (last, notes.stored()) == (4, [4])


async def test_a_full_disk_that_undoes_one_statement_is_a_storage_error_for_that_write_alone(notes):
    def fill(connection):
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        # Of several rows, with a function that may fail, so SQLite is ready to undo just this statement.
        connection.exec_driver_sql("INSERT INTO notes SELECT zeroblob(99999 + abs(number)) FROM notes")

    await notes.queue(notes.write(2, fill), notes.write(3))
    assert list(map(type, await notes.outcomes())) == [type(None), StorageError, int]
    assert notes.stored() == [1, 3]


async def test_a_cancelled_write_leaves_no_other_waiting_or_wrongly_answered(notes):
    def cancel_the_first(connection):
        notes.tasks[0].cancel()
        wait_within(connection, asyncio.Event().wait)

    await notes.queue(notes.write(2), notes.write(3), notes.write(4, cancel_the_first), notes.write(5))
    notes.tasks[1].cancel()
    await asyncio.sleep(0)
    kinds = [asyncio.CancelledError, asyncio.CancelledError, CommitUnknown, CommitUnknown, int]
    assert list(map(type, await notes.outcomes())) == kinds
    assert notes.stored() == [5]


async def test_each_write_runs_in_its_callers_context(notes):
    caller = ContextVar("caller")

    async def write(number):
        caller.set(number)
        return await notes.write(number, lambda _: caller.get())

    await notes.queue(write(2), write(3))
    assert await notes.outcomes() == [None, 2, 3]
