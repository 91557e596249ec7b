"""A member as dealer: who may deal, and how much their chips cover."""

from collections.abc import Iterable

from blackjack.allowance import OverAllowance
from blackjack.chips import Chips, whole
from blackjack.errors import Refusal, Refused, Why
from blackjack.rules import MAX_SEATS
from blackjack.seat import Departure, News, Notice, Player, Seat
from blackjack.table import allowance, seating
from blackjack.table.state import MISSES_ALLOWED, Bank, Table
from blackjack.table.step import Purse, Step


def cover(seats: Iterable[tuple[Chips, Chips]]) -> Chips:
    """The most that seats, each given as (first bet, all its bets), could win from the bank."""
    return sum(allowance.best_win(first, total) for first, total in seats)


def bank_chips(bank: Bank, purse: Purse) -> Chips:
    return bank.held or purse.free[bank.dealer.id]


def share(table: Table, bank: Bank, purse: Purse) -> Chips:
    """An equal part of the cover: the most that one seat may bet."""
    return whole(bank_chips(bank, purse) * 2 // (3 * max(len(table.players), 1)))


def cap(table: Table, bank: Bank, purse: Purse, seat: Seat) -> Chips:
    """A seat's share, or less if others bet when there were fewer seats and the shares were larger."""
    others = [other.wager.bet for other in table.seats if other.wager and other is not seat]
    left = bank_chips(bank, purse) - cover((bet, bet) for bet in others)
    return min(share(table, bank, purse), whole(max(left, 0) * 2 // 3))


def pick_first_dealer(table: Table, step: Step) -> None:
    if len(table.seats) < 2:
        raise Refused(Why.TOO_FEW_TO_PICK)
    if not _draw_dealer(table, step):
        raise _why_nobody(table, step, Why.NOBODY_CAN_DEAL)


def replace_dealer_if_due(table: Table, step: Step) -> bool:
    """Between rounds, draw the role again if the dealer cannot or will not go on."""
    bank = table.bank
    if table.live_round:
        return False
    if bank is None:
        return table.bot_stands_in and _take_over_from_bot(table, step)
    seat = table.find_seat(bank.dealer.id)
    fit = seat is not None and _can_deal(table, step, seat)
    if seat and fit and (who := allowance.dealing_blocker(table, step.purse, seat)):
        table.announce(Notice.of(News.ALLOWANCE_USED, who))
    elif fit:
        if bank.passing and not _eligible(table, step, passed_by=bank.dealer.id):
            bank.passing = False
            table.announce(Notice.of(News.DEAL_KEPT, bank.dealer))
        if not bank.passing:
            return False
    seating.release_bank(table, step)
    table.bank = None
    table.bets_in = False
    if not _draw_dealer(table, step, passed_by=bank.dealer.id):
        _hand_to_bot(table, step)
    return True


def require_successor(table: Table, step: Step, bank: Bank) -> None:
    """Mid-round any volunteer will do, since bankrolls are not known until it settles."""
    if table.live_round:
        if not any(seat.will_deal and not seat.leaving for seat in table.players):
            raise Refused(Why.NO_SUCCESSOR)
    elif not _eligible(table, step, passed_by=bank.dealer.id):
        raise _why_nobody(table, step, Why.NO_SUCCESSOR, passed_by=bank.dealer.id)


def end_member_dealing(table: Table, step: Step) -> None:
    """Make it the bot's own table."""
    if table.member_deals:
        seating.release_bank(table, step)
        table.bank, table.bets_in = None, False
        _hand_to_bot(table, step)
    table.bot_stands_in = table.dealers_barred = False
    table.announce(Notice(News.ONLY_BOT_DEALS))


def _chips(table: Table, step: Step, seat: Seat) -> Chips:
    if table.bank and table.deals(seat.player.id):
        return bank_chips(table.bank, step.purse)
    return step.purse.funds(seat)


def _covers(table: Table, step: Step, seat: Seat, bet: Chips) -> bool:
    """Whether `seat` could be the bank if every other seat made this bet."""
    return _chips(table, step, seat) >= cover((bet, bet) for other in table.seats if other is not seat)


def _can_deal(table: Table, step: Step, seat: Seat) -> bool:
    least = table.terms.min_bet
    return (
        seat.will_deal
        and seat.missed_rounds < MISSES_ALLOWED
        and _covers(table, step, seat, least)
        and any(_chips(table, step, other) >= least for other in table.seats if other is not seat)
    )


def _best_funded(table: Table, step: Step, seats: list[Seat]) -> list[Seat]:
    """Those who cover an ordinary bet, or failing that a small one. A thin bank caps everyone's bets."""
    ordinary = min(max(table.terms.usual_bet, 10 * table.terms.min_bet), table.terms.max_bet)
    for bet in (ordinary, ordinary // 10):
        if able := [seat for seat in seats if _covers(table, step, seat, bet)]:
            return able
    return seats


def _candidates(table: Table, step: Step, passed_by: int | None) -> list[tuple[Seat, Player | None]]:
    """Volunteers who have the chips, each with the member whose allowance blocks them, if any."""
    seats = [seat for seat in table.seats if seat.player.id != passed_by and _can_deal(table, step, seat)]
    return [(seat, allowance.dealing_blocker(table, step.purse, seat)) for seat in seats]


def _eligible(table: Table, step: Step, passed_by: int | None = None) -> list[Seat]:
    return [seat for seat, blocker in _candidates(table, step, passed_by) if not blocker]


def _blocker(table: Table, step: Step, passed_by: int | None = None) -> Player | None:
    return next((who for _, who in _candidates(table, step, passed_by) if who), None)


def _why_nobody(table: Table, step: Step, otherwise: Why, passed_by: int | None = None) -> Refusal:
    who = _blocker(table, step, passed_by)
    return OverAllowance(who) if who else Refused(otherwise)


def _take_over_from_bot(table: Table, step: Step) -> bool:
    if not _eligible(table, step):
        if who := _blocker(table, step):
            table.announce(Notice.of(News.ALLOWANCE_USED, who))
        return False
    table.retract(News.ALLOWANCE_USED)
    # These bets were made against the house, not against a member.
    seating.return_bets(table, step, table.bettors)
    table.member_deals, table.bot_stands_in = True, False
    return _draw_dealer(table, step)


def _draw_dealer(table: Table, step: Step, passed_by: int | None = None) -> bool:
    eligible = _eligible(table, step, passed_by)
    if not eligible:
        return False
    seat = table.chance.random.choice(_best_funded(table, step, eligible))
    seating.return_bets(table, step, [seat] if seat.wager else [])
    table.bank = Bank(seat.player)
    table.next_moment()
    table.announce(Notice.of(News.DEALER_DRAWN, seat.player))
    return True


def _hand_to_bot(table: Table, step: Step) -> None:
    # These bets were made against a member, not against the house.
    seating.return_bets(table, step, table.bettors)
    for seat in table.seats[MAX_SEATS:]:
        seating.leave(table, step, seat, Departure.DISMISSED)
    ahead = max(table.standings, key=lambda player: table.standings[player].net, default=None)
    if ahead and (standing := table.standings[ahead]).net > 0:
        table.announce(Notice(News.BOT_DEALS, standing.name, standing.net, about=ahead))
    else:
        table.announce(Notice(News.BOT_DEALS))
    table.member_deals, table.bot_stands_in = False, True
    # The deal goes back only to someone who offers from now on.
    for seat in table.seats:
        seat.will_deal = False
    table.standings = {}
    table.next_moment()
