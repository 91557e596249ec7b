"""Bets that wait for the next deal."""

from fractions import Fraction

from blackjack.allowance import BetOverAllowance
from blackjack.amounts import parse_amount
from blackjack.chips import Chips, whole
from blackjack.errors import AboveMaximum, AboveShare, BelowMinimum, CannotAffordBet, Refusal, Refused, Why
from blackjack.seat import News, Notice, Seat, Wager
from blackjack.table import allowance, bank, seating
from blackjack.table.state import Table
from blackjack.table.step import Purse, Reason, Step
from blackjack.terms import BettingOrder


def offers_side_bet(table: Table) -> bool:
    # At 100 to 1, no member's bank could cover it.
    return bool(table.terms.rules.side_bet) and not table.member_deals


def read_wager(table: Table, step: Step, seat: Seat, bet: str, side_bet: str) -> Wager:
    terms, has = table.terms, step.purse.funds(seat)
    side = parse_amount(side_bet, has=has, most=terms.max_bet) if side_bet.strip() else 0
    most = _most(table, step.purse, seat)
    return Wager(parse_amount(bet, has=max(has - side, 0), least=terms.min_bet, most=most), side)


def rebet(table: Table, purse: Purse, seat: Seat, times: Fraction | int = 1) -> Wager:
    """The last bet or a multiple of it, brought down to what the table takes. A side bet stays as it was."""
    last, terms = seat.last_wager, table.terms
    if last is None:
        raise Refused(Why.NO_LAST_BET)
    bet = whole(int(last.bet * times))
    if times < 1:
        bet = max(bet, min(terms.min_bet, last.bet))
    side_bet = min(last.side_bet, terms.max_bet) if offers_side_bet(table) else 0
    return Wager(min(bet, _most(table, purse, seat)), side_bet)


def most_bet(table: Table, purse: Purse, seat: Seat) -> Chips:
    """The highest bet that would be taken from this seat, or 0."""
    most = whole(min(purse.funds(seat), _limit(table, purse, seat)))
    return most if most >= table.terms.min_bet else 0


def _most(table: Table, purse: Purse, seat: Seat) -> Chips:
    return max(table.terms.min_bet, _limit(table, purse, seat))


def _limit(table: Table, purse: Purse, seat: Seat) -> Chips:
    cap = bank.cap(table, table.bank, purse, seat) if table.bank else table.terms.max_bet
    if table.member_deals:
        cap = min(cap, allowance.cap(table, purse, seat).most)
    return min(table.terms.max_bet, cap)


def place(table: Table, step: Step, seat: Seat, wager: Wager) -> None:
    """Stake `wager` on the next round, in place of any earlier one. Before the seat's turn, it is kept."""
    in_turn = table.terms.order is BettingOrder.IN_TURN
    if in_turn and (seat.wager or table.live_round):
        raise Refused(Why.ALREADY_BET if seat.wager else Why.BETS_NOT_OPEN)
    if wager == seat.wager:
        return
    if refusal := _why_not(table, step, seat, wager):
        raise refusal
    table.shoes.last_bet = step.cause or table.shoes.last_bet
    if in_turn and table.next_to_bet is not seat:
        seat.early_wager = wager
        return
    seating.return_wager(step, seat)
    step.purse.take(seat.player.id, wager.total, Reason.STAKE)
    seat.wager, seat.early_wager = wager, None
    table.retract(News.BET_RETURNED, News.BET_OVER_ALLOWANCE, about=seat.player.id)
    if in_turn:
        table.next_moment()


def review(table: Table, step: Step) -> None:
    """Give back each waiting bet that a new dealer, a smaller bank or new limits no longer allow."""
    for seat in reversed(table.seats):
        refusal = seat.wager and _why_not(table, step, seat, seat.wager)
        if isinstance(refusal, BetOverAllowance):
            seating.return_wager(step, seat)
            table.announce(Notice.of(News.BET_OVER_ALLOWANCE, seat.player))
        elif refusal:
            seating.return_bets(table, step, [seat])


def _why_not(table: Table, step: Step, seat: Seat, wager: Wager) -> Refusal | None:
    terms, has = table.terms, step.purse.funds(seat)
    if table.deals(seat.player.id):
        return Refused(Why.DEALER_CANNOT_BET)
    if wager.side_bet and not offers_side_bet(table):
        return Refused(Why.NO_SIDE_BET)
    if has < terms.min_bet:
        return seating.broke(table, step, seat.player.id, has)
    if wager.bet < terms.min_bet or wager.side_bet < 0:
        return BelowMinimum(terms.min_bet)
    # Of the limits that a bet is over, the lowest is reported.
    cap = bank.cap(table, table.bank, step.purse, seat) if table.bank else terms.max_bet
    if table.member_deals:
        most, who = allowance.cap(table, step.purse, seat)
        if most < min(wager.bet, has, cap, terms.max_bet):
            return BetOverAllowance(None if who == seat.player else who, most if most >= terms.min_bet else 0)
    if wager.total > has and (wager.side_bet or has <= min(cap, terms.max_bet)):
        daily = terms.daily and not step.purse.had_daily(seat.player.id)
        return CannotAffordBet(has, table.fixed, daily, wager.total if wager.side_bet else 0)
    if wager.bet > cap and cap < terms.max_bet:
        return AboveShare(cap if cap >= terms.min_bet else 0)
    if max(wager.bet, wager.side_bet) > terms.max_bet:
        return AboveMaximum(terms.max_bet)
    return None
