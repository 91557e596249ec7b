"""Registering the slash commands, so that each is listed once."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.runtime import logs
from bot.runtime.language import LOCALES
from db.once import once

if TYPE_CHECKING:
    from bot.client import Holecard

# Each costs a call at every start. In any further server, the first use of a spare command removes them.
SERVERS_SEARCHED = 20
# Offered in direct messages and to a user install, each with all its subcommands. The rest need a server.
PERSONAL = {"blackjack", "cashout", "balance", "daily", "stats", "history", "profile", "privacy"}

log = logs.Log(__name__)


def offer_personal_play(bot: "Holecard") -> None:
    if bot.settings.discord_guild_id:
        # A server's own list reaches no further.
        return
    user_install = bot.settings.user_install
    for command in bot.tree.get_commands():
        if command.name in PERSONAL:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_install)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_install
            )


async def register(bot: "Holecard", *, together: bool = False) -> None:
    """Of processes that start `together`, the first does it for all."""
    tree, guild_id = bot.tree, bot.settings.discord_guild_id

    async def sync() -> None:
        if guild_id is None:
            await tree.sync()
            return
        tree.copy_global_to(guild=discord.Object(guild_id))
        await tree.sync(guild=discord.Object(guild_id))
        # An earlier run may have listed them for all servers. The tree keeps them, to answer from.
        everywhere = tree.get_commands()
        tree.clear_commands(guild=None)
        try:
            await tree.sync()
        finally:
            for command in everywhere:
                tree.add_command(command)

    with _logging_refusals():
        if together:
            listed = [command.to_dict(tree) for command in tree.get_commands()]
            words = [path.read_text("utf-8") for path in sorted(LOCALES.glob("*/commands.po"))]
            version = hashlib.sha256(
                json.dumps([bot.application_id, guild_id, listed, words]).encode()
            ).hexdigest()
            await once(bot.casino.database, "commands", version, bot.casino.clock.now(), sync)
        else:
            await sync()


async def remove_spare(bot: "Holecard", guild_ids: Iterable[int]) -> None:
    """Remove what an earlier run with DISCORD_GUILD_ID left in a server."""
    if bot.settings.discord_guild_id is None:
        for guild in map(discord.Object, guild_ids):
            # A server that did not allow commands has none.
            with _logging_refusals(), suppress(discord.Forbidden):
                if await bot.tree.fetch_commands(guild=guild):
                    await bot.tree.sync(guild=guild)


@contextmanager
def _logging_refusals() -> Iterator[None]:
    try:
        yield
    except discord.Forbidden:
        log.warning("The bot is not in the server DISCORD_GUILD_ID names. Its commands appear once invited")
    except discord.HTTPException as error:
        log.warning("Discord did not take the list of commands, and keeps the last one: %s", error)
