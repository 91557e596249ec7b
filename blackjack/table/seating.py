"""Sitting down and leaving."""

from blackjack.chips import Chips
from blackjack.errors import Broke, Refused, Why
from blackjack.seat import Departure, News, Notice, Player, Seat, Sitting
from blackjack.table.state import WHO_DEALS, Table
from blackjack.table.step import EndedSitting, Reason, Step


def sit(table: Table, step: Step, player: Player) -> Seat:
    """The player's seat, given to them now if they have none."""
    if seat := table.find_seat(player.id):
        if seat.leaving:
            raise Refused(Why.LEAVING)
        return seat
    if table.fixed:
        raise Refused(Why.SEATS_ARE_FIXED)
    if table.full:
        raise Refused(Why.TABLE_FULL)
    if step.purse.free[player.id] < table.terms.min_bet:
        raise broke(table, step, player.id, step.purse.free[player.id])
    seat = Seat(player, step.now, Sitting(after_round=table.rounds_dealt))
    table.seats.append(seat)
    table.notices = [notice for notice in table.notices if notice.about != player.id]
    return seat


def broke(table: Table, step: Step, player: int, has: Chips) -> Broke:
    in_play = player in step.purse.staked_elsewhere or table.in_round(player)
    return Broke(has, table.terms.min_bet, in_play)


def return_wager(step: Step, seat: Seat) -> None:
    if seat.wager:
        step.purse.give(seat.player.id, seat.wager.total, Reason.REFUND)
        seat.wager = None


def return_bets(table: Table, step: Step, seats: list[Seat]) -> None:
    """Return waiting bets because what they were placed on has changed, and say so."""
    for seat in seats:
        return_wager(step, seat)
        table.announce(Notice.of(News.BET_RETURNED, seat.player))


def release_bank(table: Table, step: Step) -> None:
    if table.bank:
        step.purse.give(table.bank.dealer.id, table.bank.held, Reason.BANK_RETURN)
        table.bank.held = 0


def leave(table: Table, step: Step, seat: Seat, departure: Departure) -> None:
    """Leave now or, for someone in the round being played, at its settlement."""
    player = seat.player
    if seat.wager:
        table.announce(Notice(News.BET_RETURNED, player.name, departure=departure, about=player.id))
    return_wager(step, seat)
    if table.in_round(player.id):
        seat.leaving = departure
        if departure is Departure.CASHED_OUT and (index := table.lineup.seat_of(player.id)) is not None:
            table.lineup.early_moves.pop(index, None)
        return
    if table.deals(player.id):
        release_bank(table, step)
    if table.next_to_bet is seat:
        table.next_moment()
    table.seats.remove(seat)
    if seat.sitting.rounds:
        table.recap = table.recap.with_sitting(player, seat.sitting)
    chips = step.purse.free[player.id]
    step.ended.append(EndedSitting(player, departure, seat.sitting, chips))
    table.announce(Notice(News.LEFT, player.name, chips, departure, seat.sitting, player.id))


def close(table: Table, step: Step) -> None:
    table.retract(*WHO_DEALS, News.TERMS_CHANGED, News.ALLOWANCE_USED)
    for seat in list(table.seats):
        leave(table, step, seat, Departure.TABLE_CLOSED)
    step.retired += table.shoes.retire(table.chance, table.rounds_dealt)
    table.bank = None
    table.closed = True
    table.next_moment()
