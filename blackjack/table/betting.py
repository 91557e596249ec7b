"""Bets that wait for the next deal."""

from blackjack.amounts import parse_amount
from blackjack.errors import (
    AboveMaximum,
    AboveShare,
    BelowMinimum,
    Broke,
    CannotAffordBet,
    NotYourTurn,
    Refusal,
    Refused,
    Why,
)
from blackjack.seat import Seat, Wager
from blackjack.table import bank, seating
from blackjack.table.state import Table
from blackjack.table.step import Reason, Step
from blackjack.terms import BettingOrder


def offers_side_bet(table: Table) -> bool:
    # At 100 to 1, no member's bank could cover it.
    return bool(table.terms.rules.side_bet) and not table.member_deals


def read_wager(table: Table, step: Step, seat: Seat, bet: str, side_bet: str) -> Wager:
    terms, has = table.terms, seating.funds(step, seat)
    side = parse_amount(side_bet, has=has, most=terms.max_bet) if side_bet.strip() else 0
    most = terms.max_bet
    if table.bank:
        most = max(terms.min_bet, min(most, bank.room(table, table.bank, step.purse, seat)))
    return Wager(parse_amount(bet, has=max(has - side, 0), least=terms.min_bet, most=most), side)


def last_wager(table: Table, seat: Seat) -> Wager:
    if seat.last_wager is None:
        raise Refused(Why.NO_LAST_BET)
    return seat.last_wager if offers_side_bet(table) else Wager(seat.last_wager.bet)


def place(table: Table, step: Step, seat: Seat, wager: Wager) -> None:
    """Stake `wager` on the next round, in place of any earlier one."""
    in_turn = table.terms.order is BettingOrder.IN_TURN
    if in_turn and table.next_to_bet is not seat:
        waiting = table.next_to_bet
        raise NotYourTurn(waiting.player.name) if waiting else Refused(Why.BETS_NOT_OPEN)
    if wager == seat.wager:
        return
    if refusal := _why_not(table, step, seat, wager):
        raise refusal
    seating.return_wager(step, seat)
    step.purse.take(seat.player.id, wager.total, Reason.STAKE)
    seat.wager = wager
    table.shoes.last_bet = step.cause or table.shoes.last_bet
    if in_turn:
        table.next_moment()


def review(table: Table, step: Step) -> None:
    """Give back each waiting bet that a new dealer, a smaller bank or new limits no longer allow."""
    for seat in reversed(table.seats):
        if seat.wager and _why_not(table, step, seat, seat.wager):
            seating.send_back(table, step, [seat])


def _why_not(table: Table, step: Step, seat: Seat, wager: Wager) -> Refusal | None:
    terms, has = table.terms, seating.funds(step, seat)
    if table.deals(seat.player.id):
        return Refused(Why.DEALER_CANNOT_BET)
    if wager.side_bet and not offers_side_bet(table):
        return Refused(Why.NO_SIDE_BET)
    if has < terms.min_bet:
        return Broke(has, terms.min_bet, terms.daily)
    if wager.total > has or wager.side_bet > has - terms.min_bet:
        return CannotAffordBet(has, stack=table.fixed, daily=terms.daily)
    if wager.bet < terms.min_bet or wager.side_bet < 0:
        return BelowMinimum(terms.min_bet)
    if max(wager.bet, wager.side_bet) > terms.max_bet:
        return AboveMaximum(terms.max_bet)
    if table.bank and wager.bet > (room := bank.room(table, table.bank, step.purse, seat)):
        return AboveShare(room)
    return None
