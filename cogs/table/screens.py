"""Every open table's screen."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import discord

from bot.client import Holecard
from bot.service import tables
from bot.service.work import Showing
from cogs.channel_watch import ChannelWatch
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, custom_id
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.kit.surfaces import ChannelSurface
from cogs.table.painter import Painter
from cogs.table.screen import Screen

_UNKNOWN_MEMBER = 10007
_ROLL_CALL_SECONDS = 2
# A click on a message newer than this may have crossed with the table's last drawing.
_RACE_SECONDS = 60


class Screens(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._painter = Painter()
        self._by_table: dict[int, Screen] = {}
        self._watch = self.cog(ChannelWatch)
        self._watch.on_loss.append(partial(tables.wind_down, self.casino))
        self.casino.watchers.append(lambda showing: self._screen(showing).refresh_soon())
        self.casino.roll_call = self._roll_call

    async def show(self, showing: Showing, reply: Reply | None = None) -> None:
        await self._screen(showing).refresh(reply)

    async def catch_up(self, table_id: int, reply: Reply) -> None:
        """Redraw a message that misled its reader. After a restart, only a click can reach a private one."""
        message = reply.interaction.message
        if message is None or not _has_buttons_of(table_id, message):
            return
        if screen := self._by_table.get(table_id):
            if screen.left_behind(reply):
                await screen.refresh(reply)
        elif self.casino.clock.now() - (message.edited_at or message.created_at).timestamp() > _RACE_SECONDS:
            await reply.update(Layout("This table has closed. Your rounds are in `/history`."))

    def _screen(self, showing: Showing) -> Screen:
        screen = self._by_table.get(showing.table_id)
        if screen is None:
            screen = Screen(self.bot, showing, self._painter, lambda: self._drop(showing))
            self._by_table[showing.table_id] = screen
            if isinstance(screen.surface, ChannelSurface):
                self._watch.watch(screen.surface, screen.repost_soon)
        screen.offer(showing)
        return screen

    def _drop(self, showing: Showing) -> None:
        screen = self._by_table.pop(showing.table_id, None)
        if screen and isinstance(screen.surface, ChannelSurface):
            self._watch.unwatch(screen.surface)

    async def _roll_call(self, guild_id: int, user_ids: Collection[int]) -> list[int]:
        """Discord announces a departure only with a privileged intent, so each member is looked up."""
        gone = []
        with suppress(*DISCORD_FAULTS):
            async with asyncio.timeout(_ROLL_CALL_SECONDS):
                for user_id in user_ids:
                    try:
                        await self.bot.http.get_member(guild_id, user_id)
                    except discord.NotFound as error:
                        if error.code == _UNKNOWN_MEMBER:
                            gone.append(user_id)
        return gone


def _has_buttons_of(table_id: int, message: discord.Message) -> bool:
    """Other messages name a table too, but only its own has Cash out or Join."""
    own = {custom_id("cashout", table_id), custom_id("join", table_id)}
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    return any(isinstance(part, discord.ui.Button) and part.custom_id in own for part in parts)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Screens(bot))
