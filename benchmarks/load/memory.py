"""Memory for each open table, and over many rounds as tables come and go."""

from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, Floor, Options, holecard
from tests.loopback import Player, until

WARM_TABLES = 200
ROUNDS_AT_A_TABLE = 20
SAMPLES = 10
MOST_DRIFT = 0.05


async def bytes_per_table(options: Options, *, solo: bool) -> float:
    tables = max(options.size(2000), 500)
    async with holecard(options, WARM_TABLES + tables, solo=solo) as floor:
        await floor.each(floor.click, floor.players[:WARM_TABLES] * 10, 10)
        await floor.all_graded()
        before = floor.memory
        await floor.each(floor.click, floor.players[WARM_TABLES:] * 5, 10)
        await floor.all_graded()
        return (floor.memory - before) / tables


async def sitting(floor: Floor, player: Player) -> None:
    """Open a table, stand on every hand and cash out, which closes it."""
    await floor.click(player)
    table = await until(lambda: player.table)

    async def press(label: str) -> None:
        click = await player.member.click(table, table.button(label))
        floor.discord.interactions.pop(click.token)

    for _ in range(ROUNDS_AT_A_TABLE):
        await press("Rebet" if table.button("Rebet") else "10")
        if table.button("Stand"):
            await press("Stand")
    await player.member.slash(player.channel, "cashout")
    while table.button("More"):
        await player.channel.changed(0.1)


async def measure(options: Options) -> AsyncIterator[Figure]:
    for kind, solo in (("public", False), ("private", True)):
        size = await bytes_per_table(options, solo=solo)
        yield Figure(f"Each open {kind} table", f"{size / 1000:.0f} kB", size <= 50_000, "at most 50 kB")

    rounds, samples = options.size(100_000), []
    sittings = rounds // ROUNDS_AT_A_TABLE // SAMPLES
    async with holecard(options, sittings) as floor:
        for _ in range(SAMPLES):
            await floor.each(lambda player: sitting(floor, player), floor.players, 10)
            samples.append(floor.memory)
            yield Figure(f"After {len(samples) * rounds // SAMPLES:,} rounds", f"{samples[-1] / 1e6:.1f} MB")
    # The coach's caches fill in the first rounds.
    drift = samples[-1] / samples[SAMPLES // 2 - 1] - 1
    yield Figure("Over the second half", f"{drift:+.1%}", drift <= MOST_DRIFT, "flat (within 5%)")
