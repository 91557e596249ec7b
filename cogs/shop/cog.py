"""The shop. Each look is shown on a table before it is bought."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from discord import ButtonStyle, SelectOption, app_commands, ui

from blackjack.cards import parse_cards
from blackjack.chips import CHIP, Chips
from blackjack.record import Record
from blackjack.rules import CLASSIC
from blackjack.seat import Player
from blackjack.view import view_round
from bot import features
from bot.command_list import PERSONAL_PLAY
from bot.runtime.language import LazyText, lazy, say, say_as
from bot.runtime.worker import PLOTTER
from bot.service.casino import Casino
from bot.text import chips, holdings, number
from cogs.kit.declarations import HelpTip, LedgerReason, PrivacyPhrase
from cogs.kit.feature import Feature, Id, answers, on_click
from cogs.kit.layout import Item, Layout, button, custom_id, picture, row
from cogs.kit.permissions import is_admin
from cogs.kit.reply import Reply
from cogs.picture import draw_table
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile
from cogs.shop import service as shop
from cogs.shop.decor import decor
from cogs.shop.looks import LOOKS, Kind, Look, Outfit
from cogs.shop.service import Wardrobe
from cogs.shop.words import KINDS, TITLES, look_name, style_name
from db.guilds import HouseSettings
from db.members import Member

_PREVIEW = "preview.png"
_SAMPLE = Record(CLASSIC, (90 * CHIP,), (0,), tuple(parse_cards("KH QS 9C 7D")), ())
_WHERE = {
    Kind.BACK: lazy("It shows on the dealer's hidden card. Players who have one take turns."),
    Kind.CHIPS: lazy("Your bets are stacked in these."),
    Kind.FELT: lazy("It covers the tables that you open."),
    Kind.TITLE: lazy("It follows your name at the table."),
}

OFFER_CHANGED = lazy("That offer has changed, so nothing was bought.")

PURCHASE = LedgerReason(shop.REASON, lazy("bought in the shop"))
STORED = PrivacyPhrase(lazy("your purchases"))
TIP = HelpTip(lazy("Spend chips in `/shop`."), lambda settings: settings[shop.ENABLED])


@dataclass(frozen=True)
class Shelf:
    """Another feature's goods. The shop opens on them if there are any, and admins see an empty one too."""

    label: LazyText
    route: str
    is_stocked: Callable[[Reply, HouseSettings], bool]
    draw: Callable[[Reply], Awaitable[Layout]]


class Shop(Feature):
    @app_commands.command(name="shop", description="Spend chips on looks and roles", extras=PERSONAL_PLAY)
    @answers
    async def open(self, reply: Reply) -> None:
        await reply.private(await self._front(reply))

    @on_click("shop")
    async def enter(self, reply: Reply) -> None:
        await reply.update(await self._front(reply))

    @on_click("shelf")
    async def shelf(self, reply: Reply, kind: Kind) -> None:
        wardrobe = await shop.browse(self.casino, reply.caller)
        await reply.update(await _page(reply, wardrobe, _first(wardrobe, kind)))

    @on_click("look")
    async def preview(self, reply: Reply) -> None:
        look = shop.find(reply.chosen)
        await reply.update(await _page(reply, await shop.browse(self.casino, reply.caller), look))

    @on_click("buy")
    async def buy(self, reply: Reply, key: str, price: Id) -> None:
        look = shop.find(key)
        try:
            wardrobe = await shop.buy(self.casino, reply.caller, look, price)
            news = receipt(f"**{look_name(look)}**", wardrobe.paid) if wardrobe.paid else ""
        except shop.OfferChanged:
            wardrobe, news = await shop.browse(self.casino, reply.caller), OFFER_CHANGED()
        await reply.update(await _page(reply, wardrobe, look, news))

    @on_click("wear")
    async def wear(self, reply: Reply, key: str, on: bool) -> None:
        look = shop.find(key)
        await reply.update(await _page(reply, await shop.wear(self.casino, reply.caller, look, on=on), look))

    async def _front(self, reply: Reply) -> Layout:
        wardrobe = await shop.browse(self.casino, reply.caller)
        for shelf in features.declared(Shelf):
            if shelf.is_stocked(reply, wardrobe.settings):
                return await shelf.draw(reply)
        return await _page(reply, wardrobe, _first(wardrobe, Kind.BACK))


