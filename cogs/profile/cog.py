"""`/profile` and `/balance`, which both open on the card."""

import discord
from discord import app_commands

from blackjack.seat import Player
from bot.command_list import PERSONAL_PLAY
from bot.runtime.language import say
from bot.service import grading, members
from bot.service.errors import Rejected
from bot.service.tables.bankrolls import check_may_play
from bot.text import bold, chips, holdings, name_of
from cogs.kit.feature import Feature, Id, answers, on_click
from cogs.kit.layout import Item, Layout, row
from cogs.kit.next_steps import play_button
from cogs.kit.permissions import may_draw, require_in_sight
from cogs.kit.reply import Reply
from cogs.profile.card import fill_page, show_card
from cogs.profile.hooks import ProfilePage
from cogs.profile.service import Profile, player_named, read_profile
from cogs.profile.tabs import tabs


class Profiles(Feature):
    @app_commands.command(description="See your card, and what you can earn", extras=PERSONAL_PLAY)
    @app_commands.describe(member="Whose card to see")
    @answers
    async def profile(self, reply: Reply, member: discord.User | None = None) -> None:
        await self._open(reply, member)

    @app_commands.command(description="See your bankroll, or another member's", extras=PERSONAL_PLAY)
    @app_commands.describe(member="Whose bankroll to see")
    @answers
    async def balance(self, reply: Reply, member: discord.User | None = None) -> None:
        await self._open(reply, member)

    @on_click("me")
    async def open_own(self, reply: Reply) -> None:
        await self._open(reply, None)

    @on_click("profile")
    async def back_to_card(self, reply: Reply) -> None:
        await reply.update(await self._page(reply, reply.caller.player))

    @on_click("card")
    async def tab(self, reply: Reply, user_id: Id) -> None:
        await reply.update(await self._page(reply, await player_named(self.casino, reply.caller, user_id)))

    async def _open(self, reply: Reply, member: discord.User | None) -> None:
        require_in_sight(reply, member)
        player = Player(member.id, name_of(member), member.name) if member else reply.caller.player
        await reply.private(await self._page(reply, player))

    async def _page(self, reply: Reply, player: Player) -> Layout:
        guild_id, own = reply.caller.guild_id, player.id == reply.caller.player.id
        await grading.catch_up(self.casino, guild_id)
        account = await (
            members.own_account(self.casino, reply.caller)
            if own
            else members.find_account(self.casino, guild_id, player.id)
        )
        if account is None:
            return Layout(await self._no_account(guild_id, player))
        profile = await read_profile(self.casino, guild_id, account)
        page = await fill_page(self.casino, player, profile)
        held = holdings(account.balance, account.in_play)
        below: list[str | Item] = (
            [say("You have {chips}.", chips=held), *self._own_parts(profile, page)]
            if own
            else [say("{name} has {chips}.", name=bold(player.name), chips=held)]
        )
        below.append(tabs(reply, player.id, "card"))
        return Layout(await show_card(player, page, pictures=await may_draw(reply)), *below)

    def _own_parts(self, profile: Profile, page: ProfilePage) -> list[str | Item]:
        try:
            check_may_play(profile.member, self.casino.clock.now())
        except Rejected as locked_out:
            return [locked_out.text]
        return [*page.notes, row(play_button(), *page.buttons)]

    async def _no_account(self, guild_id: int, player: Player) -> str:
        name = bold(player.name)
        if start := await members.starting_chips(self.casino, guild_id, player.id):
            return say(
                "{name} hasn't played here. New members start with {chips}.", name=name, chips=chips(start)
            )
        return say("{name} has no chips here.", name=name)
