"""5,000 open tables, each clicked every 30 seconds, with pictures, reminders and the dealer's beats."""

import asyncio
from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, Options, holecard

TABLES, EVERY_SECONDS = 5000, 30
MOST_MEMORY = 400e6


async def measure(options: Options) -> AsyncIterator[Figure]:
    seconds = (2 if options.quick else 6) * EVERY_SECONDS
    async with holecard(options, TABLES, picture=True, paced=True) as floor:
        await floor.each(floor.click, floor.players, 10)
        opened, cpu = sum(player.table is not None for player in floor.players), floor.cpu_seconds
        memory: list[int] = []
        watching = asyncio.create_task(floor.watch_memory(memory))
        replies = await floor.on_schedule(EVERY_SECONDS, seconds)
        watching.cancel()
        cores = (floor.cpu_seconds - cpu) / seconds

    clicks = len(replies.seconds)
    yield Figure("Open tables", f"{opened:,}", opened == TABLES, f"{TABLES:,}")
    outcomes = f"{clicks:,}: {replies.shares()}; {replies.pictures / clicks:.0%} with a picture"
    yield Figure("Clicks", outcomes, not replies.outcomes["refused"], "none refused")
    yield Figure("CPU", f"{cores:.0%} of a core")
    yield Figure("Replies", replies.spread(), replies.percentile(100) <= 3000, "none past 3 s")
    yield Figure("Memory", f"{max(memory) / 1e6:.0f} MB at most", max(memory) < MOST_MEMORY, "under 400 MB")
