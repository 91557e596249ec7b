"""When announcements are made, and their message."""

from collections.abc import Callable
from functools import partial

import discord

from bot.client import Holecard
from bot.runtime.events import after_commit
from bot.runtime.jobs import Job
from bot.runtime.language import lazy
from bot.service.casino import Casino
from bot.service.events import Announcement
from bot.service.work import Work
from cogs.announcements import service
from cogs.announcements.service import News, PublicRound
from cogs.kit.declarations import PrivacyPhrase
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, row
from cogs.kit.next_steps import play_button
from cogs.kit.notices import post_notice
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules.titles import earn_titles

STORED = PrivacyPhrase(lazy("when the lobby last heard of you"))
# Longer than the dealer takes to turn the cards, so that no announcement gives a result away.
DELAY_SECONDS = 5
# One look at the board serves all the rounds of this time.
LEADER_SECONDS = 300


class Announce(Job):
    """Nothing of it outlives a restart, after which it would be old news."""

    bot: Holecard
    find: Callable[[Work], News | None]

    async def run(self, casino: Casino) -> None:
        if news := await casino.transact(self.guild_id, self.find, never_shed=True):
            async with self.bot.languages.addressing(self.guild_id):
                notice = Layout(news.text(), row(play_button()))
            # The lobby alerts admins if its channel cannot be reached.
            await post_notice(self.bot, self.guild_id, news.channel_id, notice, None)


class LobbyNews(Feature):
    @after_commit
    def on_announcement(self, event: Announcement) -> None:
        self._announce(event.guild_id, partial(service.honour, user_id=event.user_id, text=event.text))

    @after_commit
    def on_round(self, event: PublicRound) -> None:
        if self._is_public(event.channel_id):
            for user_id, net in event.wins.items():
                win = partial(service.big_win, user_id=user_id, net=net, channel_id=event.channel_id)
                self._announce(event.guild_id, win)
            self._announce(event.guild_id, service.new_leader, LEADER_SECONDS)

    @after_commit
    def on_tournament(self, event: TournamentEnded) -> None:
        stored = event.stored
        if self._is_public(stored.channel_id):
            for user_id in earn_titles(stored.tournament):
                self._announce(stored.guild_id, partial(service.champion, user_id=user_id, stored=stored))

    def _announce(
        self, guild_id: int, find: Callable[[Work], News | None], seconds: float = DELAY_SECONDS
    ) -> None:
        self.casino.jobs.after(seconds, Announce(guild_id, self.bot, find), keep=True)

    def _is_public(self, channel_id: int) -> bool:
        channel = self.bot.get_channel(channel_id)
        return channel is not None and not (isinstance(channel, discord.Thread) and channel.is_private())
