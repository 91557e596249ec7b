"""Finds each game its place, and calls its players there."""

import asyncio
from contextlib import suppress

import discord

from blackjack.tournament.ranking import through
from blackjack.tournament.state import Heat
from bot.client import Holecard
from bot.runtime import logs
from bot.service.alerts import alert_daily
from cogs.kit.reply import DISCORD_FAULTS, describe
from cogs.kit.text import counted
from cogs.tournament import words
from db.alerts import Alert
from db.tournaments import StoredTournament

# A table does not wait out a long rate limit for its thread.
THREAD_SECONDS = 20

log = logs.Log(__name__)


async def call_players(bot: Holecard, stored: StoredTournament, heat: Heat) -> int:
    """A qualifier plays in its thread or, if that cannot be had, in the tournament's own channel."""
    if heat.number:
        try:
            async with asyncio.timeout(THREAD_SECONDS):
                channel_id = heat.channel_id or await _thread(bot, stored, heat)
            await _call(bot, stored, heat, channel_id)
            return channel_id
        except DISCORD_FAULTS as fault:
            log.warning("A tournament's table has no thread, so it plays in the channel: %s", describe(fault))
            await alert_daily(bot.casino, stored.guild_id, Alert.NO_THREAD)
    with suppress(*DISCORD_FAULTS):
        await _call(bot, stored, heat, stored.channel_id)
    if not heat.number and not heat.play_offs:
        await _point_to_the_final(bot, stored)
    return stored.channel_id


async def _thread(bot: Holecard, stored: StoredTournament, heat: Heat) -> int:
    """The name is this table's alone, so a thread that was made just before a crash is found again."""
    name = f"Table {heat.number} · tournament {stored.escrow_id}"
    channel = await bot.fetch_channel(stored.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return stored.channel_id
    for thread in await channel.guild.active_threads():
        if (thread.name, thread.parent_id, thread.owner_id) == (name, channel.id, bot.user and bot.user.id):
            return thread.id
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    return (await channel.create_thread(name=name, type=kind, auto_archive_duration=60)).id


async def _call(bot: Holecard, stored: StoredTournament, heat: Heat, channel_id: int) -> None:
    """A mention is also what adds a member to a thread."""
    users, rounds = heat.game.stacks, counted(heat.game.rounds, "round")
    if heat.play_offs:
        news = f"You're tied, so you play off here: {rounds}, with fresh stacks."
    elif heat.number:
        going = words.going_through(heat, f"table {heat.number}")
        news = f"Your table is here. {going} to the final, in <#{stored.channel_id}>."
    elif stored.tournament.qualifiers:
        news = f"You're in the final, which starts here now: {rounds}, with fresh stacks."
    else:
        news = "The tournament starts here now."
    await bot.get_partial_messageable(channel_id).send(
        f"{' '.join(f'<@{user}>' for user in users)} {news}",
        allowed_mentions=discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in users]
        ),
        # Discord drops a message whose nonce it has just seen, so a crash does not call anyone twice.
        nonce=f"{stored.id}:{heat.number}:{heat.play_offs}",
    )


async def _point_to_the_final(bot: Holecard, stored: StoredTournament) -> None:
    tournament = stored.tournament
    for heat in tournament.qualifiers:
        if heat.channel_id and heat.channel_id != stored.channel_id:
            finalists = words.names(tournament, through(heat))
            with suppress(*DISCORD_FAULTS):
                await bot.get_partial_messageable(heat.channel_id).send(
                    f"The final is starting in <#{stored.channel_id}>, with {finalists} from this table.",
                    nonce=f"{stored.id}:{heat.number}:f",
                )