@ProfileHook
async def add_looks(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    """What was bought still shows while the shop is closed."""
    outfit = await shop.outfit(casino, profile.member.id)
    title = outfit.title and TITLES[outfit.title]()
    page.card = page.card._replace(title=title, felt=outfit.felt, back=outfit.back, chips=outfit.chips)
    if title:
        page.lines.insert(0, say("Title: {title}.", title=title))
    if profile.settings[shop.ENABLED]:
        page.buttons.append(button(say_as("button", "Shop"), "shop"))


def heading(member: Member, news: str) -> str:
    has = say("You have {chips}.", chips=holdings(member.balance, member.in_play))
    return "\n".join(filter(None, ["### " + say("Shop"), news, has]))


def receipt(item: str, price: Chips) -> str:
    # Translators: {item} is a role, or a look such as "Ocean felt".
    return "✅ " + say("Bought for {chips}: {item}", chips=chips(price), item=item)


def _shelf(kind: Kind) -> list[Look]:
    return [look for look in LOOKS.values() if look.kind is kind]


def _first(wardrobe: Wardrobe, kind: Kind) -> Look:
    return next(filter(wardrobe.outfit.has_on, _shelf(kind)), _shelf(kind)[0])


async def _page(reply: Reply, wardrobe: Wardrobe, look: Look, news: str = "") -> Layout:
    shown: str | Item = "-# " + say("Pictures are off here, and only a title shows without them.")
    files = {}
    if drawn := wardrobe.settings.picture and reply.interaction.app_permissions.attach_files:
        outfit = wardrobe.outfit.wearing(look)
        files[_PREVIEW] = await PLOTTER.run(_draw_preview, reply.caller.player, outfit)
        shown = picture(_PREVIEW, say("{look}, as it looks at a table.", look=look_name(look)))
    options = [
        SelectOption(
            label=f"{style_name(each)} · {_state(wardrobe, each)}", value=each.key, default=each == look
        )
        for each in _shelf(look.kind)
    ]
    others = [
        each
        for each in features.declared(Shelf)
        if each.is_stocked(reply, wardrobe.settings) or is_admin(reply)
    ]
    small_print = f"-# {_WHERE[look.kind]()} " + say("Looks change no odds, and are for keeps.")
    return Layout(
        heading(wardrobe.member, news),
        shown,
        f"**{look_name(look)}**\n{small_print}",
        row(*(button(name(), "shelf", kind, enabled=kind is not look.kind) for kind, name in KINDS.items())),
        row(ui.Select(custom_id=custom_id("look"), options=options)),
        row(
            button(say_as("button", "Back"), "profile"),
            *(button(each.label(), each.route) for each in others),
            _action(wardrobe, look, visible=drawn or look.kind is Kind.TITLE),
        ),
        files=files,
    )


def _state(wardrobe: Wardrobe, look: Look) -> str:
    if wardrobe.outfit.has_on(look):
        return say_as("option", "in use")
    if look.key in wardrobe.owned:
        return say_as("option", "owned")
    return chips(wardrobe.settings.scaled(look.price))


def _action(wardrobe: Wardrobe, look: Look, *, visible: bool) -> Item:
    if wardrobe.outfit.has_on(look):
        return button(say_as("button", "Stop using"), "wear", look.key, False)
    if look.key in wardrobe.owned:
        return button(say_as("button", "Use"), "wear", look.key, True, style=ButtonStyle.primary)
    price = wardrobe.settings.scaled(look.price)
    # Nothing is sold unseen.
    for_sale = visible and wardrobe.member.balance >= price
    label = say_as("button", "Buy for {number}", number=number(price))
    return button(label, "buy", look.key, price, style=ButtonStyle.success, enabled=for_sale)


def _draw_preview(player: Player, outfit: Outfit) -> bytes:
    round_ = view_round(_SAMPLE.deal(), 1, [player], None)
    return draw_table(round_, decor({player.id: outfit}, round_))
