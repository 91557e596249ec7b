"""Kill the real process in every kind of work, and check after each: `python -m tests.system.kills 1000`.

With HOLECARD_TEST_POSTGRES set, every other seed runs on that server.
"""

import argparse
import asyncio
import os
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random

from alembic import command

from bot.service.house import seasons
from bot.service.tables.bankrolls import Bankrolls
from cogs.imports import store as imports
from cogs.missions import service as missions
from cogs.role_shop import service as role_sales
from cogs.role_shop import store as bought_roles
from cogs.roles import store as role_holders
from cogs.shop import store as purchases
from cogs.shop.service import charge
from cogs.tournament import pool, steps
from cogs.tournament.stacks import Stacks
from db import erasure, guilds, ledger, purge
from db.folding import lines, shoes
from db.seasons import end as end_season
from tests.loopback import Discord
from tests.support.postgres import migrated, new_database
from tests.system import scenes
from tests.system.floor import PATIENCE_SECONDS, Floor
from tests.system.killer import Aim, Killer
from tests.system.tripwire import Instant
from tests.system.upgrade import Upgrade

_MOST_FAILURES = 5
_MIGRATION = Aim((command.upgrade,), 70)
# By where they land. Each is a method of `Killer` and its arguments.
KILLS = {
    "ordinary rounds": [
        (Killer.as_a_move_is_shown,),
        (Killer.at_any_instant,),
        (Killer.in_a_round, Aim((Bankrolls.store, ledger.post), 6, most_spared=12)),
    ],
    "taking up the tables": [(Killer.as_it_takes_up_its_tables,)],
    "paced reveals": [(Killer.as_a_beat_is_shown,)] * 2,
    "tournaments": [
        (Killer.in_a_scene, scenes.Tournaments, Aim((pool.pay_out,), 18)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((pool.take_buy_in,), 4, most_spared=1)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((steps.open_table,), 5)),
        (Killer.in_a_scene, scenes.Tournaments, Aim((Stacks.store,), 2, most_spared=2)),
    ],
    "seasons": [
        (Killer.in_a_scene, scenes.Seasons, Aim((seasons.turn_over,), 36)),
        (Killer.in_a_scene, scenes.Seasons, Aim((end_season,), 12)),
    ],
    "changes of zone": [(Killer.in_a_scene, scenes.Zones, Aim((guilds.save_settings,), 4, most_spared=2))],
    "imports": [
        (Killer.in_a_scene, scenes.Imports, Aim((imports.apply,), 12, most_spared=1)),
        (Killer.in_a_scene, scenes.Imports, Aim((imports.add,), 0, most_spared=1)),
    ],
    "deletions": [
        (Killer.in_a_scene, scenes.Deletions, Aim((erasure.erase,), 24)),
        (Killer.in_a_scene, scenes.ServersThatLeft, Aim((purge.delete_batch,), 30, most_spared=2)),
    ],
    "purchases": [(Killer.in_a_scene, scenes.Purchases, Aim((purchases.add,), 4, most_spared=2))] * 2,
    "rewards": [(Killer.in_a_scene, scenes.Rewards, Aim((missions.pay_challenge,), 7, most_spared=2))] * 2,
    "role sales": [
        (Killer.in_a_scene, scenes.RoleSales, Aim((charge,), 6, most_spared=1)),
        (Killer.in_a_scene, scenes.RoleSales, Aim((role_holders.note,), 2, most_spared=4)),
        (Killer.in_a_scene, scenes.RoleSales, Aim((role_sales._settle,), 4, most_spared=1)),
        (Killer.in_a_scene, scenes.RoleEndings, Aim((role_holders.drop,), 1)),
        (Killer.in_a_scene, scenes.RoleEndings, Aim((bought_roles.drop_ended,), 1)),
    ],
    "folding": [
        (Killer.in_a_scene, scenes.Folding, Aim((shoes.drop,), 50, most_spared=1)),
        (Killer.in_a_scene, scenes.Folding, Aim((lines.fold,), 3)),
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
            if await killer.in_a_migration(upgrade, _MIGRATION, instant):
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
    servers = {"SQLite": None}
    if url := os.environ.get("HOLECARD_TEST_POSTGRES"):
        servers["PostgreSQL"] = url
    totals, others, failed = {name: Counter() for name in servers}, Counter(), 0
    for seed in count(options.first):
        name = list(servers)[seed % len(servers)]
        try:
            landed, more = asyncio.run(run_seed(seed, servers[name]))
            totals[name] += landed
            others += more
        except Exception:
            traceback.print_exc()
            failed += 1
        kills = sum(each.total() for each in totals.values())
        print(f"Seeds {options.first} to {seed}: {failed} failed, and the rest came through {kills:,} kills.")
        for name, counts in (*totals.items(), ("In all", others)):
            listed = ", ".join(f"{number:,} {what}" for what, number in sorted(counts.items()))
            print(f"  {name}: {listed or 'none yet'}", flush=True)
        if kills >= options.kills or failed == _MOST_FAILURES:
            sys.exit(bool(failed))


if __name__ == "__main__":
    main()
