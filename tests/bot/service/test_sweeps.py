"""A large server's season, import or deletion is done in parts, and nobody in it sees one part done."""

import asyncio

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.cli import app
from bot.runtime import serving
from bot.service import balances, members, tables
from bot.service.balances.plan import Conversion
from bot.service.house import seasons
from bot.service.privacy.retention import DeleteServer
from bot.service.work import Caller
from db import copy, imports, retention, schema, sweeps, tallies
from db.audit import Audit, audit
from db.database import Database, StorageError, wait_within
from db.imports import Imported
from db.schema import accounts
from tests.db.books import GUILD, NOW, START, Books
from tests.simulation.faults import ManualClock
from tests.support.service import new_casino

USERS = range(10**17 + 1, 10**17 + 8)
SHEET = "\n".join(["user_id,balance", *(f"{user},7" for user in (*USERS, USERS[-1] + 1))]).encode()
ADMIN = Caller(GUILD, 1, Player(USERS[0], "Ada"), cause=1)


@pytest.fixture
async def casino(any_database_url, monkeypatch):
    """Seven members on the boards. The last has 7 chips, and the others 1,001."""
    monkeypatch.setattr(sweeps, "ROWS_AT_ONCE", {sweeps.SEASON: 2, sweeps.IMPORT: 2, sweeps.PURGE: 9})
    async with Database(any_database_url) as database:
        casino, books = new_casino(database, ManualClock()), Books(database)

        def populate(work):
            for user in USERS:
                member = work.member(Player(user, "Ada"))
                books.post(
                    work.connection,
                    work.guild.house_id,
                    member.id,
                    CHIP if user < USERS[-1] else 7 * CHIP - START,
                )
                tallies.add(
                    work.connection, GUILD, NOW, [tallies.Tally(member.id, rounds=1, profit=user % 10)]
                )

        await casino.transact(GUILD, populate)
        yield casino
        await casino.close()
        assert (await database.read(audit)).problems == []


on_sqlite = pytest.mark.parametrize("any_database_url", ["sqlite"], indirect=True)


