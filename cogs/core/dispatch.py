"""The one dispatcher that receives every click, menu choice and form."""

from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands
from pydantic import ValidationError

from blackjack.errors import Refusal, Refused, Why
from bot.service.errors import ButtonOutdated
from cogs.kit.feature import Feature, Route, serve
from cogs.kit.message_registry import MessageRegistry
from cogs.kit.permissions import require_admin
from cogs.kit.refusals import answer_to, check_wording
from cogs.kit.reply import Interaction, Reply
from cogs.table.display import TableDisplay
from cogs.table.live import LiveTable
from cogs.table.notes import Notes

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_TOO_LATE = (Why.STALE, Why.ALREADY_BET, Why.BETS_CLOSED, Why.TABLE_CLOSED)


class Dispatch(Feature):
    async def cog_load(self) -> None:
        check_wording()
        self.routes: dict[str, tuple[Route, Callable[..., Awaitable[None]]]] = {}
        for cog in self.bot.features:
            for handler in cog.methods(lambda member: hasattr(member, "route")):
                if handler.route.name in self.routes:
                    raise ValueError(f"two handlers have the route {handler.route.name!r}")
                self.routes[handler.route.name] = handler.route, handler

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _CLICKS:
            await serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        if tap := reply.tap:
            # A form counts as a tap, and is never taken for a second one.
            is_form = reply.interaction.type is discord.InteractionType.modal_submit
            if not is_form and await reply.tapper.is_second(tap):
                await reply.acknowledge()
                return
            reply.tapper.count(tap)
            reply.tapper.expect_screen(reply)
        name, *parts = reply.data["custom_id"].split(":")
        try:
            route, handler = self.routes[name]
            arguments = route.arguments.validate_python(parts)
        except (KeyError, ValidationError):
            raise ButtonOutdated from None
        if route.admin:
            require_admin(reply)
        # A table's buttons name it first.
        first = arguments[0] if arguments else None
        table = first if isinstance(first, int) and self.cog(MessageRegistry).find(LiveTable, first) else None
        with self.cog(Notes).following(reply, table):
            try:
                await handler(reply, *arguments)
            except Refusal as refusal:
                if isinstance(refusal, Refused) and refusal.why in _TOO_LATE and first is not None:
                    await self.cog(TableDisplay).catch_up(first, reply)
                if table is None or refusal.always_caught:
                    raise
                await self.cog(Notes).refuse(reply, table, await answer_to(refusal, reply))
        if table is not None:
            self.cog(TableDisplay).follow_click(table, reply)
