"""The real bot on a simulated Discord, played in a browser."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context, copy_context
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from blackjack.shoe import Chance
from bot.client import Holecard
from bot.settings import Settings
from db import migrate
from db.database import Database

ADMIN, MEMBERS = "Alice", ("Bob", "Carol")
_TICK_SECONDS = 0.1


class _RealClock:
    """Timers that the simulator does not see. It would hold up a click until one that is nearly due rang."""

    rang = False

    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        bots_context = copy_context()

        def ring() -> None:
            self.rang = True
            bots_context.run(callback)

        return Context().run(asyncio.get_running_loop().call_later, seconds, ring)


@asynccontextmanager
async def demo(port: int | None = None, chance: Chance | None = None) -> AsyncIterator[str]:
    """Serve the demo on loopback with a throwaway database, and give its address."""
    with TemporaryDirectory(prefix="holecard-demo-") as folder:
        database = Database(f"sqlite:///{Path(folder, 'demo.db')}")
        await migrate.prepare(database)
        clock = _RealClock()
        # The defaults, whatever the environment and .env say.
        bot = Holecard(Settings.model_construct(), database, chance, clock)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                _keep_time(env)
                env.backend.bot_user.name = "Holecard"
                guild = env.create_guild("Holecard demo")
                channel = guild.create_text_channel("casino")
                admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
                viewers = [guild.add_member(env.create_user(ADMIN), roles=[admins])]
                viewers += [guild.add_member(env.create_user(name)) for name in MEMBERS]
                await env.settle()
                async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                    follower = asyncio.create_task(_follow(env, preview, clock))
                    try:
                        yield preview.url
                    finally:
                        follower.cancel()
                        await bot.casino.close()
        finally:
            await database.close()


def _keep_time(env: simcord.Env) -> None:
    """The simulated clock stands still unless it is moved."""
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))


async def _follow(env: simcord.Env, preview: Preview, clock: _RealClock) -> None:
    """Update the page when a timer has changed a message.

    A click updates the page by itself, and a needless second update would void the next click.
    """
    calls = 0
    while True:
        await asyncio.sleep(_TICK_SECONDS)
        _keep_time(env)
        # The instant that the page counts a deadline down from.
        preview.capture_time = env.now()
        # Both are refused while a click is in flight, and tried again at the next tick.
        with suppress(simcord.SetupError, TimeoutError):
            if clock.rang:
                await env.settle()
                if len(env.http_requests) != calls:
                    await preview.refresh()
                clock.rang = False
            calls = len(env.http_requests)
