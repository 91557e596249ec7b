"""Each member's allowance of winnings from other members, at tables and in features' games."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace

from blackjack.allowance import NO_LIMIT, Allowance
from blackjack.chips import Chips
from blackjack.seat import Player
from blackjack.table.allowance import winnable
from bot.runtime.events import in_transaction
from bot.runtime.hooks import Hook
from bot.runtime.language import say
from bot.service.events import SeasonEnded
from bot.service.work import Work
from bot.text import bold
from db import allowances
from db.allowances import Use
from db.members import Member


class Winnable(Hook[[Work, int | None], Mapping[int, Chips]]):
    """By user, the most that they could win from members in a feature's open games, but for the one named."""


def past_the_limit(who: Player | None) -> str:
    """None is the member who asked."""
    if who:
        return say("That could take {name} past the limit on winnings from members.", name=bold(who.name))
    return say("That could take you past the limit on winnings from members.")


def read(
    work: Work, asked: Collection[Member], staked: Collection[int], besides: int | None = None
) -> dict[int, Allowance]:
    """By user, or empty if there is no limit. Those `staked` may be in games `besides` the one named."""
    if not work.guild.settings.allowance:
        return {}
    uses = allowances.find(work.connection, [member.id for member in asked])
    reserved = _reserved(work, staked, besides) if staked else Counter()
    return {
        member.user_id: replace(_today(work, uses.get(member.id)), reserved=reserved[member.user_id])
        for member in asked
    }


def left(work: Work, member: Member) -> Chips:
    found = read(work, [member], [member.user_id] if member.in_play else [])
    return found[member.user_id].left if found else NO_LIMIT


def count(work: Work, nets: Mapping[int, Chips]) -> None:
    """Note what each account has won from members, or lost to them."""
    if not work.guild.settings.allowance:
        return
    uses, today = allowances.find(work.connection, nets), work.today
    for account_id, net in nets.items():
        if net:
            last = uses.get(account_id)
            # A clock that is set back across midnight must not refill it when it crosses again.
            day = max(today, last.day if last else 0)
            allowances.save(work.connection, account_id, Use(day, _today(work, last).after(net).used))


def _today(work: Work, last: Use | None) -> Allowance:
    settings = work.guild.settings
    if last is None:
        return Allowance(settings.allowance)
    days = work.today - last.day
    return Allowance(settings.allowance, last.used).days_later(days, settings.scale)


def _reserved(work: Work, user_ids: Collection[int], besides: int | None) -> Counter[int]:
    """Read off the open games, so that no abort, refund or crash can leave a reservation behind."""
    reserved: Counter[int] = Counter()
    seating = {stored.id: stored for user_id in user_ids for stored in work.open_tables(seating=user_id)}
    for stored in seating.values():
        if stored.id != besides:
            reserved.update(winnable(stored.table))
    for feature in Winnable.all():
        reserved.update(feature.call(work, besides))
    return reserved


@in_transaction
def refill_all(work: Work, event: SeasonEnded) -> None:
    """With every bankroll reset, nobody is ahead."""
    if not event.kept_bankrolls:
        allowances.clear(work.connection, work.guild_id)
