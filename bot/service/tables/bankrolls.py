"""The purse of an ordinary table: members' bankrolls, moved through the ledger."""

from blackjack.table.commands import Bet, Command, Join, OfferToDeal
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from bot.runtime.language import say, say_count
from bot.service import allowance
from bot.service.errors import BeingErased, OnBreak, Rejected
from bot.service.events import ChipsMoved, SittingEnded
from bot.service.work import Caller, FindChips, Work
from bot.text import countdown
from db import boards, ledger, members
from db.columns import DAY
from db.ledger import Transfer
from db.members import Member
from db.tables import StoredTable


def check_may_play(member: Member, now: float) -> None:
    if member.erase_asked_at is not None:
        raise BeingErased
    if member.break_until and member.break_until > now:
        raise OnBreak(member.break_until)


def check_not_too_new(work: Work, caller: Caller) -> None:
    """Before chips can pass between members, so that fresh accounts cannot be farmed for theirs."""
    days = work.guild.settings.newcomer_days
    until = (caller.joined_at or work.now) + days * DAY
    if days and until > work.now:
        rule = say_count(
            "Chips pass between members here only after {count} day in the server.",
            "Chips pass between members here only after {count} days in the server.",
            days,
        )
        wait = say(
            "Your wait ends {when}. You can play the bot now, with `/blackjack solo`.",
            when=countdown(int(until)),
        )
        raise Rejected(f"{rule} {wait}")


class Bankrolls:
    def __init__(self, work: Work, stored: StoredTable, orders: tuple[Command, ...]) -> None:
        self._work = work
        self._stored = stored
        self._staked = stored.table.stakes()
        entrants = {order.player.id: order.player for order in orders if isinstance(order, Join | Bet)}
        seated = {seat.player.id for seat in stored.table.seats}
        self.members = members.find_members(work.connection, work.guild_id, seated | entrants.keys())
        for player in entrants.values():
            known = self.members.get(player.id)
            if known is None or known.name != player.name:
                self.members[player.id] = work.member(player)
            check_may_play(self.members[player.id], work.now)
            # A bet shows that they are back. A settled hand would not, since the timer can play it.
            if known and known.left_at is not None:
                boards.note_leaving(work.connection, work.guild_id, [player.id], None)
        self.purse = Purse(
            {user_id: member.balance for user_id, member in self.members.items()},
            {user_id for user_id, member in self.members.items() if member.in_play > self._staked[user_id]},
            # Asked only of someone who is short, which spares other clicks a read of the settings.
            lambda user_id: work.next_daily(self.members[user_id]) is not None,
        )
        if _member_may_deal(stored.table, orders):
            self.purse.allowances = allowance.read(
                work, self.members.values(), self.purse.staked_elsewhere, stored.id
            )
        # A refresh has no orders, and must not set off another.
        self._ordered = bool(orders)

    def store(self, step: Step) -> None:
        # First, because the members' other tables are refreshed as the chips move.
        if step.finished and not step.finished.against_house:
            nets = {self.members[each.player].id: each.net for each in step.finished.results}
            allowance.count(self._work, nets)
        self._post(step)
        for ended in step.ended:
            self._work.publish(SittingEnded(self.members[ended.player.id], ended.sitting))
        for user_id in self.purse.staked_elsewhere if self._ordered else ():
            if self.purse.free[user_id] != self.members[user_id].balance:
                self._work.publish(ChipsMoved(user_id, self._stored.id))

    def _post(self, step: Step) -> None:
        work, stored = self._work, self._stored
        # Keyed by the interaction where there is one, so that it cannot stake again at a later table.
        key = step.cause or f"{stored.id}v{stored.version}"
        transfers = [
            Transfer(
                stored.house_id if player is None else self.members[player].id,
                stored.escrow_id,
                amount,
                reason,
                f"{key}:{number}",
                work.actor_id,
            )
            for number, (player, amount, reason) in enumerate(step.purse.movements)
        ]
        staked = stored.table.stakes()
        staked.subtract(self._staked)
        by_account = {self.members[player].id: change for player, change in staked.items()}
        ledger.post(work.connection, work.guild_id, work.now, transfers, by_account)


@FindChips
def find_bankrolls(work: Work, stored: StoredTable, orders: tuple[Command, ...]) -> Bankrolls | None:
    return Bankrolls(work, stored, orders) if stored.uses_bankrolls else None


def _member_may_deal(table: Table, orders: tuple[Command, ...]) -> bool:
    offers = [isinstance(order, OfferToDeal) for order in orders] + [seat.will_deal for seat in table.seats]
    return table.member_deals or (table.bot_stands_in and any(offers))
