"""The long run, on SQLite, over as many processes as asked."""

import argparse
import asyncio
import logging
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rich.progress import track

from tests.simulation.world import World
from tests.support.postgres import migrated


def run_seed(seed, steps, trace):
    async def run(folder):
        url = await migrated(f"sqlite:///{folder}/simulation.db")
        return await World(url, seed, print if trace else None).run(steps)

    # The failed commits are meant, and each logs a warning.
    logging.getLogger().setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(run(folder))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--steps", type=int, default=1000, help="for each seed")
    parser.add_argument("--jobs", type=int, default=None, help="by default, one for each core")
    parser.add_argument("--trace", action="store_true", help="print each step")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.seeds)
    totals = Counter()
    pool = ProcessPoolExecutor(options.jobs)
    try:
        runs = pool.map(partial(run_seed, steps=options.steps, trace=options.trace), seeds)
        for counts in track(runs, "Seeds", len(seeds), disable=options.trace):
            totals += counts
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Every check held for seeds {seeds[0]} to {seeds[-1]}.")
    for name, count in sorted(totals.items()):
        print(f"{count:>12,} {name}")


if __name__ == "__main__":
    main()
