"""Checks of the bot in its servers: the invitation, the commands and the permissions."""

import asyncio
from collections.abc import Iterable

import discord
from discord.abc import GuildChannel

from bot.client import PERMISSIONS, invite_link, make_bot
from bot.command_list import fetch, names, some_of
from bot.doctor.channel import chosen_channel
from bot.doctor.exam import Exam, Problem, Status, needs

# Each takes four calls. `--channel` reaches any other.
MOST_SERVERS = 10
SHARD_SERVERS = 2500

_FOR_THREADS = {"send_messages_in_threads", "create_public_threads"}


async def servers(exam: Exam) -> str:
    client, settings = needs(exam.client), needs(exam.settings)
    ids = [guild.id async for guild in client.fetch_guilds(limit=MOST_SERVERS, with_counts=False)]
    if not ids:
        await invitation(exam)
        raise Problem("The bot is in no server.", f"Open this link, and pick one: {invite_link(client)}")
    ids = list(dict.fromkeys([settings.discord_guild_id or ids[0], *ids]))[:MOST_SERVERS]
    try:
        exam.guilds = await asyncio.gather(*map(client.fetch_guild, ids))
    except (discord.NotFound, discord.Forbidden):
        raise Problem(
            "The bot is not in the server that DISCORD_GUILD_ID names, so no server has its commands.",
            f"Remove that setting, or add the bot there: {invite_link(client)}",
        ) from None
    count = max(needs(client.application).approximate_guild_count, len(ids))
    if count >= SHARD_SERVERS * (settings.shard_count or 1):
        raise Problem(
            f"The bot is in {count:,} servers, and Discord allows {SHARD_SERVERS:,} for each shard.",
            f"Set SHARD_COUNT to {count // 1000 + 1}.",
        )
    return f"Servers that the bot is in: {count:,}. Checked below: {len(ids)}."


async def invitation(exam: Exam) -> str:
    if needs(needs(exam.client).application).bot_require_code_grant:
        raise Problem(
            "The bot is in no server, and Requires OAuth2 Code Grant keeps an invite link from adding it.",
            "Turn that off on the Developer Portal's Bot page, and save.",
        )
    return "An invite link can add the bot."


async def commands(exam: Exam) -> str:
    client, settings = needs(exam.client), needs(exam.settings)
    listed: dict[int | None, set[str]] = {None: names(await fetch(client, None))}
    for guild in needs(exam.guilds):
        try:
            listed[guild.id] = names(await fetch(client, guild.id))
        except discord.Forbidden:
            raise Problem(
                f"The bot may not have commands in {_named(guild)}.",
                f"Add it there again with this link: {invite_link(client)}",
            ) from None
        if listed[None] & listed[guild.id]:
            raise Problem(
                f"Commands are listed twice in {_named(guild)}: for that server, and for all servers.",
                "Restart the bot, which removes the spare list.",
            )
    if not exam.has_books and not any(listed.values()):
        return "There are none yet. The bot's first start registers them."
    async with make_bot(settings, needs(exam.database)) as bot:
        await bot.load_features()
        wanted = names(command.to_dict(bot.tree) for command in bot.tree.get_commands())
    if missing := wanted - listed[settings.discord_guild_id]:
        raise Problem(
            f"Discord does not list {some_of(missing)}.",
            "Restart the bot, which registers its commands, or says why Discord refused them.",
        )
    return f"All {len(wanted)} are listed, each once."


async def permissions(exam: Exam) -> str:
    if exam.channel_id is not None:
        return await _permissions_in_channel(exam)
    lacking = [(await _missing(exam, guild), guild) for guild in needs(exam.guilds)]
    missing, guild = max(lacking, key=lambda found: _severity(found[0]))
    _require(missing, f"even its best channel of {_named(guild)}")
    return "Each server has a channel with all that a table needs."


async def _permissions_in_channel(exam: Exam) -> str:
    channel = await chosen_channel(exam)
    guild = await needs(exam.client).fetch_guild(channel.guild.id)
    if isinstance(channel, discord.Thread):
        # A thread has its parent's permissions, and one of its own for sending.
        missing = await _missing(exam, guild, channel.parent_id)
        if "send_messages_in_threads" in missing:
            _require(missing, "that thread", optional=())
        missing = [name for name in missing if name != "send_messages"]
    else:
        missing = await _missing(exam, guild, channel.id)
    _require(missing, "that channel")
    return "That channel has all that a table needs."


async def _missing(exam: Exam, guild: discord.Guild, channel_id: int | None = None) -> list[str]:
    """What the bot lacks in that channel or, with none given, in the text channel that lacks least."""
    me, channels = await asyncio.gather(
        guild.fetch_member(needs(needs(exam.client).user).id), guild.fetch_channels()
    )

    def lacks(channel: GuildChannel) -> list[str]:
        # Not TextChannel's override, which drops Attach Files with Send Messages, even for threads.
        allowed = GuildChannel.permissions_for(channel, me)
        return [name for name, wanted in PERMISSIONS if wanted and not getattr(allowed, name)]

    if channel_id:
        channels = [channel for channel in channels if channel.id == channel_id]
    else:
        channels = [channel for channel in channels if isinstance(channel, discord.TextChannel)]
    return min(map(lacks, channels), key=_severity, default=["read_messages"])


def _severity(missing: list[str]) -> tuple[int, int]:
    return len(set(missing) - _FOR_THREADS), len(missing)


def _require(missing: list[str], place: str, optional: Iterable[str] = _FOR_THREADS) -> None:
    if missing:
        # discord.py has an older name for View Channel.
        names = (name.replace("read_messages", "view_channel").replace("_", " ") for name in missing)
        raise Problem(
            f"In {place}, the bot lacks: {', '.join(names).title().replace(' In ', ' in ')}.",
            "Allow that to the bot's role under Server Settings, Roles, or under Edit Channel, Permissions.",
            Status.WARNING if set(missing) <= set(optional) else Status.FAILED,
        )


def _named(guild: discord.Guild) -> str:
    return f"the server {guild.name!r}"
