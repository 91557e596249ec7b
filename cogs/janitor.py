"""Tells the janitor which servers the bot is in."""

import discord
from discord.ext import commands

from bot.client import Holecard
from bot.service.janitor import Janitor
from cogs.kit.feature import Feature


class Retention(Feature):
    async def cog_load(self) -> None:
        # A server in an outage stays in the cache, so an outage is not taken for a removal.
        self._janitor = Janitor(
            self.casino, self.bot.settings.owns, lambda guild_id: self.bot.get_guild(guild_id) is not None
        )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.casino.scheduler.spawn(self._janitor.sweep)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        await self._janitor.note_presence(guild.id)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Retention(bot))
