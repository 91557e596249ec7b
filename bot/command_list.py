"""Registering the slash commands, so that each is listed once, and linking to them."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.ext.commands import Bot
from discord.http import Route

from bot.runtime import logs
from bot.service.casino import Casino
from bot.settings import Settings
from db.once import once

# Each costs a call at every start. In any further server, the first use of a spare command removes them.
SERVERS_SEARCHED = 20
# As a top-level command's `extras`, it offers that in direct messages and to a user install too.
PERSONAL_PLAY = {"personal_play": True}
# The type of the command that Discord adds to an app when Activities are enabled.
ENTRY_POINT = 4
_SUBCOMMANDS = (
    discord.AppCommandOptionType.subcommand.value,
    discord.AppCommandOptionType.subcommand_group.value,
)
_BLACKJACK_ORDER = ("start", "solo", "duel", "fair", "help")
# Members' own text cannot match: `plain` puts a backslash before each of its backticks.
_NAMED_COMMAND = re.compile(r"(?<!\\)`(/[a-z ]+)`")

# A command as Discord's API has it.
Listing = dict[str, Any]

log = logs.Log(__name__)
# By name, such as "/blackjack start". A process is one application, so it has one list.
_ids: dict[str, str] = {}


class CommandsRefused(Exception):
    """The message is one line, fit for an operator."""

    def __init__(self, error: discord.HTTPException, missing: set[str]) -> None:
        # An outage's answer can be a whole web page.
        cause = " ".join(error.text.split()) if error.code else f"HTTP {error.status}"
        effect = f", so members lack {some_of(missing)}. Run `holecard doctor`" if missing else ""
        super().__init__(f"Discord refused the list of commands ({cause}){effect}")
        self.missing = missing


def for_personal_play(command: Any) -> bool:
    # A context menu has no parent.
    return "personal_play" in (getattr(command, "root_parent", None) or command).extras


def offer_personal_play(bot: Bot, settings: Settings) -> None:
    if settings.discord_guild_id:
        # Commands listed for one server cannot be used outside it.
        return
    user_install = settings.user_install
    for command in bot.tree.get_commands():
        if for_personal_play(command):
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_install)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=user_install
            )


async def register(bot: Bot, guild_id: int | None, casino: Casino | None = None) -> None:
    """For one server, or for all. Of processes that share `casino`'s database, only the first does it."""
    tree = bot.tree
    group = tree.get_command("blackjack")
    assert isinstance(group, app_commands.Group)
    for subcommand in filter(None, map(group.get_command, _BLACKJACK_ORDER)):
        group.remove_command(subcommand.name)
        group.add_command(subcommand)
    wanted = [
        await command.get_translated_payload(tree, tree.translator)
        if tree.translator
        else command.to_dict(tree)
        for command in tree.get_commands()
    ]

    async def sync() -> None:
        await _replace(bot, guild_id, wanted)
        if guild_id:
            # An earlier run may have listed them for all servers.
            await _replace(bot, None, [])

    try:
        if casino and casino.database.shared:
            version = hashlib.sha256(json.dumps([bot.application_id, guild_id, wanted]).encode()).hexdigest()
            await once(casino.database, "commands", version, casino.clock.now(), sync)
        else:
            await sync()
    except discord.Forbidden:
        log.warning("The bot is not in the server DISCORD_GUILD_ID names. Its commands appear once invited")
        return
    except CommandsRefused as refusal:
        if refusal.missing:
            raise
        log.warning("%s. It keeps the last one, which has every command", refusal)
    # Read back, because another process may have done the sync.
    listed = await fetch(bot, guild_id)
    _ids.clear()
    _ids.update({name: command["id"] for command in listed for name in names([command])})


def link_commands(text: str) -> str:
    """Turn each command that it names in code, such as `/daily`, into one that can be tapped."""
    return _NAMED_COMMAND.sub(
        lambda named: f"<{named[1]}:{_ids[named[1]]}>" if named[1] in _ids else named[0], text
    )


async def fetch(client: discord.Client, guild_id: int | None) -> list[Listing]:
    """A server's commands, or those for all servers."""
    listed: list[Listing] = await client.http.request(
        _route("GET", client, guild_id), params={"with_localizations": "true"}
    )
    return listed


def names(commands: Iterable[Listing]) -> set[str]:
    """As members see them: `/blackjack start`, or the entry in a member's context menu."""
    found = set()
    for command in commands:
        if command.get("type") == discord.AppCommandType.user.value:
            found.add(command["name"])
        elif command.get("type") != ENTRY_POINT:
            found.update(f"/{path}" for path in _paths(command))
    return found


def _paths(command: Listing) -> list[str]:
    parts = [option for option in command.get("options") or () if option["type"] in _SUBCOMMANDS]
    return [f"{command['name']} {path}" for part in parts for path in _paths(part)] or [command["name"]]


def some_of(commands: set[str]) -> str:
    first = min(commands)
    return first if len(commands) == 1 else f"{first} and {len(commands) - 1} more"


async def _replace(client: discord.Client, guild_id: int | None, wanted: list[Listing]) -> None:
    """Not `tree.sync`, which leaves out an Activity's entry point: Discord then refuses the whole list."""
    listed = await fetch(client, guild_id)
    kept = [command for command in listed if command.get("type") == ENTRY_POINT]
    try:
        await client.http.request(_route("PUT", client, guild_id), json=wanted + kept)
    except discord.HTTPException as error:
        raise CommandsRefused(error, names(wanted) - names(listed)) from None


def _route(method: str, client: discord.Client, guild_id: int | None) -> Route:
    path = "/applications/{app}/guilds/{guild_id}/commands" if guild_id else "/applications/{app}/commands"
    return Route(method, path, app=client.application_id, guild_id=guild_id)


async def remove_spare(bot: Bot, guild_ids: Iterable[int]) -> None:
    """Remove what an earlier run with DISCORD_GUILD_ID left in a server."""
    for guild in map(discord.Object, guild_ids):
        try:
            if await bot.tree.fetch_commands(guild=guild):
                await bot.tree.sync(guild=guild)
        except discord.Forbidden:
            # A server that did not allow commands has none.
            continue
        except discord.HTTPException as error:
            log.warning("Could not remove the spare commands of server %d: HTTP %d", guild.id, error.status)
