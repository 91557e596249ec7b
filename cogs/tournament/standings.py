"""A tournament's message, kept in step with it at a pace that Discord allows."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from bot.client import Holecard
from bot.runtime.events import Event
from bot.service.events import ChannelLost
from bot.service.work import Work
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout
from cogs.kit.live_message import LiveMessage
from cogs.kit.message_registry import MessageRegistry
from cogs.kit.reply import Reply
from cogs.kit.surfaces import ChannelSurface
from cogs.tournament import store
from cogs.tournament.message import tournament_message
from cogs.tournament.rules.state import Ending
from cogs.tournament.store import StoredTournament

# Edits are limited for each channel, and a table in the same channel needs most of them.
PACE_SECONDS = 6


class Standings(LiveMessage):
    surface: ChannelSurface

    def __init__(self, bot: Holecard, stored: StoredTournament, done: Callable[[], None]) -> None:
        super().__init__(bot, stored.guild_id, stored.channel_id, stored.message_id, done)
        self.latest = stored
        self._shown: list[dict[str, Any]] | None = None
        self._drawn_at = 0.0
        self._drawn_version = 0

    @classmethod
    def of(cls, cog: Feature, stored: StoredTournament) -> Self:
        """The tournament's one message, which now knows of this state."""
        message = cog.cog(MessageRegistry).find_or_add(cls, stored.id, partial(cls, cog.bot, stored))
        message.offer(stored)
        return message

    @property
    def retry_seconds(self) -> tuple[float, ...]:
        # Nothing follows a result that would draw it again, so it is tried for an hour.
        return super().retry_seconds + (300,) * (12 if self.latest.tournament.ending else 0)

    def offer(self, stored: StoredTournament) -> None:
        if stored.version > self.latest.version:
            self.latest, self.surface.deletions = stored, 0
            if stored.tournament.ending:
                # The result is worth one more try, in case a lost permission is back.
                self.surface.reachable = True

    def refresh_in_turn(self) -> None:
        """Call this at every move. Changes show at the first one after the interval, or in a lull."""
        if self._drawn_version != self.latest.version:
            self.repost()

    async def layout(self) -> Layout:
        return await tournament_message(self.latest)

    async def draw(self, reply: Reply | None) -> None:
        tournament = self.latest.tournament
        if reply is None and tournament.result_at > self.casino.clock.now():
            self.casino.jobs.at(tournament.result_at, self._redraw)
            return
        self._drawn_version = self.latest.version
        layout = await self.layout()
        drawing = layout.to_components()  # type: ignore[no-untyped-call]
        if reply is None and drawing == self._shown and self.surface.message_id:
            return
        # The result belongs under the final table, where everyone is looking. Until then, that table is last.
        move = tournament.ending is Ending.PAID or (self.surface.buried and not tournament.final)
        self._shown = None
        self._drawn_at = self.casino.clock.now()
        await self.surface.put(layout, reply, move=move or self.surface.old)
        self._shown = drawing
        if tournament.ending:
            await self.finish()

    async def take_newest(self) -> bool:
        stored = await self.casino.read(lambda link: store.load(link, self.guild_id, self.latest.id))
        if stored is None or stored.version <= self.latest.version:
            return False
        self.offer(stored)
        self.surface.follow(stored.message_id)
        return True

    def unreachable_event(self) -> Event | None:
        stored = self.latest
        return ChannelLost(stored.channel_id, stored.guild_id) if stored.tournament.signing_up else None

    async def give_up(self) -> None:
        if self.latest.tournament.ending:
            await self.finish()

    def repost(self) -> None:
        # The result does not wait its turn, or the lobby could hear of the champion first.
        due = bool(self.latest.tournament.prizes) or self.casino.clock.now() >= self._drawn_at + PACE_SECONDS
        self.casino.jobs.after(0 if due else PACE_SECONDS, self._redraw, keep=not due)

    def store_message_id(self, work: Work, message_id: int) -> None:
        store.set_message(work.connection, self.latest.id, message_id)

    def forget(self, work: Work) -> None:
        store.forget(work.connection, self.latest.id)
