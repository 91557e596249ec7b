"""One member repeats a heavy command as fast as the bot admits, while another plays. Always on SQLite."""

import asyncio
import statistics
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.past import write_past
from benchmarks.load.rig import Figure, Floor, Options, new_player, set_up_servers
from db.database import file_url
from tests.loopback import Discord, Interaction, Player
from tests.support.postgres import migrated

MEMBERS, ROUNDS = 10_000, 100_000
PRESS_SECONDS, CLICK_SECONDS, TURN_SECONDS = 1 / 6, 0.2, 2


async def commands(floor: Floor, player: Player) -> dict[str, Callable[[], Interaction]]:
    """Each is for the member with a long past."""
    member, channel = player.member, player.channel
    # The audit needs retired shoes, and the hint a hand.
    while player.actions < 50 or not player.table.button("Hint"):
        await floor.click(player)
        await asyncio.sleep(PRESS_SECONDS)
    page = (await member.slash(channel, "privacy")).message
    slashes = ("stats", "blackjack strategy", "house audit", "house export")
    return {
        "Hint": lambda: member.click(player.table, player.table.button("Hint")),
        **{f"/{name}": lambda name=name: member.slash(channel, name) for name in slashes},
        "Export my data": lambda: member.click(page, "export"),
    }


async def repeat(send: Callable[[], Interaction], sent: list[Interaction]) -> None:
    while True:
        sent.append(send())
        await asyncio.sleep(PRESS_SECONDS)


async def measure(options: Options) -> AsyncIterator[Figure]:
    with TemporaryDirectory() as name:
        async with Discord() as discord:
            path, servers = Path(name, "holecard.db"), [discord.add_guild(), discord.add_guild()]
            url, (greedy, other) = await migrated(file_url(path)), map(new_player, servers, (0, 1))
            await set_up_servers(url, servers[:1])
            write_past(path, servers[0].id, greedy.member.id, MEMBERS, ROUNDS)
            await set_up_servers(url, servers[1:])
            floor = Floor(discord, await discord.launch(Path(name), DATABASE_URL=url), [other])
            for command, send in (await commands(floor, greedy)).items():
                alone, beside, sent = [], [], []
                # By turns, so that whatever else the machine does falls on both.
                for _ in range(2 if options.quick else 15):
                    alone += (await floor.on_schedule(CLICK_SECONDS, TURN_SECONDS)).seconds
                    pressing = asyncio.create_task(repeat(send, sent))
                    beside += (await floor.on_schedule(CLICK_SECONDS, TURN_SECONDS)).seconds
                    pressing.cancel()
                ratio = statistics.median(beside) / statistics.median(alone)
                waits = sum("a lot at once" in one.told or "still working" in one.told for one in sent)
                value = (
                    f"another's median click takes {ratio:.2f} times as long, and the mean "
                    f"{statistics.mean(beside) / statistics.mean(alone):.2f}; "
                    f"{waits} of {len(sent)} told to wait"
                )
                yield Figure(command, value, ratio <= 1.5, "at most 1.5")
