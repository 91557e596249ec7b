"""One seed's run: servers, members and one or two processes on one database."""

import asyncio
import itertools
import logging
from collections import Counter, deque
from contextlib import suppress
from random import Random

from sqlalchemy import create_engine, func, select

from blackjack.errors import Refusal
from blackjack.seat import Player
from blackjack.shoe import Chance
from blackjack.view import Stage
from bot.runtime.events import after_commit, in_transaction
from bot.service.events import RoundSettled, TableChanged, TournamentTouched
from bot.service.work import Caller
from db import tables
from db.database import StorageError
from db.ledger import Grant
from db.schema import transfers
from tests.simulation import checks
from tests.simulation.faults import FaultyDatabase, ManualClock
from tests.simulation.wishes import WISHES
from tests.support.service import new_casino

DAY = 86_400


@in_transaction
def check_view(work, event: TableChanged):
    view, table = event.table.view, work.table(event.table.id).table
    checks.check_view(view, table)
    checks.check_pace(view, table, work.now)


class Process:
    """The service as one bot process holds it."""

    def __init__(self, world, database=None):
        self.database = database or FaultyDatabase(world)
        listeners = check_view, world.see_table, world.see_round, world.see_tournament
        self.casino = new_casino(self.database, world.clock, world.chance, listeners)

    async def start(self):
        await self.casino.resume()
        return self

    async def stop(self):
        await self.casino.close()
        await self.database.close()


