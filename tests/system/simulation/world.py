"""One seed's run: servers, members and one or two processes on one database."""

import asyncio
import itertools
import logging
from collections import Counter, deque
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from random import Random
from unittest.mock import patch

from blackjack.errors import Refusal
from blackjack.seat import Player
from blackjack.shoe import Chance, committed_order
from blackjack.view import Stage
from bot.runtime.events import Events, after_commit, in_transaction
from bot.runtime.jobs import ALL_SERVERS
from bot.service.casino import Casino
from bot.service.events import RoundSettled, TableChanged
from bot.service.privacy import folding
from bot.service.privacy.retention import DailyCleanUp
from bot.service.work import Caller
from cogs.missions import rules as missions
from cogs.tournament.events import TournamentTouched
from db import retention, tables
from db.errors import StorageError
from db.personal import books_of, is_personal
from tests.system.simulation import checks
from tests.system.simulation.accountant import Accountant
from tests.system.simulation.faults import FaultyDatabase, ManualClock
from tests.system.simulation.in_place import no_threads
from tests.system.simulation.roles import SOON, Discord
from tests.system.simulation.sharing import check_share
from tests.system.simulation.wishes import WISHES

DAY = 86_400
# A day, a week and a month all begin here, and each seed starts a little before.
NEW_MONTH = datetime(2027, 2, 1, tzinfo=UTC).timestamp()
# In place of the real one, which takes more play than a seed has.
WEEKLY_GOAL = 4
# A balance that has parted from the ledger stays so. All else is checked at every transaction.
AUDIT_EVERY = 25
_FIRST_USER = 10**17


@in_transaction
def check_view(work, event: TableChanged):
    view, table = event.table.view, work.table(event.table.id).table
    checks.check_view(view, table)
    checks.check_pace(view, table, work.now)


class RememberedShuffles(Chance):
    """A table is read again after each refusal, and its shuffle is the dearest part of that."""

    order = staticmethod(lru_cache(maxsize=256)(committed_order))


