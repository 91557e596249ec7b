"""What a member who cannot make the minimum bet is offered."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from blackjack.errors import Broke, Refusal
from blackjack.seat import Player
from bot.runtime.hooks import Hook
from bot.runtime.language import say, say_as
from bot.service.work import Work
from bot.text import countdown
from db.members import Member
from db.tables import StoredTable


class Gives(IntEnum):
    """Offers are listed in this order."""

    CHIPS_NOW = auto()
    CHIPS_LATER = auto()
    # Left out while there are chips to be had now.
    FREE_PLAY = auto()


@dataclass(frozen=True)
class Offer:
    gives: Gives
    text: str
    # A button's label, route and arguments.
    button: tuple[str, ...] = ()


class WhenBroke(Hook[[Work, Member, StoredTable], Iterator[Offer]]):
    """A feature's offers to a member whom a table has refused. Nothing that it writes is kept."""


@dataclass
class BrokeWithOffers(Refusal):
    broke: Broke
    offers: list[Offer]


def with_offers(work: Work, stored: StoredTable, player: Player, broke: Broke) -> Refusal:
    if broke.in_play or not stored.uses_bankrolls:
        return broke
    member = work.member(player)
    offers = [offer for hook in WhenBroke.all() for offer in hook.call(work, member, stored)]
    offers += _daily(work, member)
    if any(offer.gives is Gives.CHIPS_NOW for offer in offers):
        offers = [offer for offer in offers if offer.gives is not Gives.FREE_PLAY]
    return BrokeWithOffers(broke, sorted(offers, key=lambda offer: offer.gives))


def _daily(work: Work, member: Member) -> Iterator[Offer]:
    if not work.guild.settings.daily_chips:
        return
    if next_at := work.next_daily(member):
        yield Offer(Gives.CHIPS_LATER, say("Your next `/daily` comes {when}.", when=countdown(next_at)))
    else:
        text = say("`/daily` gives you more once a day.")
        yield Offer(Gives.CHIPS_NOW, text, (say_as("button", "Daily"), "daily"))
