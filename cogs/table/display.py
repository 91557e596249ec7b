"""Keeps every table's message in step with it."""

from functools import partial

import discord

from bot.client import Holecard
from bot.runtime.events import after_commit
from bot.service.events import TableChanged
from bot.service.public_table import PublicTable
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, custom_id
from cogs.kit.message_registry import MessageRegistry
from cogs.kit.reply import Reply
from cogs.table.live import LiveTable
from cogs.table.painter import Painter

# A click on a message newer than this may have crossed with the table's last drawing.
_RACE_SECONDS = 60


class TableDisplay(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._painter = Painter()

    @after_commit
    def on_change(self, event: TableChanged) -> None:
        if not event.answered:
            self.casino.tasks.spawn(self._message(event.table).refresh)

    async def show(self, table: PublicTable, reply: Reply | None = None) -> None:
        await self._message(table).refresh(reply)

    async def catch_up(self, table_id: int, reply: Reply) -> None:
        """Redraw a message that misled its reader. After a restart, only a click can reach a private one."""
        message = reply.interaction.message
        if message is None or not _has_buttons_of(table_id, message):
            return
        if live := self.cog(MessageRegistry).find(LiveTable, table_id):
            if live.left_behind(reply):
                await live.refresh(reply)
        elif self.casino.clock.now() - (message.edited_at or message.created_at).timestamp() > _RACE_SECONDS:
            await reply.update(Layout("This table has closed. Your rounds are in `/history`."))

    def _message(self, table: PublicTable) -> LiveTable:
        make = partial(LiveTable, self.bot, table, self._painter)
        message = self.cog(MessageRegistry).find_or_add(LiveTable, table.id, make)
        message.offer(table)
        return message


def _has_buttons_of(table_id: int, message: discord.Message) -> bool:
    """Other messages name a table too, but only its own has Cash out or Join."""
    own = {custom_id("cashout", table_id), custom_id("join", table_id)}
    parts = discord.ui.LayoutView.from_message(message).walk_children()
    return any(isinstance(part, discord.ui.Button) and part.custom_id in own for part in parts)