class Process:
    """The service as one bot process holds it."""

    def __init__(self, world, database=None):
        self.database = database or FaultyDatabase(world.url)
        self.database.overlap, self.database.faults = world.overlap, []
        listeners = check_view, check_share, world.see_table, world.see_round, world.see_tournament
        with patch("bot.service.casino.Events", world.shuffled_events):
            self.casino = Casino(self.database, world.clock, world.discord, world.chance, listeners)
        self.casino._transact = partial(self._transact, world, self.casino._transact)

    async def start(self):
        await self.casino.resume()
        return self

    async def stop(self):
        await self.casino.close()
        await self.database.close()

    async def _transact(self, world, transact, guild_id, job, *more):
        def reviewed(work):
            accountant = world.accountant(guild_id)
            newest, result = accountant.begin(work), job(work)
            if not self.database.will_roll_back():
                accountant.review(work, newest)
                world.discord.review(work, answer_lost=self.database.will_lose_answer())
            return result

        return await transact(guild_id, reviewed, *more)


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
        self.random, self.chance = Random(seed), RememberedShuffles(Random(f"cards {seed}"))
        self.clock = ManualClock(NEW_MONTH - self.random.choice((600, 7200, DAY, 3 * DAY)))
        self.guilds = range(1, self.random.randint(1, 2) + 1)
        self.members, self.channels = self.random.choice((3, 9, 24)), self.random.randint(1, 3)
        # Two processes, as while an old one and its successor overlap.
        self.overlap = self.random.random() < 0.3
        self.processes, self.discord = [], Discord(self)
        # What members can see and click: each open table's last few drawings, and the sign-ups.
        self.tables, self.tournaments, self.duels = {}, {}, {}
        # The id of each server's latest preview of an import.
        self.previews = {}
        self.counts, self._accountants = Counter(), {}
        self._causes = itertools.count(10**6)
        self._errors = Errors()
        self._shown_closed = []

    def shuffled_events(self, subscribers, tasks):
        """Each seed has its own order of subscribers, because that must decide nothing."""
        subscribers = list(subscribers)
        Random(f"subscribers {self.seed}").shuffle(subscribers)
        return Events(subscribers, tasks)

    def player(self, user_id=None):
        number = user_id - _FIRST_USER if user_id else self.random.randint(1, self.members)
        return Player(_FIRST_USER + number, f"Member {number}")

    def user_named(self, name):
        return _FIRST_USER + int(name.removeprefix("Member "))

    def fail_a_commit(self, process):
        self.counts["failed commits"] += 1
        # Only a connection can be lost, so SQLite always knows whether it committed.
        lost = process.database.shared and self.random.random() < 0.4
        process.database.faults.append("unknown" if lost else "rollback")

    def caller(self, guild_id=None, player=None):
        guild_id = guild_id or self.random.choice(self.guilds)
        if is_personal(guild_id):
            player = self.player(-guild_id)
        channel_id = abs(guild_id) % 1000 * 100 + self.random.randrange(self.channels)
        return Caller(guild_id, channel_id, player or self.player(), next(self._causes))

    def caller_anywhere(self):
        """Now and then, one of two members with their personal bankroll."""
        personal = self.random.random() < 0.1
        return self.caller(books_of(_FIRST_USER + self.random.randint(1, 2)) if personal else None)

    def accountant(self, guild_id):
        if guild_id not in self._accountants:
            self._accountants[guild_id] = Accountant(guild_id, self.counts)
        return self._accountants[guild_id]

    @after_commit
    def see_round(self, event: RoundSettled):
        self.counts["rounds"] += 1
        self.counts["personal rounds"] += is_personal(event.table.guild_id)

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
        if stored.tournament.heads_up:
            self.duels[stored.id] = stored
            if stored.tournament.ending:
                del self.duels[stored.id]
        elif not stored.tournament.ending:
            self.tournaments[stored.id] = stored.guild_id
        elif self.tournaments.pop(stored.id, None):
            self.counts["tournaments paid"] += bool(stored.tournament.prizes)

    async def run(self, steps, databases=()):
        """It opens its own databases, unless it is lent two."""
        with patch.object(missions, "GOAL", WEEKLY_GOAL), no_threads():
            return await self._run(steps, databases)

    async def _run(self, steps, databases):
        logging.getLogger().addHandler(self._errors)
        step = 0
        try:
            for database in (databases or (None, None))[: 1 + self.overlap]:
                self.processes.append(await self._start(database))
            for step in range(1, steps + 1):
                self.trace(f"step {step}")
                self.counts["steps"] += 1
                await self._step()
                if step % AUDIT_EVERY == 0:
                    await self._inspect(checks.check_books)
                    await self._inspect(self.discord.check)
            await self._finish()
        except Exception as error:
            options = f"--first {self.seed} --seeds 1 --steps {steps} --trace"
            options += "" if self.url.startswith("sqlite") else " --postgres"
            error.add_note(f"At step {step}. Replay it with: python -m tests.system.simulation {options}")
            raise
        finally:
            logging.getLogger().removeHandler(self._errors)
            for process in self.processes:
                await (process.casino.close() if databases else process.stop())
        return self.counts

    async def _step(self):
        random = self.random
        process, roll = random.choice(self.processes), random.random()
        if random.random() < 0.03:
            self.fail_a_commit(process)
        if roll < 0.005:
            await self._restart(process)
        elif roll < 0.009:
            await self._fold(process, random.choice(self.guilds), random.choice((0, 60, 600, DAY)))
        elif roll < 0.011:
            for _ in range(6):
                await self._pass_time(600)
                await self._inspect(self.discord.check)
        elif roll < 0.07:
            await self._pass_time(random.choice((1, 3, 6, 6, 21, 21, 31, 31, 125)))
        elif roll < 0.10:
            # Several at one instant, against a timer if one is near.
            wishes = [self._wish() for _ in range(4)]
            # On SQLite those of different servers share a commit. On PostgreSQL they would race.
            together = [wish.guild_id for wish in (wishes if process.database.path else wishes[:1])]
            wishes = [wish for wish in wishes if wish.guild_id in together and not wish.alone]
            if len(self.processes) == 1 and (process.database.path or len(self.guilds) == 1):
                self.clock.ring_next(self.clock.time + 30)
            await asyncio.gather(*(self._ask(process, wish) for wish in wishes))
        else:
            wish = self._wish()
            lines = self.accountant(wish.guild_id).lines
            done = await self._ask(process, wish)
            assert not wish.free or lines == self.accountant(wish.guild_id).lines, f"{wish.name} moved chips"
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
        return True

    async def _start(self, database):
        process = await Process(self, database).start()
        await process.casino.jobs.run(DailyCleanUp(ALL_SERVERS))
        return process

    async def _restart(self, process):
        self.trace("  restart")
        self.counts["restarts"] += 1
        await process.casino.close()
        self.clock.time += self.random.choice((0, 5, 600, DAY)) if len(self.processes) == 1 else 0
        for guild_id in self.guilds:
            self.discord.allow(guild_id, SOON)
        # Only its connections carry over, because their compiled SQL is slow to make again.
        self.processes[self.processes.index(process)] = await self._start(process.database)
        if self.random.random() < 0.3:
            # Nobody does anything, so only what was stored can put the roles right.
            await self._settle()
            await self._pass_time(SOON + 90)
            await self._inspect(self.discord.check)

    async def _fold(self, process, guild_id, age):
        """Far sooner than an operator may, so that it meets open tables and tournaments."""
        self.trace(f"  fold what is {age} s old")
        self.counts["foldings"] += 1
        look = partial(checks.what_members_see, guild_id=guild_id)
        before = await self._inspect(look)
        with suppress(StorageError):
            await folding.fold_before(process.casino, int(self.clock.time) - age)
        assert await self._inspect(look) == before, "folding changed what members see"
        await self._inspect(checks.check_books)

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

    async def _inspect(self, check):
        return await self.processes[0].casino.read(check)

    async def _finish(self):
        """Everyone walks away, and the timers alone must close every table."""
        self.discord.reliable = True
        await self._pass_time(DAY)
        for _ in range(24):
            # A weekly tournament may be signing up.
            await self._pass_time(600 * bool(self.tournaments))
        await self.check_the_end(self.processes[0])
        await self._inspect(self.discord.check)
        await self._remove_the_bot(self.guilds[0])

    async def _remove_the_bot(self, guild_id):
        """A year on, that server's books and the personal ones have gone, and no others."""
        self.discord.servers[guild_id].has_bot = False
        for process in self.processes:
            await process.casino.close()
        stored = await self._inspect(retention.removals)
        for days in (0, retention.PERSONAL_DAYS):
            self.clock.time += days * DAY
            process = Process(self, self.processes[0].database)
            await process.casino.jobs.run(DailyCleanUp(ALL_SERVERS))
            await process.casino.tasks.drain()
            await process.casino.close()
            await self._settle()
            kept = stored.keys() & self.guilds[1:] if days else stored.keys()
            assert (await self._inspect(retention.removals)).keys() == kept, "the wrong books were deleted"
        for gone in stored.keys() - kept:
            await self._inspect(partial(checks.check_nothing_is_left, guild_id=gone))
            self.counts["books deleted"] += 1
        await self._inspect(checks.check_books)

    async def check_the_end(self, process):
        ends = (accountant.check_the_end for accountant in self._accountants.values())
        for check in (checks.check_books, partial(checks.check_the_end, now=self.clock.time), *ends):
            await process.casino.read(check)
