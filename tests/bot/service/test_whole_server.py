"""A season or an import is all or nothing. A server's deletion goes in batches."""

import asyncio

import pytest
from sqlalchemy import select

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.service import members
from bot.service.house import seasons
from bot.service.privacy import retention as deletion
from bot.service.work import Caller
from db import purge, retention, tallies
from db.audit import audit
from db.database import Database
from db.errors import StorageError
from db.guilds import ServerBeingDeleted
from db.schema import accounts
from tests.db.books import GUILD, Books
from tests.support.service import new_casino
from tests.system.simulation.faults import ManualClock

USERS = range(10**17 + 1, 10**17 + 8)
ADMIN = Caller(GUILD, 1, Player(USERS[0], "Ada"), cause=1)
BEFORE = [1001] * 7


@pytest.fixture
async def casino(any_database_url):
    async with Database(any_database_url) as database:
        casino, books = new_casino(database, ManualClock()), Books(database)

        def populate(work):
            for user in USERS:
                member = work.member(Player(user, "Ada"))
                books.post(work.connection, work.guild.house_id, member.id, CHIP)
                tallies.add(
                    work.connection, GUILD, work.today, [tallies.Tally(member.id, rounds=1, profit=1)]
                )

        await casino.transact(GUILD, populate)
        yield casino
        await casino.close()
        assert (await database.read(audit)).problems == []


def bankrolls(connection):
    query = select(accounts.c.worth).where(accounts.c.guild_id == GUILD, accounts.c.user_id.is_not(None))
    return [worth // CHIP for worth in connection.scalars(query)]


async def test_nobody_sees_a_season_half_ended(casino):
    seen = []

    async def watch():
        while [1000] * 7 not in seen:
            seen.append(await casino.read(bankrolls))

    await asyncio.gather(watch(), seasons.end(casino, ADMIN, 1))
    assert {*map(tuple, seen)} <= {(1001,) * 7, (1000,) * 7}


async def test_a_season_that_is_rolled_back_changes_nothing(casino):
    def undone(work):
        seasons.turn_over(work, ADMIN)
        raise StorageError("the commit failed")

    with pytest.raises(StorageError):
        await casino.transact(GUILD, undone)
    assert await casino.read(bankrolls) == BEFORE
    assert await seasons.current(casino, GUILD) == 1


async def test_another_server_plays_between_the_batches_of_a_deletion(casino, monkeypatch):
    monkeypatch.setattr(deletion, "ROWS_AT_ONCE", 3)
    await casino.transact(GUILD, lambda work: retention.note_removal(work.connection, GUILD, 0))
    casino.platform.is_in = lambda guild_id: False
    deleting, seen = asyncio.create_task(deletion.DeleteServer(GUILD).run(casino)), []
    while not deleting.done():
        seen.append(await casino.transact(1, lambda work: purge.under_way(work.connection)))
    assert {GUILD} in seen
    assert await casino.read(bankrolls) == []


async def test_a_deletion_that_was_cut_off_is_finished_even_if_the_bot_is_back(casino):
    def first_batch(work):
        purge.begin(work.connection, GUILD)
        assert not purge.delete_batch(work.connection, GUILD, 3)

    await casino.transact(GUILD, first_batch)
    assert (await casino.read(audit)).problems == []
    with pytest.raises(ServerBeingDeleted):
        await members.daily(casino, ADMIN)
    await casino.resume()
    assert await casino.read(bankrolls) == []
    assert (await members.daily(casino, ADMIN)).balance == 1200 * CHIP
