"""The long run. It prints its totals after each seed."""

import argparse
import asyncio
import gc
import logging
import os
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.simulation.world import World
from tests.support.postgres import migrated, new_database

# A commit there costs no wait for a disk.
_IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


async def run_seed(seed, options, folder):
    """Gives its counts, as far as it got."""

    async def run(url):
        world = World(url, seed, print if options.trace else None)
        try:
            await world.run(options.steps)
        except Exception:
            traceback.print_exc()
            world.counts["seeds that failed"] += 1
        return world.counts

    if options.postgres:
        async with new_database(os.environ["HOLECARD_TEST_POSTGRES"]) as url:
            return await run(await migrated(url))
    if not (empty := folder / "empty.db").exists():
        await migrated(f"sqlite:///{empty}")
    with tempfile.TemporaryDirectory(dir=folder) as own:
        return await run(f"sqlite:///{shutil.copy(empty, own)}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--steps", type=int, default=1000, help="for each seed")
    parser.add_argument("--postgres", action="store_true", help="on HOLECARD_TEST_POSTGRES, and not SQLite")
    parser.add_argument("--trace", action="store_true", help="print each step")
    options = parser.parse_args()
    # The failed commits are meant, and each logs a warning.
    logging.getLogger().setLevel(logging.ERROR)
    gc.freeze()
    totals = Counter({"seeds that failed": 0})
    with tempfile.TemporaryDirectory(dir=_IN_MEMORY) as folder:
        for seed in range(options.first, options.first + options.seeds):
            totals.update(asyncio.run(run_seed(seed, options, Path(folder))))
            counts = ", ".join(f"{count:,} {name}" for name, count in sorted(totals.items()))
            print(f"Seeds {options.first} to {seed}: {counts}", flush=True)
    sys.exit(bool(totals["seeds that failed"]))


if __name__ == "__main__":
    main()
