"""`/give`, and how gifts appear on the core's screens."""

import discord
from discord import app_commands

from bot.runtime.language import lazy, say
from bot.text import bold, chips, name_of
from cogs.gifts import service
from cogs.kit.declarations import LedgerReason
from cogs.kit.feature import Feature, answers
from cogs.kit.layout import Layout
from cogs.kit.reply import Reply
from db.ledger import GIFT

IN_LEDGER = LedgerReason(GIFT, lazy("gift from {name}"), outgoing=lazy("gift to {name}"))


class Gifts(Feature):
    @app_commands.command(description="Give a friend some of your winnings")
    @app_commands.describe(member="Who gets the chips", amount="How many: 50, half, all")
    @answers
    async def give(self, reply: Reply, member: discord.User, amount: str) -> None:
        given = await service.give(self.casino, reply.caller, member.id, amount)
        giver, friend = bold(reply.caller.player.name), bold(name_of(member))
        async with reply.for_everyone():
            news = say("{giver} gave {chips} to {friend}.", giver=giver, chips=chips(given), friend=friend)
        await reply.share(Layout(f"🎁 {news}"))
