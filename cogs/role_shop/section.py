"""The form that stocks a role, changes its terms or takes it off sale."""

from blackjack.amounts import MAX_TYPED
from blackjack.chips import CHIP, MAX_AMOUNT
from bot.runtime.language import lazy_as, say, say_as, say_count
from bot.service.errors import Rejected
from bot.service.house.settings import parse_whole
from bot.text import chips
from cogs.house.fields import exists_for, picked_id, role_field
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item, field
from cogs.kit.reply import Reply
from cogs.role_shop.store import STOCK, Offer
from cogs.roles.section import check_role, vouching_field
from db.guilds import HouseSettings

# As many as a menu holds.
MOST_STOCKED = 25
MOST_DAYS = 3650
_PRICE, _DAYS = lazy_as("form label", "Price"), lazy_as("form label", "Days")


class StockSection(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        no_price = say_as("form hint", "Leave it empty to stop selling the role.")
        no_days = say_as("form hint", "Leave it empty to sell the role for good.")
        return [
            role_field("role", say_as("form label", "Role")),
            field("price", _PRICE(), hint=no_price, required=False, max_length=MAX_TYPED),
            field("days", _DAYS(), hint=no_days, required=False, max_length=MAX_TYPED),
            vouching_field(),
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        role_id, price, days = picked_id(reply, "role"), *(reply.fields[n].strip() for n in ("price", "days"))
        exists = exists_for(reply)
        stock = {each: offer for each, offer in settings[STOCK].items() if exists(each)}
        if role_id and price:
            check_role(reply, role_id)
            stock[role_id] = Offer(
                parse_whole(_PRICE(), price, 1, MAX_AMOUNT // CHIP) * CHIP,
                parse_whole(_DAYS(), days, 1, MOST_DAYS) if days else 0,
            )
        elif role_id in stock and not days:
            del stock[role_id]
        elif role_id or price or days:
            raise Rejected(say("Pick a role, and give it a price."))
        if len(stock) > MOST_STOCKED:
            raise Rejected(
                say("The shop has room for {most} roles. Stop selling one first.", most=MOST_STOCKED)
            )
        return settings.changed(roles_for_sale=stock)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        stock = by_price(settings)
        shown = filter(exists_for(reply), stock) if reply else stock
        lines = [f"<@&{role_id}> · {terms(stock[role_id])}" for role_id in shown]
        return lines or [say("No roles are for sale.")]


SECTION = StockSection(
    "stock", lazy_as("form title", "Roles for sale"), lazy_as("option", "What members can buy with chips")
)


def by_price(settings: HouseSettings) -> dict[int, Offer]:
    return dict(sorted(settings[STOCK].items(), key=lambda stocked: stocked[1]))


def terms(offer: Offer) -> str:
    if not offer.days:
        return say("{chips}, for good", chips=chips(offer.price))
    return say_count(
        "{chips} for {count} day", "{chips} for {count} days", offer.days, chips=chips(offer.price)
    )
