"""When announcements are made, and their message."""

from functools import partial

import discord

from bot.runtime.events import after_commit
from bot.runtime.language import lazy
from bot.service.events import Announcement
from cogs.announcements import service
from cogs.announcements.service import Announced, Consider, PublicRound
from cogs.kit.declarations import PrivacyPhrase
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, row
from cogs.kit.next_steps import play_button
from cogs.kit.notices import post_notice

STORED = PrivacyPhrase(lazy("when the lobby last heard of you"))
# Longer than the dealer takes to turn the cards, so that no announcement gives a result away.
DELAY_SECONDS = 5
# One look at the board serves all the rounds of this time.
LEADER_SECONDS = 300


class LobbyNews(Feature):
    @after_commit
    def on_announcement(self, event: Announcement) -> None:
        honour = partial(service.announce_honour, user_id=event.user_id, text=event.text)
        self.casino.jobs.after(DELAY_SECONDS, Consider(event.guild_id, honour))

    @after_commit
    def on_round(self, event: PublicRound) -> None:
        channel = self.bot.get_channel(event.channel_id)
        if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
            return
        for user_id, net in event.wins.items():
            win = partial(service.announce_win, user_id=user_id, net=net, channel_id=event.channel_id)
            self.casino.jobs.after(DELAY_SECONDS, Consider(event.guild_id, win))
        self.casino.jobs.after(LEADER_SECONDS, Consider(event.guild_id, service.announce_leader), keep=True)

    @after_commit
    async def on_announced(self, event: Announced) -> None:
        async with self.bot.languages.addressing(event.guild_id):
            notice = Layout(event.text(), row(play_button()))
        # The lobby alerts admins if its channel cannot be reached.
        await post_notice(self.bot, event.guild_id, event.channel_id, notice, None)
