"""Finds each game its place, and calls its players there."""

import re
from contextlib import suppress

import discord

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.language import lazy, say
from bot.service.alerts import Alert, alert_daily
from bot.time_limit import time_limit
from cogs.kit.feature import Feature
from cogs.kit.reply import DISCORD_FAULTS, describe
from cogs.table.words import round_count
from cogs.tournament import words
from cogs.tournament.rules.ranking import through
from cogs.tournament.rules.state import Heat
from cogs.tournament.store import StoredTournament

# A table does not wait out a long rate limit for its thread.
THREAD_SECONDS = 20
_NUMBER = re.compile(r"\d+")

NO_THREAD = Alert(
    "no_thread", lazy("I could not use a thread for a tournament's table, so it played in the channel.")
)

log = logs.Log(__name__)


class PlayerCalls(Feature):
    """The service's `CallsPlayers`."""

    async def call_players(self, stored: StoredTournament, heat: Heat) -> int:
        async with self.bot.languages.addressing(stored.guild_id):
            return await _call_to_a_place(self.bot, stored, heat)


async def _call_to_a_place(bot: Holecard, stored: StoredTournament, heat: Heat) -> int:
    """A qualifier plays in its thread or, if that cannot be had, in the tournament's own channel."""
    if heat.number:
        try:
            async with time_limit(THREAD_SECONDS):
                channel_id = heat.channel_id or await _thread(bot, stored, heat)
            await _call(bot, stored, heat, channel_id)
            return channel_id
        except DISCORD_FAULTS as fault:
            log.warning("A tournament's table has no thread, so it plays in the channel: %s", describe(fault))
            await alert_daily(bot.casino, stored.guild_id, NO_THREAD)
    with suppress(*DISCORD_FAULTS):
        await _call(bot, stored, heat, stored.channel_id)
    if not heat.number and not heat.play_offs:
        await _point_to_the_final(bot, stored)
    return stored.channel_id


async def _thread(bot: Holecard, stored: StoredTournament, heat: Heat) -> int:
    """The numbers in its name are this table's alone, so a thread made just before a crash is found again."""
    tournament = say("tournament {number}", number=stored.escrow_id)
    name = f"{words.title(stored.tournament, heat, 0)} · {tournament}"
    channel = await bot.fetch_channel(stored.channel_id)
    if not isinstance(channel, discord.TextChannel):
        return stored.channel_id
    for thread in await channel.guild.active_threads():
        own = (thread.parent_id, thread.owner_id) == (channel.id, bot.user and bot.user.id)
        if own and _NUMBER.findall(thread.name) == _NUMBER.findall(name):
            return thread.id
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    return (await channel.create_thread(name=name, type=kind, auto_archive_duration=60)).id


async def _call(bot: Holecard, stored: StoredTournament, heat: Heat, channel_id: int) -> None:
    """A mention is also what adds a member to a thread."""
    users, rounds = heat.game.stacks, round_count(heat.game.rounds)
    if heat.play_offs:
        news = say("You're tied, so you play off here: {rounds}, with fresh stacks.", rounds=rounds)
    elif heat.number:
        news = say("Your table is here.") + " " + words.going_through(heat, stored.channel_id)
    elif stored.tournament.qualifiers:
        news = say("You're in the final, which starts here now: {rounds}, with fresh stacks.", rounds=rounds)
    else:
        news = say("The tournament starts here now.")
    await bot.get_partial_messageable(channel_id).send(
        f"{' '.join(f'<@{user}>' for user in users)} {news}",
        allowed_mentions=discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in users]
        ),
        # Discord drops a message whose nonce it has just seen, so a crash does not call anyone twice.
        nonce=f"{stored.id}:{heat.number}:{heat.play_offs}",
    )


async def _point_to_the_final(bot: Holecard, stored: StoredTournament) -> None:
    tournament, final = stored.tournament, f"<#{stored.channel_id}>"
    for heat in tournament.qualifiers:
        if heat.channel_id and heat.channel_id != stored.channel_id:
            news = say("The final is starting in {channel}.", channel=final)
            if finalists := through(heat):
                news = say(
                    "The final is starting in {channel}, with {names} from this table.",
                    channel=final,
                    names=words.names(tournament, finalists),
                )
            with suppress(*DISCORD_FAULTS):
                await bot.get_partial_messageable(heat.channel_id).send(
                    news, nonce=f"{stored.id}:{heat.number}:f"
                )
