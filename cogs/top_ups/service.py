"""Offering a top-up, and paying it."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.chips import Chips
from bot.runtime.language import say, say_as
from bot.service.casino import writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved
from bot.service.offers import Gives, Offer, WhenBroke
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller, Work
from bot.text import countdown, holdings, number
from cogs.top_ups import store
from db import member_rows, members
from db.guilds import HouseSettings
from db.members import Member
from db.scale import ScaledAmount
from db.settings import Number
from db.tables import StoredTable

REASON = "top_up"
TOP_UP_CHIPS = ScaledAmount(
    "top_up_chips", "Top-up", default=100, hint="For a member who can't make the minimum bet."
)
TOP_UPS_A_DAY = Number("top_ups_a_day", "Top-ups a day", default=3, most=100, hint="0 turns them off.")


@dataclass(frozen=True)
class TopUp:
    amount: Chips
    balance: Chips
    left_today: int
    # False where one top-up is less than the minimum bet.
    can_bet: bool


def enabled(settings: HouseSettings) -> bool:
    return bool(settings[TOP_UP_CHIPS] and settings[TOP_UPS_A_DAY])


def top_up_button(amount: Chips, kind: str, preset: str) -> tuple[str, ...]:
    """It names the kind of table that the member wanted, to lead them back to one."""
    return say_as("button", "Top up {amount}", amount=number(amount)), "topup", kind, preset


@WhenBroke
def offer(work: Work, member: Member, stored: StoredTable) -> Iterator[Offer]:
    settings = work.guild.settings
    if not enabled(settings) or not _is_broke(member, settings):
        return
    day, taken = store.on_day(work.connection, member.id, work.today)
    if taken >= settings[TOP_UPS_A_DAY]:
        yield Offer(Gives.CHIPS_LATER, _all_taken(settings, day))
    else:
        kind = "solo" if stored.owner_id else "member" if stored.table.member_deals else "bot"
        button = top_up_button(settings[TOP_UP_CHIPS], kind, stored.table.terms.preset)
        yield Offer(Gives.CHIPS_NOW, say("Take a free top-up."), button)


@writes
def take(work: Work, caller: Caller) -> TopUp:
    member, settings = work.member(caller.player), work.guild.settings
    check_may_play(member, work.now)
    if not enabled(settings):
        raise Rejected(say("This server has turned top-ups off."))
    if not _is_broke(member, settings):
        has = holdings(member.balance, member.in_play)
        raise Rejected(
            say("You have {chips}. A top-up is for when that's less than the minimum bet.", chips=has)
        )
    day, taken = store.on_day(work.connection, member.id, work.today)
    if taken >= settings[TOP_UPS_A_DAY]:
        raise Rejected(_all_taken(settings, day))

    amount = settings[TOP_UP_CHIPS]
    member_rows.save(work.connection, store.top_ups, member.id, day=day, taken=taken + 1)
    members.hand_out(work.connection, work.guild, member, amount, REASON, caller.cause, work.now)
    work.publish(ChipsMoved(member.user_id))
    balance = member.balance + amount
    return TopUp(amount, balance, settings[TOP_UPS_A_DAY] - taken - 1, balance >= settings.min_bet)


def _is_broke(member: Member, settings: HouseSettings) -> bool:
    # By their worth, so that parking chips in a game earns no top-up.
    return member.worth < settings.min_bet


def _all_taken(settings: HouseSettings, day: int) -> str:
    when = countdown(settings.day_start(day + 1))
    return say("You've had today's top-ups. The next come {when}.", when=when)
