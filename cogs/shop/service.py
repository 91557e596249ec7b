"""Buying looks, and wearing them."""

from dataclasses import dataclass, replace

from blackjack.chips import Chips
from blackjack.errors import Refusal
from bot.runtime.language import LazyText, say
from bot.service.casino import reads, writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved, LogLine
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller, Work
from bot.text import chips, holdings
from cogs.shop import store
from cogs.shop.decor import refresh_tables
from cogs.shop.looks import LOOKS, Look, Outfit
from cogs.shop.words import look_name
from db import ledger
from db.guilds import HouseSettings
from db.ledger import Transfer
from db.members import Member
from db.settings import Switch

ENABLED = Switch("shop", "Shop")
REASON = "purchase"


class OfferChanged(Refusal):
    """It is no longer sold on the terms that the member was shown."""

    always_caught = True


@dataclass(frozen=True)
class Wardrobe:
    member: Member
    # The keys of their looks.
    owned: set[str]
    outfit: Outfit
    settings: HouseSettings
    # For a look that was bought just now.
    paid: Chips = 0


outfit = reads(store.outfit)


def find(key: str) -> Look:
    if key not in LOOKS:
        raise Rejected(say("The shop doesn't sell that. Open it again from `/profile`."))
    return LOOKS[key]


@writes
def browse(work: Work, caller: Caller) -> Wardrobe:
    return _wardrobe(work, customer(work, caller))


@writes
def buy(work: Work, caller: Caller, look: Look, shown: Chips | None = None) -> Wardrobe:
    """Buy a look, at the price that was `shown`, and put it on. One that they own already costs nothing."""
    member, price = customer(work, caller), work.guild.settings.scaled(look.price)
    if look.key in store.owned(work.connection, member.id):
        return _wear(work, member, look, on=True)
    if shown not in (None, price):
        raise OfferChanged
    member = charge(work, member, price, REASON, f"{member.id}:{look.key}")
    store.add(work.connection, member.id, look.key, work.now)
    log_purchase(work, member.user_id, lambda: f"**{look_name(look)}**", price)
    return replace(_wear(work, member, look, on=True), paid=price)


@writes
def wear(work: Work, caller: Caller, look: Look, *, on: bool) -> Wardrobe:
    member = customer(work, caller)
    if look.key not in store.owned(work.connection, member.id):
        raise Rejected(say("You don't own that look. Open the shop again from `/profile`."))
    return _wear(work, member, look, on=on)


def customer(work: Work, caller: Caller) -> Member:
    member = work.member(caller.player)
    check_may_play(member, work.now)
    if not work.guild.settings[ENABLED]:
        raise Rejected(say("This server has closed the shop."))
    return member


def charge(work: Work, member: Member, price: Chips, reason: str, key: object) -> Member:
    """Gives the member as they then are."""
    if member.balance < price:
        cost, has = chips(price), holdings(member.balance, member.in_play)
        raise Rejected(
            say("That costs {price}. You have {chips}. Nothing was bought.", price=cost, chips=has)
        )
    payment = Transfer(member.id, work.guild.house_id, price, reason, f"{reason}:{key}")
    ledger.post(work.connection, work.guild_id, work.now, [payment])
    work.publish(ChipsMoved(member.user_id))
    return member._replace(balance=member.balance - price, worth=member.worth - price)


def log_purchase(work: Work, user_id: int, item: LazyText, price: Chips) -> None:
    def line() -> str:
        # Translators: {item} is a role, or a look such as "Ocean felt".
        return say(
            "{member} paid {chips} in the shop: {item}",
            member=f"<@{user_id}>",
            chips=chips(price),
            item=item(),
        )

    work.publish(LogLine(work.guild_id, line))


def _wear(work: Work, member: Member, look: Look, *, on: bool) -> Wardrobe:
    if on != store.outfit(work.connection, member.id).has_on(look):
        store.wear(work.connection, member.id, look, on=on)
        refresh_tables(work, member.user_id)
    return _wardrobe(work, member)


def _wardrobe(work: Work, member: Member) -> Wardrobe:
    owned, worn = store.owned(work.connection, member.id), store.outfit(work.connection, member.id)
    return Wardrobe(member, owned, worn, work.guild.settings)
