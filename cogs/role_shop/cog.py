"""The shop's shelf of roles."""

import discord
from discord import ButtonStyle, SelectOption, ui

from bot.runtime.language import lazy, lazy_as, say, say_as
from bot.service.alerts import alert_daily
from bot.service.errors import Rejected
from bot.text import number
from cogs.kit.declarations import LedgerReason
from cogs.kit.feature import Count, Feature, Id, on_click
from cogs.kit.layout import Layout, button, custom_id, row
from cogs.kit.permissions import is_admin
from cogs.kit.reply import Reply
from cogs.role_shop import service as sales
from cogs.role_shop.section import SECTION, by_price, terms
from cogs.role_shop.store import STOCK, Offer, Sale
from cogs.roles.cog import obstacle_to_giving
from cogs.shop.cog import OFFER_CHANGED, Shelf, heading, receipt
from cogs.shop.looks import Kind
from cogs.shop.service import OfferChanged
from db.guilds import HouseSettings

PURCHASE = LedgerReason(sales.PURCHASE, lazy("a role from the shop"))
REFUND = LedgerReason(sales.REFUND, lazy("refund for a role"))


class RoleShop(Feature):
    @on_click("role-shelf")
    async def shelf(self, reply: Reply) -> None:
        await reply.update(await _open(reply))

    @on_click("role")
    async def choose(self, reply: Reply) -> None:
        await reply.update(_page(reply, await sales.browse(self.casino, reply.caller), reply.chosen))

    @on_click("buy-role")
    async def buy(self, reply: Reply, role_id: Id, price: Id, days: Count) -> None:
        try:
            await self._check(reply, role_id)
            has_it = role_id in reply.caller.role_ids
            basket = await sales.buy(self.casino, reply.caller, role_id, Offer(price, days), has_it=has_it)
            news = _outcome(basket.bought.get(role_id))
        except OfferChanged:
            basket, news = await sales.browse(self.casino, reply.caller), OFFER_CHANGED()
        await reply.update(_page(reply, basket, str(role_id), news))

    async def _check(self, reply: Reply, role_id: int) -> None:
        """The role, or the bot's own, may have changed since it was stocked."""
        if (role := _find(reply, role_id)) is None:
            raise OfferChanged
        if obstacle := obstacle_to_giving(role):
            await alert_daily(self.casino, reply.caller.guild_id, obstacle)
            raise Rejected(say("I can't give that role now, so nothing was bought. Ask an admin."))


async def _open(reply: Reply) -> Layout:
    return _page(reply, await sales.browse(reply.bot.casino, reply.caller))


def _is_stocked(reply: Reply, settings: HouseSettings) -> bool:
    return any(_find(reply, role_id) for role_id in settings[STOCK])


SHELF = Shelf(lazy_as("button", "Roles"), "role-shelf", _is_stocked, _open)


def _page(reply: Reply, basket: sales.Basket, chosen: str = "", news: str = "") -> Layout:
    stock, member = by_price(basket.settings), basket.member
    # A role that is no longer sold stays listed for those who bought it.
    listed = [role for role_id in {**stock, **basket.bought} if (role := _find(reply, role_id))]
    lines = [f"{role.mention}\n-# {_state(reply, basket, role.id)}" for role in listed]
    on_sale = {str(role.id): role for role in listed if role.id in stock}
    buttons = [
        button(say_as("button", "Back"), "profile"),
        button(say_as("button", "Looks"), "shelf", Kind.BACK),
    ]
    menu = []
    if role := on_sale.get(chosen) or next(iter(on_sale.values()), None):
        menu = [
            SelectOption(label=each.name, value=key, default=each == role) for key, each in on_sale.items()
        ]
        offer = stock[role.id]
        if role.id not in basket.bought and role.id not in reply.caller.role_ids:
            label = say_as("button", "Buy for {number}", number=number(offer.price))
            can_pay = member.balance >= offer.price
            buttons.append(
                button(label, "buy-role", role.id, *offer, style=ButtonStyle.success, enabled=can_pay)
            )
    return Layout(
        heading(member, news),
        ui.Separator(),
        "\n".join(lines) or say("No roles are for sale."),
        row(ui.Select(custom_id=custom_id("role"), options=menu)) if len(menu) > 1 else "",
        row(*buttons),
        row(button(say_as("button", "Stock a role"), "house", SECTION.key)) if is_admin(reply) else "",
    )


def _state(reply: Reply, basket: sales.Basket, role_id: int) -> str:
    if (sale := basket.bought.get(role_id)) is None:
        return (
            say("you have it") if role_id in reply.caller.role_ids else terms(basket.settings[STOCK][role_id])
        )
    if not sale.delivered:
        return say("on its way")
    return say("yours until {when}", when=f"<t:{sale.ends_at}:f>") if sale.ends_at else say("yours for good")


def _outcome(sale: Sale | None) -> str:
    if sale is None:
        return "⚠️ " + say("I could not give you that role, so you have your chips back.")
    if not sale.delivered:
        return say("You have paid. If I cannot give you the role, you get your chips back.")
    return receipt(f"<@&{sale.role_id}>", sale.price)


def _find(reply: Reply, role_id: int) -> discord.Role | None:
    guild = reply.bot.get_guild(reply.caller.guild_id)
    return guild.get_role(role_id) if guild else None
