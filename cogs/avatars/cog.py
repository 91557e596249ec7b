"""Gives pictures their members' avatars, and `/privacy` the button that turns one off."""

from typing import ClassVar

from discord.ext import commands

from blackjack.view import TableView
from bot.runtime.events import after_commit
from bot.runtime.language import lazy, say_as
from bot.service.events import MemberErased
from bot.service.public_table import PublicTable
from cogs.avatars import service
from cogs.avatars.cache import AvatarCache
from cogs.kit.avatars import AvatarHook
from cogs.kit.declarations import PrivacyPhrase
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Item, button
from cogs.kit.message_registry import MessageRegistry
from cogs.kit.reply import Interaction, Reply, books_for
from cogs.picture.decor import Decor
from cogs.privacy.cog import Privacy, PrivacyButton
from cogs.table.hooks import DecorHook
from cogs.table.live import LiveTable

STORED = PrivacyPhrase(lazy("whether you hid your avatar"))


class Avatars(Feature):
    # On the class, because a hook is given no bot. A process runs one.
    cache: ClassVar[AvatarCache | None] = None

    async def cog_load(self) -> None:
        self._cache = Avatars.cache = AvatarCache(self.bot)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        self._cache.notice(books_for(interaction), interaction.user)

    @after_commit
    def on_erased(self, event: MemberErased) -> None:
        self._cache.forget(event.member.user_id)

    @on_click("avatar")
    async def turn(self, reply: Reply, hidden: bool) -> None:
        guild_id, user = reply.caller.guild_id, reply.interaction.user
        await service.set_hidden(self.casino, reply.caller, hidden=hidden)
        self._cache.forget(user.id, guild_id)
        self._cache.notice(guild_id, user)
        for table_id in self.casino.open_tables:
            live = self.cog(MessageRegistry).find(LiveTable, table_id)
            if live and live.guild_id == guild_id and user.id in _pictured(live.latest.view):
                self.casino.tasks.spawn(live.refresh)
        await reply.update(await self.cog(Privacy).page(reply))


@AvatarHook
def avatar(guild_id: int, user_id: int) -> bytes | None:
    # A podium gives a deleted member the id 0.
    if Avatars.cache is None or not user_id:
        return None
    Avatars.cache.want(guild_id, user_id)
    return Avatars.cache.at_hand(guild_id, user_id)


@DecorHook
def table_decor(table: PublicTable) -> Decor | None:
    """Nobody is looked up for a table: a player's next click brings their avatar."""
    if (cache := Avatars.cache) is None:
        return None
    found = {user_id: cache.at_hand(table.guild_id, user_id) for user_id in _pictured(table.view)}
    return Decor(avatars={user_id: picture for user_id, picture in found.items() if picture})


@PrivacyButton
async def switch(reply: Reply) -> Item:
    hidden = await service.is_hidden(reply.bot.casino, reply.caller.guild_id, reply.caller.player.id)
    label = say_as("button", "Show my avatar") if hidden else say_as("button", "Hide my avatar")
    return button(label, "avatar", int(not hidden))


def _pictured(view: TableView) -> set[int]:
    players = [view.bank and view.bank.dealer, *(seat.player for seat in view.seats)]
    if view.round:
        players += [view.round.dealer, *(seat.player for seat in view.round.seats)]
    return {player.id for player in players if player}
