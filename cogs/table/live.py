"""One table's message: its newest state, after the frames of the dealer's reveal if there are any."""

from collections.abc import Callable, Sequence, Set
from contextlib import closing, suppress
from functools import partial
from math import inf
from typing import NamedTuple

from blackjack import beats
from blackjack.errors import Refused
from blackjack.view import RoundView, Stage, TableView
from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.events import Event
from bot.runtime.jobs import Call
from bot.runtime.taps import Tap
from bot.service import tables
from bot.service.public_table import PublicTable
from bot.service.tables.delivery import TableUnreachable, newest
from bot.service.work import Work
from cogs.kit.layout import Item, Layout
from cogs.kit.live_message import LiveMessage
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.kit.surfaces import ChannelSurface, Undeliverable
from cogs.picture.decor import Decor
from cogs.table.emojis import CardEmojis
from cogs.table.hooks import decor_of
from cogs.table.message import gone_message, table_message
from cogs.table.painter import paint, paint_first_dealer
from cogs.table.recap import recap_with_podium
from cogs.table.uploads import Uploads
from db import tables as stored_tables
from db.errors import StorageError

# How long a private table's unseen ending waits for its owner's next click.
LINGER_SECONDS = 3600
# The least time between two moves down the channel.
MOVE_SECONDS = 15


class Frame(NamedTuple):
    round: RoundView
    until: float
    # The table as it was before the round settled.
    before: PublicTable


class _Move(NamedTuple):
    at: float
    version: int


