"""A tournament's message, kept in step with it at a pace that Discord allows."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from blackjack.errors import Refusal
from blackjack.tournament.state import Ending
from bot.client import Holecard
from bot.service import tournaments
from cogs.kit.live_message import LiveMessage
from cogs.kit.reply import Reply
from cogs.kit.surfaces import BURIED_AFTER_MESSAGES, ChannelSurface
from cogs.tournament.message import tournament_message
from db.database import StorageError
from db.tournaments import StoredTournament

# Edits are limited for each channel, and a table in the same channel needs most of them.
PACE_SECONDS = 6
# Nothing follows a result that would draw it again, so it is tried for an hour.
RESULT_TRIES, RESULT_RETRY_SECONDS = 12, 300


class Standings(LiveMessage):
    def __init__(self, bot: Holecard, stored: StoredTournament, done: Callable[[], None]) -> None:
        super().__init__(bot)
        self.latest = stored
        self.surface = ChannelSurface(bot, stored.channel_id, stored.message_id, self._posted)
        self._done = done
        self._timer = ("standings", stored.id)
        self._shown: list[dict[str, Any]] | None = None
        self._drawn_at = 0.0
        self._drawn_version = 0
        self._result_tries = 0

    def offer(self, stored: StoredTournament) -> None:
        if stored.version > self.latest.version:
            self.latest, self.surface.deletions = stored, 0
            if stored.tournament.ending:
                # The result is worth one more try, in case a lost permission is back.
                self._unreachable = False

    def refresh_in_turn(self) -> None:
        """Call this at every move. Changes show at the first one after the interval, or in a lull."""
        if self._drawn_version != self.latest.version:
            self.pace()

    def lend(self, reply: Reply) -> None:
        self.surface.lend(reply)

    async def draw(self, reply: Reply | None) -> None:
        tournament, layout = self.latest.tournament, tournament_message(self.latest)
        drawing = layout.to_components()  # type: ignore[no-untyped-call]
        self._drawn_version = self.latest.version
        if reply is None and drawing == self._shown and self.surface.message_id:
            return
        if tournament.ending is Ending.PAID:
            # The result belongs under the last table, where everyone is looking.
            self.surface.messages_below = BURIED_AFTER_MESSAGES
        elif tournament.final:
            # Until then, the bottom of the channel is that table's.
            self.surface.messages_below = 0
        self._shown = None
        self._drawn_at = self.bot.casino.clock.now()
        # This drawing has all that a waiting one would have shown.
        self._refresh_at(None)
        await self.surface.put(layout, reply, may_move=True)
        self._shown = drawing
        if tournament.ending:
            await self._finish()

    async def undelivered(self, *, for_good: bool) -> None:
        stored = self.latest
        if stored.tournament.ending:
            self._result_tries += 1
            if for_good or self._result_tries > RESULT_TRIES:
                await self._finish()
            else:
                self._refresh_at(self.bot.casino.clock.now() + RESULT_RETRY_SECONDS)
        elif for_good and stored.tournament.signing_up:
            await tournaments.abandon(self.bot.casino, stored.guild_id, stored.channel_id)

    def pace(self) -> None:
        now = self.bot.casino.clock.now()
        if now >= self._drawn_at + PACE_SECONDS:
            self._refresh_at(now)
        elif not self.bot.casino.scheduler.armed(self._timer):
            self._refresh_at(now + PACE_SECONDS)

    def _refresh_at(self, moment: float | None) -> None:
        self.bot.casino.scheduler.arm(self._timer, moment, self.refresh)

    async def _posted(self, message_id: int) -> None:
        # If this is not stored, a restart posts the message afresh.
        with suppress(StorageError, Refusal):
            await tournaments.note_message(self.bot.casino, self.latest.guild_id, self.latest.id, message_id)

    async def _finish(self) -> None:
        with suppress(StorageError, Refusal):
            await tournaments.forget(self.bot.casino, self.latest.guild_id, self.latest.id)
        self._done()
