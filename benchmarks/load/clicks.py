"""What one uncontended click costs."""

from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, Floor, Options, baseline, holecard, message_bytes

TABLES = 50
# The two bots take turns, so that a change in the machine's speed falls on both.
TURNS = 5


async def warm_up(floor: Floor) -> None:
    await floor.flat_out(20 * TABLES, 5)


async def measure(options: Options) -> AsyncIterator[Figure]:
    clicks = max(options.size(3000), 500)
    async with holecard(options, TABLES) as real:
        await warm_up(real)
        sample = real.typical_message()
        async with baseline(TABLES, sample) as bare:
            await warm_up(bare)
            await real.all_graded()
            real_cpu, bare_cpu, calls = real.cpu_seconds, bare.cpu_seconds, real.discord.calls.total()
            real_seconds, bare_seconds = [], []
            for _ in range(TURNS):
                real_seconds += (await real.flat_out(clicks, 1)).seconds
                bare_seconds += (await bare.flat_out(clicks, 1)).seconds
            await real.all_graded()
            real_ms = 1000 * (real.cpu_seconds - real_cpu) / len(real_seconds)
            bare_ms = 1000 * (bare.cpu_seconds - bare_cpu) / len(bare_seconds)
            per_move = (real.discord.calls.total() - calls) / len(real_seconds)

    yield Figure("Clicks", f"{len(real_seconds):,} on a message of {message_bytes(sample):,} bytes")
    ratio = real_ms / bare_ms
    cost = f"{real_ms:.2f} ms, {ratio:.1f} times the baseline's {bare_ms:.2f} ms"
    yield Figure("CPU time per click", cost, ratio <= 5, "at most 5 times")
    yield Figure("Calls to Discord per move", f"{per_move:.3f}", per_move == 1, "1")
