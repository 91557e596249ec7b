"""Runs transactions, and what follows a commit: memory, timers and announcements."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from blackjack.errors import Refusal
from blackjack.shoe import Chance
from blackjack.table.commands import Command, Dismiss, Expire, Resume
from blackjack.table.step import Purse
from blackjack.view import Stage
from bot.service.backlog import Backlog
from bot.service.bankrolls import Bankrolls
from bot.service.clock import Clock, Scheduler
from bot.service.errors import Busy
from bot.service.recheck import Recheck, Servers
from bot.service.work import Keeper, KeeperFactory, Showing, Work
from db import tables
from db.database import Database, StorageError
from db.tables import StoredTable

T = TypeVar("T")
RollCall = Callable[[int, Collection[int]], Awaitable[Collection[int]]]

RETRY_SECONDS = 10

log = logging.getLogger(__name__)


class Casino:
    def __init__(self, database: Database, clock: Clock, chance: Chance | None = None) -> None:
        self.database = database
        self.clock = clock
        self.chance = chance or Chance()
        self.scheduler = Scheduler(clock)
        self.backlog = Backlog(clock)
        # Whether another process may move a table on. A SQLite file has a lock against that.
        self.shared = database.path is None
        # Told of each table that changed, unless the caller is about to draw it.
        self.watchers: list[Callable[[Showing], None]] = []
        # Told of each committed transaction.
        self.followers: list[Callable[[Work], None]] = []
        # Names those of some users who have left a server.
        self.roll_call: RollCall | None = None
        # Whether a server's clicks can reach this process now.
        self.hears: Servers = lambda guild_id: True
        self.stacks: KeeperFactory | None = None
        self.recheck = Recheck(self.scheduler, clock)
        self.recheck.checks.append(self._take_up_missed)
        # The version of each that its timer was set for.
        self.open_tables: dict[int, int] = {}
        self._remembered: dict[int, StoredTable] = {}
        self._closing = False

    async def transact(self, guild_id: int, job: Callable[[Work], T], *, patient: bool = False) -> T:
        """Run `job` as one transaction. It may be rolled back, so it must touch nothing but its `Work`.

        Only a `patient` caller, such as a timer, waits however long the queue is.
        """
        if self._closing:
            raise Busy
        check_wait = self.backlog.join(patient=patient)
        # A cancelled call may commit all the same, so the transaction and its sequel always finish.
        return await asyncio.shield(self.scheduler.track(self._transact(guild_id, job, check_wait)))

    async def read(self, job: Callable[[Connection], T]) -> T:
        return await self.database.read(job)

    async def resume(self, owns: Servers) -> None:
        """Take up the stored tables of the servers that this process `owns`, with fresh timers."""
        for guild_id, table_id, _ in await self.read(tables.all_versions):
            if owns(guild_id):
                await self.tend(guild_id, table_id, Resume())

    async def tend(self, guild_id: int, table_id: int, *orders: Command) -> None:
        """Run commands that no member is waiting on. If that fails, the table is resumed later."""

        def job(work: Work) -> None:
            stored = work.table(table_id)
            if stored.table.closed:
                work.show(stored, Purse({}))
            else:
                work.run(stored, *orders)

        try:
            await self.transact(guild_id, job, patient=True)
        except Refusal:
            # The table is gone, or the bot is stopping.
            self.open_tables.pop(table_id, None)
        except StorageError as error:
            log.warning("Table %d is waiting for the database: %s", table_id, error)
            self.resume_later(guild_id, table_id, *orders)
        except Exception:
            log.exception("Table %d could not move on", table_id)
            self.resume_later(guild_id, table_id, *orders)

    def resume_later(self, guild_id: int, table_id: int, *orders: Command) -> None:
        """Players cannot move while storage is down, so they get a fresh timer when it is back."""
        orders = tuple(order for order in orders if not isinstance(order, Resume))
        job = partial(self.tend, guild_id, table_id, Resume(), *orders)
        self.scheduler.arm(table_id, self.clock.now() + RETRY_SECONDS, job)

    async def close(self) -> None:
        """Finish the transactions in hand, and take no more."""
        self._closing = True
        self.scheduler.stop()
        await self.scheduler.drain()

    async def _transact(self, guild_id: int, job: Callable[[Work], T], check_wait: Callable[[], None]) -> T:
        def attempt(connection: Connection) -> tuple[Work, T]:
            work = Work(connection, guild_id, self.clock.now(), self.chance, self._recall, self._keeper_for)
            return work, job(work)

        try:
            work, result = await self.database.write(guild_id, attempt, before=check_wait)
        except (Refusal, StorageError):
            # A refusal is how this process learns that another got there first.
            if self.shared:
                self.recheck.doubt(guild_id)
            raise
        finally:
            self.backlog.leave()
        self._follow(work)
        return result

    async def _take_up_missed(self, servers: Servers) -> None:
        for guild_id, table_id, version in await self.read(tables.all_versions):
            if servers(guild_id) and version > self.open_tables.get(table_id, 0):
                await self.tend(guild_id, table_id)

    def _recall(self, connection: Connection, table_id: int) -> StoredTable | None:
        # Out of memory until the commit: after any failure, the table is read from storage again.
        stored = self._remembered.pop(table_id, None)
        if stored and (not self.shared or tables.is_current(connection, stored)):
            return stored
        return tables.load(connection, table_id, self.chance)

    def _keeper_for(self, work: Work, stored: StoredTable, orders: tuple[Command, ...]) -> Keeper:
        if stored.tournament_id is None:
            return Bankrolls(work, stored, orders)
        assert self.stacks is not None
        return self.stacks(work, stored, orders)

    def _follow(self, work: Work) -> None:
        for table_id, stored in work.tables.items():
            if stored.table.closed:
                self._remembered.pop(table_id, None)
                self.open_tables.pop(table_id, None)
            else:
                self._remembered[table_id] = stored
        sequels = list(work.after_commit)
        for table_id, showing in work.showings.items():
            if showing.view.stage is not Stage.CLOSED:
                self.open_tables[table_id] = showing.version
            self.scheduler.arm(table_id, showing.due, partial(self._expire, showing))
            if table_id != work.answered:
                sequels += [partial(watcher, showing) for watcher in self.watchers]
        sequels += [partial(follower, work) for follower in self.followers]
        for sequel in sequels:
            try:
                sequel()
            except Exception:
                # The move is stored, so its caller must not hear that it failed.
                log.exception("A step after a commit failed")

    async def _expire(self, showing: Showing, *, cut_off: bool = False) -> None:
        if not self.hears(showing.guild_id):
            again = partial(self._expire, showing, cut_off=True)
            self.scheduler.arm(showing.table_id, self.clock.now() + RETRY_SECONDS, again)
            return
        if cut_off:
            await self.tend(showing.guild_id, showing.table_id, Resume())
            return
        view = showing.view
        gone: Collection[int] = ()
        if self.roll_call and view.stage in (Stage.BETTING, Stage.DEAL) and showing.tournament_id is None:
            # A member who has left the server gets a waiting bet back, rather than a hand they cannot play.
            gone = await self.roll_call(
                showing.guild_id, [seat.player.id for seat in view.seats if seat.wager]
            )
        orders: list[Command] = [Dismiss(user_id) for user_id in gone] or [Expire()]
        await self.tend(showing.guild_id, showing.table_id, *orders)
