"""Tells the service which servers the bot is in."""

import discord
from discord.ext import commands

from bot.runtime.jobs import ALL_SERVERS
from bot.service.privacy import retention
from cogs.kit.feature import Feature


class Retention(Feature):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.casino.jobs.run(retention.DailyCleanUp(ALL_SERVERS))

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        await retention.note_presence(self.casino, guild.id)
