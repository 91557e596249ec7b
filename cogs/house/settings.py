"""`/house settings`."""

from dataclasses import replace

from blackjack.coach import house_edge
from bot.runtime.worker import COACH
from bot.service import members
from bot.service.house.settings import Edit, LimitsCross, amend
from cogs.house.forms import Part, read_form, settings_form
from cogs.house.overview import settings_screen
from cogs.kit.feature import Feature, on_click, subcommand
from cogs.kit.layout import Layout
from cogs.kit.refusals import explain
from cogs.kit.reply import Reply
from cogs.kit.text import number
from db.guilds import HouseSettings


@explain.register
def _(refusal: LimitsCross) -> str:
    return (
        f"Nothing was changed. The minimum bet of {number(refusal.min_bet)} is above "
        f"the maximum of {number(refusal.max_bet)}."
    )


class House(Feature):
    @subcommand("house settings")
    async def settings(self, reply: Reply) -> None:
        """See and change this server's rules, limits, timers and channels"""
        await reply.private(await _screen(await members.settings(self.casino, reply.caller.guild_id)))

    @on_click("house", admin=True)
    async def open_form(self, reply: Reply, part: Part) -> None:
        settings = await members.settings(self.casino, reply.caller.guild_id)
        await reply.ask(
            settings_form(part, settings, lambda channel: self.bot.get_channel(channel) is not None)
        )

    @on_click("housed", admin=True)
    async def save_form(self, reply: Reply, part: Part) -> None:
        await self._amend(reply, read_form(part, reply))

    @on_click("unrule", admin=True)
    async def restore_rules(self, reply: Reply) -> None:
        await self._amend(reply, lambda settings: replace(settings, rules={}))

    async def _amend(self, reply: Reply, edit: Edit) -> None:
        await reply.update(await _screen(await amend(self.casino, reply.caller.guild_id, edit)))


async def _screen(settings: HouseSettings) -> Layout:
    edges = {
        name: await COACH.run(house_edge, settings.terms(name).rules) for name in settings.allowed_presets
    }
    return settings_screen(settings, edges)
