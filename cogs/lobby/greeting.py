"""The one message with which the bot greets a server that has added it."""

from functools import partial

import discord
from discord.ext import commands

from bot.runtime.jobs import ALL_SERVERS, Call
from bot.runtime.language import say, say_as
from bot.service import members
from bot.text import chips
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, button, row
from cogs.kit.next_steps import play_button
from cogs.kit.notices import post_notice
from cogs.kit.permissions import missing_to_post
from cogs.lobby import service
from db.columns import DAY


class Greeting(Feature):
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._greet_if_new(guild, if_unknown=False)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.casino.jobs.run(Call(ALL_SERVERS, self._greet_at_first_start))

    async def _greet_at_first_start(self) -> None:
        """An operator's own server usually adds the bot before it has ever run."""
        if await service.claim_first_start(self.casino):
            for guild in self.bot.guilds:
                await self._greet_if_new(guild, if_unknown=True)

    async def _greet_if_new(self, guild: discord.Guild, *, if_unknown: bool) -> None:
        # Discord's own date, since a server that is back from an outage can be announced as joined.
        joined = None if guild.unavailable else guild.me and guild.me.joined_at
        if joined and self.casino.clock.now() - joined.timestamp() < DAY:
            greet = partial(self._greet, guild, int(joined.timestamp()), if_unknown=if_unknown)
            await self.casino.jobs.run(Call(guild.id, greet))

    async def _greet(self, guild: discord.Guild, joined_at: int, *, if_unknown: bool) -> None:
        settings = await members.settings(self.casino, guild.id)
        channel = _best_channel(guild, settings.channels)
        if channel and await service.claim_greeting(self.casino, guild.id, joined_at, if_unknown=if_unknown):
            async with self.bot.languages.addressing(guild.id):
                text = say(
                    "I deal blackjack for up to seven, for play money. Everyone starts with {chips}.",
                    chips=chips(settings.starting_chips),
                )
                greeting = Layout(text, row(play_button(), button(say_as("button", "Set up"), "setup")))
            await post_notice(self.bot, guild.id, channel.id, greeting, None)


def _best_channel(guild: discord.Guild, for_tables: tuple[int, ...]) -> discord.TextChannel | None:
    """Where members can play and chat, so not the rules or the staff's room. Then the system channel."""

    def merit(channel: discord.TextChannel) -> tuple[bool, ...]:
        everyone_chats = channel.permissions_for(guild.default_role).send_messages
        return channel.id in for_tables, everyone_chats, channel == guild.system_channel

    allowed = (
        each for each in guild.text_channels if not missing_to_post(each, each.permissions_for(guild.me))
    )
    return max(allowed, key=merit, default=None)