def bankrolls(connection):
    query = select(accounts.c.worth).where(accounts.c.guild_id == GUILD, accounts.c.user_id.is_not(None))
    return [worth // CHIP for worth in connection.scalars(query)]


async def new_season(casino):
    await seasons.end(casino, ADMIN, 1)


async def import_sheet(casino):
    await balances.preview(casino, ADMIN, SHEET, Conversion.parse(None, None))
    assert await balances.confirm(casino, ADMIN, ADMIN.cause) == Imported(8, 56 * CHIP, changed=7)


async def delete_server(casino):
    await casino.transact(GUILD, lambda work: retention.note_removal(work.connection, GUILD, 0))
    casino.platform.is_in = lambda guild_id: False
    await DeleteServer(GUILD).run(casino)


BEFORE = [1001] * 6 + [7]
each_kind = pytest.mark.parametrize(
    ("begin", "after"), [(new_season, [1000] * 7), (import_sheet, [7] * 8), (delete_server, [])]
)


@each_kind
async def test_its_own_server_sees_all_or_nothing_while_another_plays_on(casino, begin, after):
    seen = {"read": [], "written": [], "elsewhere": []}

    async def watch(name, look):
        serving.guild_id.set(GUILD)
        while after not in seen[name]:
            seen[name].append(await look())

    def from_outside(work):
        return sweeps.servers(work.connection) or bankrolls(work.connection)

    await asyncio.gather(
        begin(casino),
        watch("read", lambda: casino.read(bankrolls)),
        watch("written", lambda: casino.transact(GUILD, lambda work: bankrolls(work.connection))),
        watch("elsewhere", lambda: casino.transact(1, from_outside)),
    )
    between = {name: [each for each in looks if each not in (BEFORE, after)] for name, looks in seen.items()}
    assert between["read"] == between["written"] == []
    # PostgreSQL needs no parts, and lets nothing show.
    assert bool(between["elsewhere"]) == bool(casino.database.path)


@on_sqlite
@each_kind
@pytest.mark.parametrize("clicked_first", [False, True])
async def test_a_restart_between_parts_finishes_it(casino, begin, after, clicked_first, monkeypatch):
    monkeypatch.setattr(casino.tasks, "spawn", lambda action: None)
    await begin(casino)
    assert await casino.database.read(sweeps.servers) == {GUILD}
    assert (await casino.database.read(audit)).problems == []

    restarted = new_casino(casino.database, casino.clock)
    if clicked_first:
        assert await restarted.transact(GUILD, lambda work: bankrolls(work.connection)) == after
    else:
        await restarted.resume()
    await restarted.close()
    assert await casino.database.read(bankrolls) == after
    assert await casino.database.read(sweeps.servers) == set()


@on_sqlite
@each_kind
@pytest.mark.parametrize("asked_first", [False, True])
async def test_a_read_that_outlasts_the_sweep_shows_no_part(casino, begin, after, asked_first, monkeypatch):
    monkeypatch.setattr(casino.tasks, "spawn", lambda action: None)
    first_part = [] if asked_first else [await begin(casino)]

    def slow(connection):
        if not first_part:
            first_part.append(wait_within(connection, lambda: asyncio.create_task(begin(casino))))
        seen = bankrolls(connection)
        wait_within(connection, lambda: casino.sweeper.finish(GUILD))
        return seen

    serving.guild_id.set(GUILD)
    assert await casino.read(slow) == after


@on_sqlite
async def test_a_deletion_that_is_copied_between_parts_is_finished_there(casino, postgres_url, monkeypatch):
    monkeypatch.setattr(casino.tasks, "spawn", lambda action: None)
    await delete_server(casino)
    async with Database(postgres_url) as target:
        await copy.move(casino.database, target, lambda *_: None)
        moved = new_casino(target, casino.clock)
        await moved.resume()
        await moved.close()
        assert await target.read(audit) == Audit([], 0, [], part_done=[])


@on_sqlite
async def test_the_audit_names_a_server_whose_bankrolls_are_not_final(casino, any_database_url, monkeypatch):
    def run_audit():
        return CliRunner().invoke(app, ["audit", "--json"], env={"DATABASE_URL": any_database_url})

    monkeypatch.setattr(casino.tasks, "spawn", lambda action: None)
    await new_season(casino)
    between = await asyncio.to_thread(run_audit)
    assert between.exit_code == 0
    assert f"Server {GUILD} is in the middle" in between.stderr
    await casino.sweeper.finish(GUILD)
    assert (await asyncio.to_thread(run_audit)).stderr == ""


@on_sqlite
async def test_a_part_that_fails_is_tried_again_and_meanwhile_clicks_are_refused(casino, monkeypatch):
    def full_disk(*_):
        raise StorageError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(sweeps, "go_on", full_disk)
        await new_season(casino)
        with pytest.raises(StorageError):
            await members.daily(casino, ADMIN)
        await casino.tasks.drain()
    casino.clock.ring_next(casino.clock.time + 10)
    await casino.tasks.drain()
    assert await casino.database.read(bankrolls) == [1000] * 7
    periods = await casino.read(lambda connection: set(connection.scalars(select(schema.tallies.c.period))))
    assert periods == {tallies.LIFE}


@on_sqlite
async def test_a_first_part_that_is_rolled_back_leaves_the_server_open(casino):
    def undone(work):
        seasons.turn_over(work, ADMIN)
        raise StorageError("the commit failed")

    with pytest.raises(StorageError):
        await casino.transact(GUILD, undone)
    assert await casino.transact(GUILD, lambda work: bankrolls(work.connection)) == BEFORE
    assert await seasons.current(casino, GUILD) == 1


@on_sqlite
async def test_a_new_preview_drops_no_row_of_an_import_that_is_part_done(casino, monkeypatch):
    monkeypatch.setattr(casino.tasks, "spawn", lambda action: None)
    await import_sheet(casino)
    parts, sweep_on = [], casino.sweep_on
    monkeypatch.setattr(casino, "sweep_on", lambda guild_id: parts.append(guild_id) or sweep_on(guild_id))
    await balances.preview(casino, Caller(GUILD, 1, ADMIN.player, 2), SHEET, Conversion.parse("2", None))
    assert await casino.database.read(bankrolls) == [7] * 8
    # Still in parts, so that other servers play on.
    assert len(parts) == 8
    assert await casino.database.read(lambda connection: imports.is_waiting(connection, GUILD, 2))


@on_sqlite
async def test_an_open_table_is_redrawn_after_the_last_part(casino):
    last = Caller(GUILD, 1, Player(USERS[-2], "Ada"), cause=5)
    table_id = (await tables.start(casino, last)).table.id
    version = casino.open_tables[table_id]
    await import_sheet(casino)
    await casino.tasks.drain()
    assert casino.open_tables[table_id] == version + 1
