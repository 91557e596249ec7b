"""One table's message, kept in step with the table."""

from collections.abc import Callable
from contextlib import suppress

from blackjack.errors import Refusal
from blackjack.table.commands import Abort, WindDown
from blackjack.view import Stage, TableView
from bot.client import Holecard
from bot.service import tables
from bot.service.work import Showing
from cogs.kit.live_message import LiveMessage
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.kit.surfaces import ChannelSurface, PrivateSurface, Unreachable
from cogs.table.message import table_message
from cogs.table.painter import Painter
from db.database import StorageError

# How long a private table's unseen ending waits for its owner's next click.
LINGER_SECONDS = 3600


class Screen(LiveMessage):
    def __init__(self, bot: Holecard, showing: Showing, painter: Painter, done: Callable[[], None]) -> None:
        super().__init__(bot)
        self.latest = showing
        self.private = showing.owner_id is not None
        self.surface = (
            PrivateSurface(bot)
            if self.private
            else ChannelSurface(bot, showing.channel_id, showing.message_id, self._posted)
        )
        self._painter = painter
        self._done = done
        self._shown: TableView | None = None
        self._never_seen = showing.version == 1 and showing.tournament_id is None
        self._may_attach = True
        self._wound_down = False

    def left_behind(self, reply: Reply) -> bool:
        """Whether the message that was clicked is out of date, with no drawing on its way."""
        if self.drawing or self.private != reply.on_private_message:
            return False
        elsewhere = isinstance(self.surface, ChannelSurface) and self.surface.message_id != reply.message_id
        return elsewhere or self.latest.view != self._shown

    def offer(self, showing: Showing) -> None:
        if showing.version > self.latest.version:
            self.latest = showing
            if isinstance(self.surface, ChannelSurface):
                self.surface.deletions = 0
                self.surface.follow(showing.message_id)

    def lend(self, reply: Reply) -> None:
        self._never_seen = False
        self.surface.lend(reply)

    def repost_soon(self) -> None:
        self.bot.casino.scheduler.spawn(self._repost)

    async def draw(self, reply: Reply | None) -> None:
        view = self.latest.view
        if reply:
            self._may_attach = reply.interaction.app_permissions.attach_files
            self._never_seen &= reply.is_command
        elif view == self._shown and not self._deleted:
            return
        picture = None
        if view.round and view.terms.picture and self._may_attach and not self.bot.casino.backlog.behind:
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
                await self.bot.casino.tend(self.latest.guild_id, self.latest.table_id, Abort(""))
            raise
        self._shown, self._never_seen, self._wound_down = view, False, False
        if view.stage is Stage.CLOSED:
            await self._finish()

    async def undelivered(self, *, for_good: bool) -> None:
        showing, casino = self.latest, self.bot.casino
        if showing.view.stage is Stage.CLOSED:
            await self._finish(linger=LINGER_SECONDS if self.private else 0)
        elif for_good and not (self.private or self._wound_down):
            self._wound_down = True
            await casino.tend(showing.guild_id, showing.table_id, WindDown())

    @property
    def _deleted(self) -> bool:
        return isinstance(self.surface, ChannelSurface) and self.surface.message_id is None

    async def _repost(self) -> None:
        if self.bot.casino.shared and isinstance(self.surface, ChannelSurface):
            with suppress(StorageError):
                self.surface.follow(await tables.stored_message(self.bot.casino, self.latest.table_id))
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

    async def _posted(self, message_id: int) -> None:
        # If this is not stored, a restart posts the table afresh.
        with suppress(StorageError, Refusal):
            await tables.note_message(self.bot.casino, self.latest.guild_id, self.latest.table_id, message_id)

    async def _finish(self, linger: float = 0) -> None:
        casino = self.bot.casino
        with suppress(StorageError, Refusal):
            await tables.forget(casino, self.latest.guild_id, self.latest.table_id)
        casino.scheduler.arm((self, "linger"), casino.clock.now() + linger if linger else None, self._finish)
        if not linger:
            self._done()
