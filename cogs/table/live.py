"""One table's message, kept in step with the table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from blackjack.table.commands import Abort, WindDown
from blackjack.view import Stage, TableView
from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.jobs import Call
from bot.service import tables
from bot.service.public_table import PublicTable
from bot.service.work import Work
from cogs.kit.live_message import LiveMessage
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.kit.surfaces import Unreachable
from cogs.table.message import table_message
from cogs.table.painter import Painter
from db import tables as stored_tables
from db.database import StorageError

# How long a private table's unseen ending waits for its owner's next click.
LINGER_SECONDS = 3600


class LiveTable(LiveMessage):
    def __init__(self, bot: Holecard, table: PublicTable, painter: Painter, done: Callable[[], None]) -> None:
        self.private = table.owner_id is not None
        super().__init__(
            bot, table.guild_id, None if self.private else table.channel_id, table.message_id, done
        )
        self.latest = table
        self._painter = painter
        self._shown: TableView | None = None
        self._never_seen = table.version == 1 and table.tournament_id is None
        self._may_attach = True
        self._wound_down = False

    def left_behind(self, reply: Reply) -> bool:
        """Whether the message that was clicked is out of date, with no drawing on its way."""
        if self.drawing or self.private != reply.on_private_message:
            return False
        elsewhere = self.in_channel is not None and self.in_channel.message_id != reply.message_id
        return elsewhere or self.latest.view != self._shown

    def offer(self, table: PublicTable) -> None:
        if table.version > self.latest.version:
            self.latest = table
            if self.in_channel:
                self.in_channel.deletions = 0
                self.in_channel.follow(table.message_id)

    def keep_token(self, reply: Reply) -> None:
        self._never_seen = False
        super().keep_token(reply)

    async def draw(self, reply: Reply | None) -> None:
        logs.note(table=self.latest.id)
        view = self.latest.view
        if reply:
            self._may_attach = reply.interaction.app_permissions.attach_files
            self._never_seen &= reply.is_command
        elif view == self._shown and not (self.in_channel and self.in_channel.message_id is None):
            return
        picture = None
        if view.round and view.terms.picture and self._may_attach and not self.casino.backlog.behind:
            picture = await self._painter.paint(view.round)
        between_rounds = not view.in_play or (self._shown is not None and not self._shown.in_play)
        may_move = between_rounds and view.stage is not Stage.CLOSED
        self._shown = None
        try:
            await self._put(view, picture, reply, may_move=may_move)
        except (Unreachable, *DISCORD_FAULTS):
            if self._never_seen:
                # Now, before a timer plays the hand. Nobody has seen a card, so nobody is let off a loss.
                self._never_seen = False
                await tables.order(self.casino, self.latest, Abort(""))
            raise
        self._shown, self._never_seen, self._wound_down = view, False, False
        if view.stage is Stage.CLOSED:
            await self.finish()

    async def undelivered(self, *, for_good: bool) -> None:
        closed = self.latest.view.stage is Stage.CLOSED
        if closed and self.private:
            await self.casino.transact_until_done(self.guild_id, self.forget)
            self.casino.jobs.after(LINGER_SECONDS, Call(self.guild_id, self.finish))
        elif closed:
            await self.finish()
        elif for_good and not (self.private or self._wound_down):
            self._wound_down = True
            await tables.order(self.casino, self.latest, WindDown())

    def repost(self) -> None:
        self.casino.tasks.spawn(self._repost)

    def store_message_id(self, work: Work, message_id: int) -> None:
        tables.note_message(work, self.latest.id, message_id)

    def forget(self, work: Work) -> None:
        stored_tables.forget(work.connection, self.latest.id)

    async def _repost(self) -> None:
        if self.casino.database.shared and self.in_channel:
            with suppress(StorageError):
                find = partial(stored_tables.find_message, table_id=self.latest.id)
                self.in_channel.follow(await self.casino.read(find))
        await self.refresh()

    async def _put(
        self, view: TableView, picture: bytes | None, reply: Reply | None, *, may_move: bool
    ) -> None:
        try:
            await self.surface.put(table_message(self.latest, view, picture), reply, may_move=may_move)
        except Unreachable:
            if picture is None or self.private:
                raise
            # It may be only the permission to attach that is gone.
            self._may_attach = False
            await self.surface.put(table_message(self.latest, view, None), None, may_move=may_move)
