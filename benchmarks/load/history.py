"""A server with a long past, against one with a tenth of it. Always on SQLite."""

import statistics
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load.past import write_past
from benchmarks.load.rig import Figure, Floor, Options, launch, new_player, set_up_servers
from db.database import file_url
from tests.loopback import Discord, Response, until
from tests.support.postgres import migrated

ROUNDS_PER_MEMBER = 10
STARTS, REPEATS = 3, 100


class Server:
    """Its one live player is halfway down the boards, and has played one in a hundred of its rounds."""

    async def open(self, stack: AsyncExitStack, members: int) -> "Server":
        self._folder = Path(stack.enter_context(TemporaryDirectory()))
        self._discord = await stack.enter_async_context(Discord())
        guild, path = self._discord.add_guild(), self._folder / "holecard.db"
        self._url, self._player = await migrated(file_url(path)), new_player(guild, 0)
        await set_up_servers(self._url, [guild])
        write_past(path, guild.id, self._player.member.id, members, members * ROUNDS_PER_MEMBER)
        self.megabytes = path.stat().st_size / 1e6
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self._floor: Floor | None = None
        return self

    async def start(self) -> None:
        if self._floor:
            await self._floor.bot.stop()
        begun = time.perf_counter()
        bot = await launch(self._discord, self._folder, self._url)
        self.seconds["Start-up"].append(time.perf_counter() - begun)
        self._floor = Floor(self._discord, bot, [self._player])

    async def click(self) -> None:
        self.seconds["A click"].append((await self._floor.click(self._player)).seconds)

    async def ask(self, command: str, **options: str) -> None:
        answer = await self._player.member.slash(self._player.channel, command, **options)
        seconds = answer.seconds
        if answer.kind is Response.THINKING:
            await until(lambda: answer.message.text)
            seconds = time.perf_counter() - answer.sent_at
        assert answer.message.components, answer.told
        self.seconds[" ".join([f"/{command}", *options.values()])].append(seconds)


async def measure(options: Options) -> AsyncIterator[Figure]:
    members = options.size(100_000)
    async with AsyncExitStack() as stack:
        servers = small, large = [await Server().open(stack, size) for size in (members // 10, members)]
        for server in servers * STARTS:
            await server.start()
        for server in servers * REPEATS:
            await server.click()
        for server in servers * REPEATS:
            await server.ask("leaderboard")
            await server.ask("leaderboard", board="profit")
            await server.ask("stats")

    yield Figure(
        "Size", f"{members:,} members and {members * ROUNDS_PER_MEMBER:,} rounds in {large.megabytes:,.0f} MB"
    )
    for name in large.seconds:
        slow, quick = (1000 * statistics.median(server.seconds[name]) for server in (large, small))
        value = f"{slow:,.1f} ms, {slow / quick:.2f} times a tenth's {quick:,.1f} ms"
        yield Figure(name, value, slow <= 2 * quick, "at most twice")
