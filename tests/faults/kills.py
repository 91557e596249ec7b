"""Kill the real process at random moments under play: `python -m tests.faults.kills 200`."""

import argparse
import asyncio
import os
import signal
import tempfile
from pathlib import Path
from random import Random

from rich.progress import track

from tests.faults.floor import Floor
from tests.loopback import Discord, until


async def at_any_instant(floor, random):
    await floor.start()
    async with floor.playing():
        # From the first answer, so that even on a busy machine the kill falls in play.
        await floor.guild.channels[0].changed(60)
        await asyncio.sleep(random.uniform(0, 0.8))
        await floor.bot.kill()


async def as_a_move_is_shown(floor, random):
    """The worst instant for a bot that answers before it commits."""
    await floor.start()
    left = random.randint(1, 60)

    def count(message):
        nonlocal left
        left -= 1
        if left == 0:
            os.kill(floor.bot.pid, signal.SIGKILL)

    floor.discord.on_draw.append(count)
    async with floor.playing():
        await floor.bot.wait()
    floor.discord.on_draw.remove(count)


async def as_it_takes_up_its_tables(floor, random):
    calls, login = floor.discord.calls, ("GET", "application", 200)
    logins = calls[login]
    floor.bot = await floor.discord.spawn(floor.folder)
    # A start signs in twice, first to see that Discord is up.
    await until(lambda: calls[login] >= logins + 2, seconds=600)
    await asyncio.sleep(random.uniform(0, 0.4))
    await floor.bot.kill()


KILLS = (at_any_instant, as_a_move_is_shown) * 4 + (as_it_takes_up_its_tables,)


async def survive(folder, kills, seed):
    """Check after each kill, and that every table plays on after the last. Gives the witness."""
    random = Random(seed)
    # However busy the machine, no answer is late: lateness has tests of its own.
    async with Discord(answer_seconds=600) as discord:
        floor = Floor(discord, folder)
        await floor.prepare()
        for kill in kills:
            await kill(floor, random)
            await floor.check()
        await floor.start()
        async with floor.playing():
            await floor.every_table_moves_on()
            assert await floor.bot.stop() == 0
        await floor.check()
    return floor.witness


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int)
    parser.add_argument("--seed", type=int, default=0, help="for the moments; the shuffles are real")
    options = parser.parse_args()
    kills = track([KILLS[number % len(KILLS)] for number in range(options.kills)], "Killing")
    with tempfile.TemporaryDirectory() as folder:
        witness = asyncio.run(survive(Path(folder), kills, options.seed))
    print(
        f"{options.kills} kills, {witness.rounds:,} rounds, {len(witness.answered):,} answered actions: "
        "none lost or applied twice, and no chip lost or made."
    )


if __name__ == "__main__":
    main()
