"""500 tables with pictures, each clicking every five seconds."""

from collections.abc import AsyncIterator

import psutil

from benchmarks.load.rig import Figure, Options, baseline, holecard

TABLES, EVERY_SECONDS = 500, 5


def stolen_seconds() -> float:
    """CPU time that a virtual machine's host gave to others. It lengthens the tail more than all else."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


async def measure(options: Options) -> AsyncIterator[Figure]:
    seconds = 30 if options.quick else 60
    async with holecard(options, TABLES, picture=True) as real:
        await real.each(real.click, real.players, 5)
        await real.on_schedule(EVERY_SECONDS, 2 * EVERY_SECONDS)
        cpu, stolen = real.cpu_seconds, stolen_seconds()
        replies = await real.on_schedule(EVERY_SECONDS, seconds)
        cores, stolen = (real.cpu_seconds - cpu) / seconds, (stolen_seconds() - stolen) / seconds
        sample = real.typical_message()
    async with baseline(TABLES, sample) as bare:
        await bare.on_schedule(EVERY_SECONDS, EVERY_SECONDS)
        bare_replies = await bare.on_schedule(EVERY_SECONDS, seconds)

    clicks = len(replies.seconds)
    yield Figure("Clicks", f"{clicks:,}: {replies.shares()}")
    yield Figure(
        "With a picture", f"{replies.pictures / clicks:.1%}", replies.pictures >= 0.9 * clicks, "90%"
    )
    yield Figure("CPU", f"{cores:.0%} of a core; the host withheld {stolen:.0%} of one")
    yield Figure("Replies", replies.spread(), replies.percentile(100) <= 3000, "none past 3 s")
    yield Figure("The baseline's", bare_replies.spread())
    ratio = replies.percentile(99) / bare_replies.percentile(99)
    yield Figure("p99", f"{ratio:.1f} times the baseline's", ratio <= 8, "at most 8 times")
