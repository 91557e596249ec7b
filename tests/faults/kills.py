"""Kill the real process in every kind of work, and check after each: `python -m tests.faults.kills 1000`.

With HOLECARD_TEST_POSTGRES set, every other seed runs on that server.
"""

import argparse
import asyncio
import os
import signal
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from alembic import command

from bot.service.aims import profile
from bot.service.house import seasons
from bot.service.tables.bankrolls import Bankrolls
from bot.service.tournaments import pool, steps
from bot.service.tournaments.stacks import Stacks
from db import erasure, imports, ledger, purchases
from db.folding import lines, shoes
from tests.faults import scenes
from tests.faults.floor import PATIENCE_SECONDS, Floor, check_log, running
from tests.faults.forked import ForkedBot
from tests.faults.tripwire import SPRUNG, Instant, Tripwire, name_of
from tests.faults.upgrade import Upgrade
from tests.faults.witness import is_beat
from tests.loopback import Discord, until
from tests.support.postgres import migrated, new_database

# While a scene plays, the ordinary tables go on beside it with this pause before each click.
_THINK_SECONDS = 0.3


class Aim(NamedTuple):
    """A kind of transaction: one that writes from within all of these functions."""

    functions: tuple
    # About how many statements it has from there on.
    statements: int
    # How many may go through before the one that is killed.
    most_spared: int = 0

    def tripwire(self, random, instant=None):
        instant = instant or random.choice([Instant.WRITING, *Instant])
        names, spared = set(map(name_of, self.functions)), random.randint(0, self.most_spared)
        return Tripwire(names, spared, instant, random.randint(0, self.statements), random.uniform(0, 0.002))