class Errors(logging.Handler):
    """The service logs what goes wrong in a timer or after a commit, a failed check included."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)


class World:
    def __init__(self, url, seed, trace=None):
        self.url, self.seed, self.trace = url, seed, trace or (lambda line: None)
        self.random, self.chance, self.clock = Random(seed), Chance(Random(f"cards {seed}")), ManualClock()
        self.guilds = range(1, self.random.randint(1, 2) + 1)
        self.members, self.channels = self.random.choice((3, 9, 24)), self.random.randint(1, 3)
        # Two processes, as while an old one and its successor overlap.
        self.overlap = self.random.random() < 0.3
        self.processes = []
        # What members can see and click: each open table's last few drawings, and the sign-ups.
        self.tables, self.tournaments = {}, {}
        self.counts = Counter()
        self._causes = itertools.count(10**6)
        self._errors = Errors()
        self._checked = None
        # Without the driver's thread, the audit after each step is several times cheaper.
        self._inspector = create_engine(url) if url.startswith("sqlite") else None
        self._shown_closed = []

    def player(self):
        number = self.random.randint(1, self.members)
        return Player(number, f"Member {number}")

    def caller(self, guild_id=None, player=None):
        guild_id = guild_id or self.random.choice(self.guilds)
        channel_id = guild_id * 100 + self.random.randrange(self.channels)
        return Caller(guild_id, channel_id, player or self.player(), next(self._causes))

    @after_commit
    def see_round(self, event: RoundSettled):
        self.counts["rounds"] += 1

    @after_commit
    def see_table(self, event: TableChanged):
        table = event.table
        self.tables.setdefault(table.id, deque(maxlen=4)).append(table)
        if table.view.stage is Stage.CLOSED:
            del self.tables[table.id]
            self._shown_closed.append(table)
        self.counts["member-dealt views"] += table.view.bank is not None
        self.counts["views with an early move"] += any(seat.ready for seat in table.view.seats)
        self.counts["views with a tell"] += table.view.tell is not None
        self.counts["views in beats"] += table.view.result_at > self.clock.time
        self.counts["tournament views"] += table.tournament_id is not None

    @after_commit
    def see_tournament(self, event: TournamentTouched):
        stored = event.stored
        if not stored.tournament.ending:
            self.tournaments[stored.id] = stored.guild_id
        elif self.tournaments.pop(stored.id, None):
            self.counts["tournaments paid"] += bool(stored.tournament.prizes)

    async def run(self, steps):
        logging.getLogger().addHandler(self._errors)
        step = 0
        try:
            for _ in range(1 + self.overlap):
                self.processes.append(await Process(self).start())
            for step in range(1, steps + 1):
                self.trace(f"step {step}")
                await self._step()
                await self._check()
            await self._finish()
        except Exception as error:
            options = f"--first {self.seed} --seeds 1 --steps {steps} --trace"
            error.add_note(f"At step {step}. Replay it with: python -m tests.simulation {options}")
            raise
        finally:
            logging.getLogger().removeHandler(self._errors)
            for process in self.processes:
                await process.stop()
            if self._inspector:
                self._inspector.dispose()
        self.counts["steps"] += steps
        return self.counts

    async def _step(self):
        random = self.random
        process, roll = random.choice(self.processes), random.random()
        if random.random() < 0.03:
            self.counts["failed commits"] += 1
            # Only a connection can be lost, so SQLite always knows whether it committed.
            lost = process.database.shared and random.random() < 0.4
            process.database.faults.append("unknown" if lost else "rollback")
        if roll < 0.005:
            await self._restart(process)
        elif roll < 0.07:
            await self._pass_time(random.choice((1, 3, 6, 6, 21, 21, 31, 31, 125)))
        elif roll < 0.10:
            # Several at one instant, against a timer if one is near.
            wishes = [self._wish() for _ in range(4)]
            wishes = [wish for wish in wishes if wish.guild_id == wishes[0].guild_id]
            if len(self.processes) == len(self.guilds) == 1:
                self.clock.ring_next(self.clock.time + 30)
            await asyncio.gather(*(self._ask(process, wish) for wish in wishes))
        else:
            wish = self._wish()
            done = await self._ask(process, wish)
            if roll < 0.15 and wish.once:
                await self._settle()
                again = await self._ask(random.choice(self.processes), wish)
                assert not (done and again), f"a redelivered interaction counted twice: {wish.name}"
        await self._settle()
        while self._shown_closed and process in self.processes:
            await self._forget(process, self._shown_closed.pop())

    async def _forget(self, process, table):
        with suppress(StorageError):
            await process.casino.transact(
                table.guild_id, lambda work: tables.forget(work.connection, table.id)
            )

    def _wish(self):
        return self.random.choices(list(WISHES), list(WISHES.values()))[0](self)

    async def _ask(self, process, wish):
        try:
            await wish.call(process)
        except (Refusal, StorageError) as error:
            self.trace(f"  {wish.name}: {error!r}")
            self.counts["refused"] += 1
            return False
        self.trace(f"  {wish.name}")
        self.counts["done"] += 1
        self.counts["top-ups"] += wish.name == "top up"
        self.counts["gifts"] += wish.name.startswith("gift")
        return True

    async def _restart(self, process):
        self.trace("  restart")
        self.counts["restarts"] += 1
        await process.stop()
        self.clock.time += self.random.choice((0, 5, 600, DAY)) if len(self.processes) == 1 else 0
        # Its connections are closed. Only its compiled SQL carries over, which is slow to make again.
        process.database.faults.clear()
        self.processes[self.processes.index(process)] = await Process(self, process.database).start()

    async def _pass_time(self, seconds):
        self.trace(f"  {seconds} s pass")
        until = self.clock.time + seconds
        while self.clock.ring_next(until):
            await self._settle()
        self.clock.time = until

    async def _settle(self):
        for process in self.processes:
            await process.casino.tasks.drain()
        for record in self._errors.records:
            raise AssertionError(record.getMessage()) from (record.exc_info and record.exc_info[1])

    async def _check(self):
        state = [(process, process.database.commits) for process in self.processes]
        # Only a commit can have changed the books.
        if state != self._checked:
            self._checked = state
            await self._inspect(checks.check_books)

    async def _inspect(self, check):
        if self._inspector is None:
            await self.processes[0].casino.read(check)
        else:
            with self._inspector.connect() as connection:
                check(connection)

    async def _finish(self):
        """Everyone walks away, and the timers alone must close every table."""
        await self._pass_time(DAY)
        await self._check()
        await self._inspect(checks.check_the_end)
        await self._inspect(self._count_grants)

    def _count_grants(self, connection):
        for reason, name in ((Grant.MISSION, "rewards paid"), (Grant.PURCHASE, "looks bought")):
            self.counts[name] = connection.scalar(select(func.count()).where(transfers.c.reason == reason))
