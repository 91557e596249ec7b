"""The real process under real, durable play, beside a bare discord.py bot, through the loopback Discord.

    python -m benchmarks.load [--quick] [--release CHECKOUT] [--postgres ADMIN_URL] [PART ...]

The exit status is 1 if a target is missed. docs/measurements.md describes each part.
"""

import argparse
import asyncio
import platform
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import psutil
from rich.console import Console

from benchmarks.load import clicks, crowd, greedy, history, memory, overload, restart, thousands
from benchmarks.load.rig import Options

PARTS = {
    "clicks": clicks.measure,
    "crowd": crowd.measure,
    "thousands": thousands.measure,
    "restart": restart.measure,
    "overload": overload.measure,
    "memory": memory.measure,
    "greedy": greedy.measure,
    "history": history.measure,
}
# `clicks` runs it by turns with today's.
REPEATED_FOR_RELEASE = ("crowd", "thousands", "restart")


async def run(parts: list[str], options: Options) -> bool:
    console, all_met = Console(highlight=False, markup=False, soft_wrap=True), True
    python = f"Python {platform.python_version()} {'with' if find_spec('uvloop') else 'without'} uvloop"
    console.print(f"{python}, {psutil.cpu_count()} cores, {platform.platform()}")
    for part in parts:
        console.print(f"\n{part}", style="bold")
        with console.status("Measuring"):
            async for figure in PARTS[part](options):
                all_met &= figure.met is not False
                verdict = {None: "", True: "  met: ", False: "  MISSED: "}[figure.met]
                console.print(f"  {figure.name}: {figure.value}{verdict}{figure.target}")
            if options.release and part in REPEATED_FOR_RELEASE:
                console.print(f"\n{part}, the release", style="bold")
                async for figure in PARTS[part](replace(options, checkout=options.release)):
                    console.print(f"  {figure.name}: {figure.value}")
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default, all")
    parser.add_argument("--quick", action="store_true", help="smaller or shorter, for use while tuning")
    parser.add_argument("--postgres", metavar="ADMIN_URL", help="play on a new database of this server")
    parser.add_argument("--release", metavar="CHECKOUT", type=Path, help="also run this earlier version")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if given.release and not (given.release / "tests/loopback/player.py").exists():
        parser.error(f"{given.release} is not a checkout of Holecard")
    options = Options(given.quick, given.postgres, given.release and given.release.resolve())
    return int(not asyncio.run(run(given.parts or list(PARTS), options)))


if __name__ == "__main__":
    sys.exit(main())
