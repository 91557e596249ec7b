"""Makes, unarchives and archives the threads of a channel's further tables."""

from contextlib import suppress

import discord

from bot.runtime import logs
from bot.runtime.language import say
from bot.time_limit import time_limit
from cogs.kit.feature import Feature
from cogs.kit.reply import DISCORD_FAULTS, describe
from db.table_threads import TableThread

# Discord publishes no limit on making threads, and a member does not wait out a long one.
THREAD_SECONDS = 20
# It was deleted, or hidden from the bot.
_OUT_OF_REACH = (discord.NotFound, discord.Forbidden)

log = logs.Log(__name__)


class TableThreads(Feature):
    """The service's `ManagesThreads`."""

    async def open_thread(self, thread: TableThread) -> int:
        async with time_limit(THREAD_SECONDS):
            with suppress(*_OUT_OF_REACH):
                if found := await self._find(thread):
                    return (await found.edit(archived=False) if found.archived else found).id
            channel, name = await self._parent(thread), await self._name(thread)
            kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
            return (await channel.create_thread(name=name, type=kind, auto_archive_duration=60)).id

    async def archive_thread(self, thread: TableThread) -> bool:
        try:
            with suppress(*_OUT_OF_REACH):
                async with time_limit(THREAD_SECONDS):
                    if (found := await self._find(thread)) and not found.archived:
                        await found.edit(archived=True)
        except DISCORD_FAULTS as fault:
            log.warning("A table's thread could not be archived: %s", describe(fault))
            return False
        return True

    async def _find(self, thread: TableThread) -> discord.Thread | None:
        with suppress(*_OUT_OF_REACH):
            stored = thread.thread_id and await self.bot.fetch_channel(thread.thread_id)
            if isinstance(stored, discord.Thread) and not stored.locked:
                return stored
        # One that was made just before a crash has no stored id.
        own = thread.parent_channel, self.bot.user and self.bot.user.id, await self._name(thread)
        active = await (await self._parent(thread)).guild.active_threads()
        return discord.utils.find(
            lambda it: (it.parent_id, it.owner_id, it.name) == own and not it.locked, active
        )

    async def _name(self, thread: TableThread) -> str:
        async with self.bot.languages.addressing(thread.guild_id):
            return say("Table {number}", number=thread.number)

    async def _parent(self, thread: TableThread) -> discord.TextChannel:
        channel_id = thread.parent_channel
        channel = self.bot.get_channel(channel_id) or await self.bot.fetch_channel(channel_id)
        assert isinstance(channel, discord.TextChannel)
        return channel
