"""Keeps every table's message in step with it."""

from contextlib import nullcontext
from functools import partial

import discord

from blackjack.errors import Refused, Why
from blackjack.table.commands import Bet, Command, Play
from bot.client import Holecard
from bot.runtime.events import after_commit
from bot.service import tables
from bot.service.events import TableChanged, TableGone
from bot.service.public_table import PublicTable
from bot.service.tables import delivery
from bot.service.work import Change
from cogs.kit.feature import Feature
from cogs.kit.message_registry import MessageRegistry
from cogs.kit.reply import Reply
from cogs.table.emojis import CardEmojis
from cogs.table.live import LiveTable
from cogs.table.message import gone_message

# A click on a message newer than this may have crossed with the table's last drawing.
_RACE_SECONDS = 60


class TableDisplay(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        self._emojis = CardEmojis(bot)

    @after_commit
    def on_change(self, event: TableChanged) -> None:
        if not event.answered:
            self.casino.tasks.spawn(self._message(event.table).refresh)

    @after_commit
    async def on_gone(self, event: TableGone) -> None:
        """Each process that showed a private table has a message of its own for it."""
        live = self.cog(MessageRegistry).find(LiveTable, event.table_id)
        if live and live.private:
            await live.show_gone()

    async def show(self, table: PublicTable, reply: Reply | None = None) -> bool:
        """Whether the table now has a message."""
        message = self._message(table)
        await message.refresh(reply)
        return message.has_message

    async def play(self, reply: Reply, table_id: int, order: Command) -> Change:
        """Run a member's command, and show the table. A click in a private menu is left to be answered."""
        aside = is_aside(reply, table_id)
        live = self.cog(MessageRegistry).find(LiveTable, table_id)
        one_tap = isinstance(order, Play) or (isinstance(order, Bet) and order.for_round is not None)
        tap = reply.tap if one_tap and not aside else None
        if live and tap and live.just_swapped(tap, is_move=isinstance(order, Play)):
            raise Refused(Why.STALE)
        change = await tables.play(self.casino, reply.caller, table_id, order)
        if aside:
            self.casino.tasks.spawn(self._message(change.table).refresh)
        else:
            await self.show(change.table, reply)
        return change

    async def catch_up(self, table_id: int, reply: Reply) -> None:
        """Redraw a message that misled its reader. After a restart, only a click can reach a private one."""
        message = reply.interaction.message
        if message is None or not _has_buttons_of(table_id, message):
            return
        if await self.redraw_if_behind(table_id, reply):
            return
        if self.casino.clock.now() - (message.edited_at or message.created_at).timestamp() > _RACE_SECONDS:
            async with nullcontext() if reply.on_private_message else reply.for_everyone():
                await reply.update(gone_message())

    async def redraw_if_behind(self, table_id: int, reply: Reply) -> bool:
        """For a click on the table's own message. False if the table has gone."""
        if (live := self.cog(MessageRegistry).find(LiveTable, table_id)) is None:
            # Just after a restart, an open table may not have been resumed yet.
            try:
                live = self._message(await delivery.load(self.casino, reply.caller.guild_id, table_id))
            except Refused:
                return False
        if live.left_behind(reply):
            await live.refresh(reply)
        return True

    def follow_click(self, table_id: int, reply: Reply) -> None:
        """A crash can leave a newer message than the stored one. Any click on it makes it the table's."""
        live, message = self.cog(MessageRegistry).find(LiveTable, table_id), reply.interaction.message
        if live is None or message is None or reply.on_private_message:
            return
        if message.id > (live.surface.message_id or message.id) and _has_buttons_of(table_id, message):
            self.casino.tasks.spawn(partial(live.move_to, message.id))

    def _message(self, table: PublicTable) -> LiveTable:
        make = partial(LiveTable, self.bot, table, self._emojis)
        message = self.cog(MessageRegistry).find_or_add(LiveTable, table.id, make)
        message.offer(table)
        return message


def is_aside(reply: Reply, table_id: int) -> bool:
    """Whether a click came from a private message other than the table itself, such as More."""
    message = reply.interaction.message
    return message is not None and reply.on_private_message and not _has_buttons_of(table_id, message)


def _has_buttons_of(table_id: int, message: discord.Message) -> bool:
    """Other messages name a table too. Only its own has More or, from the first release, Join or Hit."""
    own = (f"more:{table_id}:", f"join:{table_id}:", f"move:{table_id}:")
    items = discord.ui.LayoutView.from_message(message, timeout=None).walk_children()
    return any(f"{item.custom_id}:".startswith(own) for item in items if isinstance(item, discord.ui.Button))
