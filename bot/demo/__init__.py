"""The real bot on a simulated Discord, played in a browser."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

from blackjack.shoe import Chance
from bot.client import make_bot
from bot.demo.avatars import CdnWithAvatars
from bot.demo.clock import DemoClock
from bot.demo.site import VERIFY_PATH, Site
from bot.runtime.language import ENGLISH, nearest
from bot.settings import Settings
from db import migrate
from db.database import Database

REWARD_ROLES = {"Champion": 0xF1C40F, "High roller": 0x2ECC71}
# Seven fill a table, and two more play at a second.
ADMIN, MEMBERS = "Alice", ("Bob", "Carol", "Dave", "Erin", "Frank", "Grace", "Heidi", "Ivan")
# The simulator drops a reply after 5 s, which the first `/house settings` can take on a slow machine.
_SETTLE_SECONDS = 60


@asynccontextmanager
async def demo(
    port: int | None = None, chance: Chance | None = None, language: str | None = None
) -> AsyncIterator[str]:
    """Serve the demo on loopback with a throwaway database, and give its address."""
    with _listen(port) as listener, TemporaryDirectory(prefix="holecard-demo-") as folder:
        origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        database = Database(f"sqlite:///{Path(folder, 'demo.db')}")
        await migrate.prepare(database)
        clock = DemoClock()
        # The defaults, whatever the environment and .env say.
        bot = make_bot(Settings.model_construct(verify_url=origin + VERIFY_PATH), database, chance, clock)
        bot.languages.of_everyone = language
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=_SETTLE_SECONDS) as env:
                clock.set_simulated_time(env)
                env.backend.bot_user.name = "Holecard"
                guild = env.create_guild("Holecard demo")
                channel = guild.create_text_channel("casino")
                powers = discord.Permissions(manage_guild=True, manage_roles=True)
                admins = guild.create_role("Admins", permissions=powers)
                for name, colour in REWARD_ROLES.items():
                    guild.create_role(name, color=colour)
                env.backend.cdn = CdnWithAvatars()
                users = [env.create_user(name, avatar=str(n)) for n, name in enumerate((ADMIN, *MEMBERS))]
                viewers = [guild.add_member(users[0], roles=[admins]), *map(guild.add_member, users[1:])]
                await env.settle()
                member_ids = dict(zip((ADMIN, *MEMBERS), (viewer.id for viewer in viewers), strict=True))
                locale = next(
                    each.value for each in discord.Locale if nearest(each.value) == (language or ENGLISH)
                )
                async with env.preview(channel, viewers=viewers, layout="channel", locale=locale) as preview:
                    try:
                        await _add_the_bot(env, guild)
                        async with Site(preview, clock, member_ids).serve(listener):
                            yield f"{origin}/#{preview.url.partition('#')[2]}"
                    finally:
                        await bot.casino.close()
        finally:
            await database.close()


async def _add_the_bot(env: simcord.Env, guild: simcord.GuildHandle) -> None:
    """Announce it as Discord does a server that adds the bot. simcord's are only ever "available"."""
    payload = guild_create_payload(env.backend, env.backend.get_guild(guild.id))
    env.backend.emit("GUILD_CREATE", {**payload, "unavailable": None})
    await env.settle()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port or 0))
    except (OSError, OverflowError) as error:
        raise simcord.SetupError(f"the demo could not bind port {port}") from error
