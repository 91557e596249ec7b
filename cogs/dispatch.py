"""The one dispatcher that receives every click, menu choice and form."""

import inspect
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, cast

import discord
from discord.ext import commands
from pydantic import ValidationError

from blackjack.errors import Refused, Why
from bot.client import Holecard
from cogs.kit.feature import Feature, Route, serve
from cogs.kit.reply import Interaction, Reply
from cogs.table.screens import Screens

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_TOO_LATE = (Why.STALE, Why.ALREADY_BET, Why.TABLE_CLOSED)


class Dispatch(Feature):
    @cached_property
    def routes(self) -> dict[str, tuple[Route, Callable[..., Awaitable[None]]]]:
        return {
            method.route.name: (method.route, getattr(cog, name))
            for cog in self.bot.cogs.values()
            for name, method in inspect.getmembers(type(cog), lambda member: hasattr(member, "route"))
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        name, *parts = cast(dict[str, Any], reply.interaction.data)["custom_id"].split(":")
        try:
            route, handler = self.routes[name]
            arguments = route.parse(parts)
        except (KeyError, ValidationError):
            await reply.private("That button no longer works. Run the command again.")
            return
        try:
            await handler(reply, *arguments)
        except Refused as refusal:
            # A table's buttons name it first.
            if refusal.why in _TOO_LATE and arguments:
                await self.cog(Screens).catch_up(arguments[0], reply)
            raise


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Dispatch(bot))