class LiveTable(LiveMessage):
    def __init__(
        self, bot: Holecard, table: PublicTable, emojis: CardEmojis, done: Callable[[], None]
    ) -> None:
        self.private = table.owner_id is not None
        super().__init__(
            bot, table.guild_id, None if self.private else table.channel_id, table.message_id, done
        )
        self._emojis = emojis
        self._uploads = Uploads(bot.casino.clock)
        self.latest = table
        # What comes before `latest`. The first is the one to show now.
        self._frames: list[Frame] = []
        # What the message shows. None for a frame, and whenever Discord has yet to confirm a drawing.
        self._shown: PublicTable | None = None
        # Whose avatars are in its picture.
        self._faces: Set[int] = frozenset()
        self._last_move = _Move(0, 0)
        # Whether the first row has moves or bets, and when Discord took the drawing that swapped them.
        self._has_moves: bool | None = None
        self._swapped_at = -inf

    @property
    def closed(self) -> bool:
        return self.latest.view.stage is Stage.CLOSED

    @property
    def has_message(self) -> bool:
        return self.surface.reachable and bool(self._shown or self.surface.message_id)

    @property
    def revealing(self) -> bool:
        return bool(self._frames) and self._shown is None

    def left_behind(self, reply: Reply) -> bool:
        """Whether the message that was clicked is out of date, with no drawing on its way."""
        if self.drawing or self._frames or self.private != reply.on_private_message:
            return False
        elsewhere = not self.private and self.surface.message_id != reply.message_id
        return elsewhere or self._shown is None or self._shown.view != self.latest.view

    def just_swapped(self, tap: Tap, *, is_move: bool) -> bool:
        """Whether a move has just taken the place of a bet under the member's finger, or the reverse."""
        if self._has_moves is (not is_move) and self.drawing:
            # The tap has overtaken Discord's answer to that drawing, so its message gives the time.
            return tap.comes_just_after(tap.screen.drawn_at)
        return self._has_moves is is_move and tap.comes_just_after(self._swapped_at)

    def _note_first_row(self, *, has_moves: bool) -> None:
        if self._has_moves is (not has_moves) and self.surface.screen:
            self._swapped_at = self.surface.screen.drawn_at
        self._has_moves = has_moves

    def offer(self, table: PublicTable) -> None:
        if table.version <= self.latest.version:
            return
        if table.view.result_at <= self.casino.clock.now():
            self._frames = []
        elif table.view.result_at != self.latest.view.result_at:
            self._frames = _reveal(table.view, self.latest)
        self.latest = table
        if isinstance(self.surface, ChannelSurface):
            self.surface.deletions = 0
            self.surface.follow(table.message_id)

    async def draw(self, reply: Reply | None) -> None:
        logs.note(table=self.latest.id)
        if reply:
            self._uploads.note_permission(reply)
        if not (self._frames and await self._draw_frame(self._frames[0], reply)):
            self._frames = []
            await self._draw_latest(reply)

    async def _draw_frame(self, frame: Frame, reply: Reply | None) -> bool:
        """False if the reveal is to be left out: under load, after a failure, or for a new message."""
        if self.casino.backlog.busy or (reply and reply.is_command):
            return False
        table = self.latest
        # A rank that the round earned, or a new dealer, would give its result away.
        decor = decor_of(table)._replace(ranks=decor_of(frame.before).ranks, next_dealer=None)
        picture = await self._paint(table, decor, frame.round)
        if picture is None and self._wants_picture(table):
            return False
        self._shown = None
        try:
            with closing(self._layout(table, decor, picture, frame.round)) as layout:
                await self.surface.put_frame(layout, reply)
        except (Undeliverable, *DISCORD_FAULTS):
            return False
        # A frame's moves are disabled, so nobody aims at them.
        self._note_first_row(has_moves=False)
        if reply and picture:
            self._uploads.note_speed(reply)
        self.casino.jobs.at(frame.until, Call(self.guild_id, self._next_frame))
        return True

    async def _next_frame(self) -> None:
        # A slow edit costs a frame, and does not hold up the result.
        self._frames = [frame for frame in self._frames[1:] if frame.until > self.casino.clock.now()]
        await self.refresh()

    async def _draw_latest(self, reply: Reply | None) -> None:
        table, message_id, decor = self.latest, self.surface.message_id, decor_of(self.latest)
        up_to_date = self._shows(table, decor) and (self.private or message_id)
        if reply is None and up_to_date and not (self._follows_chat and self._may_move):
            return
        picture = await self._paint(table, decor, table.view.round)
        recap = await recap_with_podium(table) if picture else []
        self._shown = None
        with closing(self._layout(table, decor, picture, recap=recap)) as layout:
            out_of_sight = self.surface.buried or self.surface.old
            await self.surface.put(layout, reply, move=out_of_sight and self._may_move)
        self._shown, self._faces = table, frozenset(decor.avatars)
        self._note_first_row(has_moves=table.view.in_play)
        if reply and picture:
            self._uploads.note_speed(reply)
        if message_id and self.surface.message_id != message_id:
            self._last_move = _Move(self.casino.clock.now(), table.version)
        if table.view.stage is Stage.CLOSED:
            await self.finish()
        elif not self._may_move:
            self.buried()

    def _shows(self, table: PublicTable, decor: Decor) -> bool:
        """An avatar that has arrived waits for the next drawing. One that was turned off does not."""
        if self._shown is None or self._shown.view != table.view or not self._faces <= decor.avatars.keys():
            return False
        return decor_of(self._shown)._replace(avatars=decor.avatars) == decor

    def _wants_picture(self, table: PublicTable) -> bool:
        return table.view.terms.picture and self._uploads.allowed

    async def _paint(self, table: PublicTable, decor: Decor, round_: RoundView | None) -> bytes | None:
        if not self._wants_picture(table):
            return None
        if round_ is None:
            return await paint_first_dealer(self.casino.backlog, table.view, decor)
        return await paint(self.casino.backlog, round_, decor)

    def _layout(
        self,
        table: PublicTable,
        decor: Decor,
        picture: bytes | None,
        frame: RoundView | None = None,
        recap: Sequence[str | Item] = (),
    ) -> Layout:
        def as_text() -> Layout:
            self._uploads.pause()
            return self._layout(table, decor, None, frame)

        layout = table_message(table, picture, decor, self._emojis.write, frame, recap)
        layout.as_text = as_text
        return layout

    def buried(self) -> None:
        if self._follows_chat and self._may_move:
            self.casino.tasks.spawn(self.refresh)
        elif self._follows_chat:
            self.casino.jobs.at(self._last_move.at + MOVE_SECONDS, self._redraw)

    @property
    def _follows_chat(self) -> bool:
        """Once for each change, so that a table that nobody plays stays where it is."""
        return self.surface.buried and self._last_move.version < self.latest.version and not self._frames

    @property
    def _may_move(self) -> bool:
        view = self.latest.view
        worth_it = not self.closed or (view.recap is not None and not view.terms.rounds)
        return worth_it and self.casino.clock.now() >= self._last_move.at + MOVE_SECONDS

    async def move_to(self, message_id: int) -> None:
        """Take up a newer message of this table, if that is what it is."""
        async with self._lock:
            if not (isinstance(self.surface, ChannelSurface) and self.surface.is_newer(message_id)):
                return
            await self.surface.adopt(message_id)
            self._shown = None
        await self.refresh()

    def repost(self) -> None:
        self.casino.tasks.spawn(self._repost)

    async def _repost(self) -> None:
        # Another process on this shard may have deleted it to move it.
        if self.casino.database.shared and isinstance(self.surface, ChannelSurface):
            with suppress(StorageError):
                find = partial(stored_tables.find_message, table_id=self.latest.id)
                self.surface.follow(await self.casino.read(find))
        await self.refresh()

    async def take_newest(self) -> bool:
        try:
            table = await newest(self.casino, self.latest)
        except Refused:
            await self.show_gone()
            return False
        newer = table.version > self.latest.version
        self.offer(table)
        return newer

    async def show_gone(self) -> None:
        """Another process has closed the table, and this one never saw how it ended."""
        if not self.closed:
            async with self.bot.languages.addressing(self.guild_id, self.surface.members_language(None)):
                with suppress(Undeliverable, *DISCORD_FAULTS):
                    await self.surface.put(gone_message(), None)
            await self.finish()

    def unreachable_event(self) -> Event | None:
        # A private table plays on, and its owner's next click reaches it.
        return None if self.private else TableUnreachable(self.latest.id)

    async def give_up(self) -> None:
        self._frames = []
        if self.closed and self.private:
            await self.casino.transact_until_done(self.guild_id, self.forget)
            self.casino.jobs.after(LINGER_SECONDS, Call(self.guild_id, self.finish))
        elif self.closed:
            await self.finish()

    def store_message_id(self, work: Work, message_id: int) -> None:
        tables.note_message(work, self.latest.id, message_id)

    def forget(self, work: Work) -> None:
        stored_tables.forget(work.connection, self.latest.id)


def _reveal(view: TableView, before: PublicTable) -> list[Frame]:
    """The dealer's beats, timed so that the last one ends as the result is due."""
    rounds = beats.frames(view.round) if view.round else []
    start = view.result_at - len(rounds) * beats.BEAT_SECONDS
    return [
        Frame(round_, start + number * beats.BEAT_SECONDS, before) for number, round_ in enumerate(rounds, 1)
    ]