class Killer:
    """Its kills are methods. Each is one process's whole life."""

    def __init__(self, floor, random):
        self.floor, self.random = floor, random
        self.scenes = {}
        self.instants = Counter()

    async def at_any_instant(self):
        async def play():
            async with self.floor.playing():
                # From the first answer, so that even on a busy machine the kill falls in play.
                await self.floor.guild.channels[0].changed(60)
                await asyncio.sleep(self.random.uniform(0, 0.4))
                await self.floor.bot.kill()

        await self._live(play)

    async def as_a_move_is_shown(self):
        """The worst instant for a bot that answers before it commits."""
        await self._at_a_drawing(self.random.randint(1, 40), lambda message: True, self._play)

    async def as_a_beat_is_shown(self):
        async def play():
            async with self.floor.playing(_THINK_SECONDS):
                await self.floor.paced_player.play()

        await self._at_a_drawing(self.random.randint(1, 2), is_beat, play)

    async def as_it_takes_up_its_tables(self):
        floor = self.floor
        floor.bot = ForkedBot(floor.discord, floor.folder, **floor.settings)
        await until(lambda: floor.discord.gateway.sessions, PATIENCE_SECONDS)
        await asyncio.sleep(self.random.uniform(0, 0.1))
        await floor.bot.kill()

    async def in_a_round(self, aim):
        await self._live(self._play, aim.tripwire(self.random))

    async def in_a_scene(self, kind, aim):
        if kind not in self.scenes:
            self.scenes[kind] = kind(self.floor, self.random)
            await self.scenes[kind].prepare()
        scene = self.scenes[kind]
        await scene.before_start()

        async def play():
            async with self.floor.playing(_THINK_SECONDS):
                await scene.play()

        await self._live(play, aim.tripwire(self.random))

    async def in_a_migration(self, upgrade, instant):
        """Gives whether it went through."""
        tripwire = _MIGRATION.tripwire(self.random, instant)
        bot = ForkedBot(self.floor.discord, upgrade.folder, tripwire, DATABASE_URL=upgrade.storage.url)
        try:
            await asyncio.wait_for(bot.wait(), PATIENCE_SECONDS)
        finally:
            await bot.kill()
        self._count_instant(bot, tripwire)
        check_log(bot.log)
        return await upgrade.check()

    async def left_alone(self):
        """Every table must play on, and every scene reach its end."""

        async def play():
            async with self.floor.playing():
                await self.floor.every_table_moves_on()
            for scene in self.scenes.values():
                await scene.finish()
            await self.floor.bot.stop()

        await self._live(play, status=0)

    async def check(self):
        await self.floor.check()
        for scene in self.scenes.values():
            await self.floor.storage.read(scene.check)

    async def _play(self):
        async with self.floor.playing():
            await asyncio.Event().wait()

    async def _at_a_drawing(self, left, counts, play):
        def count_down(message):
            nonlocal left
            left -= counts(message)
            if left == 0 and counts(message):
                os.kill(self.floor.bot.pid, signal.SIGKILL)

        async def watched():
            self.floor.discord.on_draw.append(count_down)
            try:
                await play()
            finally:
                self.floor.discord.on_draw.remove(count_down)

        await self._live(watched)

    async def _live(self, play, tripwire=None, status=-signal.SIGKILL):
        floor, forked = self.floor, asyncio.Event()

        async def start_and_play():
            async with floor.taking_up_tables():
                floor.bot = ForkedBot(floor.discord, floor.folder, tripwire, **floor.settings)
                forked.set()
                await until(lambda: floor.discord.gateway.sessions, PATIENCE_SECONDS)
            await play()

        async def end():
            await forked.wait()
            await floor.bot.wait()

        async with running(start_and_play(), end()) as tasks:
            await asyncio.wait(tasks, timeout=2 * PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        assert floor.bot.status == status, floor.bot.log
        if tripwire:
            self._count_instant(floor.bot, tripwire)

    def _count_instant(self, bot, tripwire):
        assert f"{SPRUNG}{tripwire.instant}" in bot.log, bot.log
        self.instants[tripwire.instant.value] += 1


_MIGRATION = Aim((command.upgrade,), 90)
# By where they land. Each is a method of `Killer`, and its arguments.
KILLS = {
    "ordinary rounds": [
        (Killer.as_a_move_is_shown,),
        (Killer.at_any_instant,),
        (Killer.in_a_round, Aim((Bankrolls.store, ledger.post), 8, most_spared=12)),
    ],
    "taking up the tables": [(Killer.as_it_takes_up_its_tables,)],
    "paced reveals": [(Killer.as_a_beat_is_shown,)] * 2,
    "tournaments": [
        (Killer.in_a_scene, scenes.Tournaments, Aim((pool.pay_out,), 12)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((pool.take_buy_in,), 3, most_spared=1)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((steps.open_table,), 4)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((Stacks.store,), 2, most_spared=2)),
    ],
    "seasons": [(Killer.in_a_scene, scenes.Seasons, Aim((seasons.turn_over,), 36))] * 2,
    "imports": [
        (Killer.in_a_scene, scenes.Imports, Aim((imports.apply,), 12)),
        (Killer.in_a_scene, scenes.Imports, Aim((imports.add,), 0, most_spared=1)),
    ],
    "deletions": [(Killer.in_a_scene, scenes.Deletions, Aim((erasure.erase,), 20))] * 2,
    "purchases": [(Killer.in_a_scene, scenes.Purchases, Aim((purchases.add,), 3, most_spared=2))] * 2,
    "rewards": [(Killer.in_a_scene, scenes.Rewards, Aim((profile._pay_rewards,), 4, most_spared=2))] * 2,
    "folding": [
        (Killer.in_a_scene, scenes.Folding, Aim((shoes.drop,), 50, most_spared=1)),
        (Killer.in_a_scene, scenes.Folding, Aim((lines.fold,), 5)),
    ],
}
EVERY_KILL = [(place, *kill) for place, kills in KILLS.items() for kill in kills]


@asynccontextmanager
async def killing(folder, seed, server_url=None):
    """A killer on a new database: of the PostgreSQL server, or else a file."""
    async with AsyncExitStack() as stack:
        url = f"sqlite:///{folder / 'holecard.db'}"
        if server_url:
            url = await stack.enter_async_context(new_database(server_url))
        # However busy the machine, no answer is late: lateness has tests of its own.
        discord = await stack.enter_async_context(Discord(answer_seconds=PATIENCE_SECONDS))
        floor = Floor(discord, folder, await migrated(url))
        stack.push_async_callback(floor.storage.database.close)
        await floor.prepare()
        floor.settings["KEEP_DAYS"] = 7
        try:
            yield Killer(floor, Random(seed))
        finally:
            if floor.bot:
                await floor.bot.kill()


async def survive(killer, kills):
    """Check after each kill, and that all plays on after the last. Gives how many landed where."""
    landed = Counter()
    for place, kill, *arguments in kills:
        try:
            await kill(killer, *arguments)
            await killer.check()
        except Exception as error:
            error.add_note(f"At kill {landed.total() + 1}, in {place}. The log:\n{killer.floor.bot.log}")
            raise
        landed[place] += 1
    await killer.left_alone()
    await killer.check()
    return landed


async def survive_migrating(killer, instants, server_url=None):
    """Kill one migration of the released database until it goes through. Gives how often."""
    async with AsyncExitStack() as stack:
        url = server_url and await stack.enter_async_context(new_database(server_url))
        upgrade = Upgrade(killer.floor.folder / "released", url)
        await upgrade.prepare()
        stack.push_async_callback(upgrade.storage.database.close)
        for kills, instant in enumerate((*instants, Instant.COMMITTED), 1):
            if await killer.in_a_migration(upgrade, instant):
                assert instant is not Instant.WRITING, "a migration was kept without its commit"
                return Counter(migrations=kills)
    raise AssertionError("a committed migration was lost")


async def run_seed(seed, server_url):
    """Every kind of kill twice, in any order."""
    with tempfile.TemporaryDirectory() as folder:
        async with killing(Path(folder), seed, server_url) as killer:
            instants = (Instant.WRITING, Instant.WRITING, Instant.COMMITTING)
            landed = await survive_migrating(killer, instants, server_url)
            landed += await survive(killer, killer.random.sample(EVERY_KILL * 2, 2 * len(EVERY_KILL)))
    witness = killer.floor.witness
    return landed, killer.instants + Counter(
        {"rounds": witness.rounds, "answered actions": len(witness.answered)}
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, help="it stops after the seed that reaches this many")
    parser.add_argument("--first", type=int, default=0, help="the first seed. The shuffles are real")
    options = parser.parse_args()
    servers = {"SQLite": None, "PostgreSQL": os.environ.get("HOLECARD_TEST_POSTGRES")}
    totals, others = {name: Counter() for name, url in servers.items() if url or name == "SQLite"}, Counter()
    for seed in count(options.first):
        name = list(totals)[seed % len(totals)]
        landed, more = asyncio.run(run_seed(seed, servers[name]))
        totals[name] += landed
        others += more
        kills = sum(each.total() for each in totals.values())
        print(f"Seeds {options.first} to {seed}: {kills:,} kills, and nothing lost, half done or paid twice.")
        for name, counts in (*totals.items(), ("In all", others)):
            print(
                f"  {name}: " + ", ".join(f"{n:,} {what}" for what, n in sorted(counts.items())), flush=True
            )
        if kills >= options.kills:
            return


if __name__ == "__main__":
    main()
