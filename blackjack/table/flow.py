"""What a table does by itself after each command, until it has to wait for somebody."""

from blackjack.allowance import OverAllowance
from blackjack.moves import Move
from blackjack.round import Phase, Round
from blackjack.seat import Departure, News, Notice, Wager
from blackjack.table import bank, betting, play, seating
from blackjack.table.state import Table
from blackjack.table.step import Reason, Step
from blackjack.terms import BettingOrder


def advance(table: Table, step: Step, in_play: Round | None, *, pausing: bool) -> None:
    """`in_play` is the round that was live before the command, which may have ended it."""
    if in_play is None and not table.live_round:
        _between_rounds(table, step)
        if all_have_bet(table) and not pausing and step.now >= table.result_at:
            close_bets(table)
    if round_ := in_play or table.live_round:
        _make_automatic_moves(table, step, round_)
        if round_.phase is Phase.SETTLE:
            # The next deal is left to a later step, so that these results are seen.
            _finish_round(table, step, round_)


def all_have_bet(table: Table) -> bool:
    return bool(table.bettors) and all(seat.wager for seat in table.players)


def close_bets(table: Table) -> None:
    """The bot deals at once; a member is asked to."""
    if not table.member_deals:
        play.deal(table)
    elif table.bank and not table.bets_in:
        table.bets_in = True
        table.next_moment()


def waiting_seats(round_: Round) -> list[int]:
    """The seats that the round is waiting for."""
    if round_.offering_insurance:
        return [index for index, seat in enumerate(round_.seats) if seat.answer is None]
    return [round_.turn] if round_.phase is Phase.PLAYING else []


def stand_for(table: Table, step: Step, round_: Round, seat: int) -> None:
    """Stand, or decline insurance, for a player who is absent."""
    lineup = table.lineup
    cashed_out = table.seat(lineup.players[seat].id).leaving is Departure.CASHED_OUT
    (lineup.by_cash_out if cashed_out else lineup.by_timer).append(play.move_index(round_, seat))
    play.make_move(table, step, round_, seat, Move.DECLINE if round_.offering_insurance else Move.STAND)


def _finish_round(table: Table, step: Step, round_: Round) -> None:
    play.pay(table, step, round_)
    if table.terms.order is BettingOrder.IN_TURN:
        table.seats.append(table.seats.pop(0))
    for seat in list(table.seats):
        short = step.purse.funds(seat) < table.terms.min_bet
        if seat.leaving:
            seating.leave(table, step, seat, seat.leaving)
        elif short and seat.player.id not in step.purse.staked_elsewhere:
            seating.leave(table, step, seat, Departure.BROKE)
    if round_.aborted or table.rounds_dealt == table.terms.rounds:
        seating.close(table, step)
    else:
        _between_rounds(table, step, new_round=True)


def _absent(table: Table, player: int) -> bool:
    seat = table.seat(player)
    return seat.leaving is Departure.CASHED_OUT or table.away(seat)


def _make_automatic_moves(table: Table, step: Step, round_: Round) -> None:
    """Make the moves that need no waiting for: those of the absent, those chosen early, and the bot's."""
    players, early = table.lineup.players, table.lineup.early_moves
    while waiting := waiting_seats(round_):
        if absent := [seat for seat in waiting if _absent(table, players[seat].id)]:
            early.pop(absent[0], None)
            stand_for(table, step, round_, absent[0])
        elif (move := early.pop(round_.turn, None)) is None:
            break
        elif refusal := play.why_not(table, step.purse, round_, round_.turn, move):
            limited = isinstance(refusal, OverAllowance)
            news = News.EARLY_MOVE_OVER_ALLOWANCE if limited else News.EARLY_MOVE_DROPPED
            table.announce(Notice.of(news, players[round_.turn]))
        else:
            play.make_move(table, step, round_, round_.turn, move)
    if round_.phase is Phase.DEALER_TURN and (table.bank is None or _absent(table, table.bank.dealer.id)):
        play.play_dealer(table, step, round_)


def _between_rounds(table: Table, step: Step, *, new_round: bool = False) -> None:
    if table.closed:
        return
    if table.channel_barred:
        seating.close(table, step)
        table.announce(Notice(News.CHANNEL_BARRED))
        return
    if table.dealers_barred:
        bank.end_member_dealing(table, step)
    if table.next_terms and (new_round or not table.bettors):
        _adopt_terms(table, step)
    if bank.replace_dealer_if_due(table, step) or new_round:
        betting.review(table, step)
    if not table.seats:
        seating.close(table, step)
        return
    while (seat := table.next_to_bet) and (seat.early_wager or table.away(seat)):
        betting.place(table, step, seat, seat.early_wager or Wager(table.terms.min_bet))
    if not table.bettors:
        table.bets_in = False
        seating.release_bank(table, step)
    elif table.bank and not table.bank.held:
        table.bank.held = step.purse.free[table.bank.dealer.id]
        step.purse.take(table.bank.dealer.id, table.bank.held, Reason.BANK)


def _adopt_terms(table: Table, step: Step) -> None:
    assert table.next_terms is not None
    if table.next_terms.rules != table.terms.rules:
        step.retired += table.shoes.retire(table.chance, table.rounds_dealt)
        seating.return_bets(table, step, table.bettors)
    table.terms, table.next_terms = table.next_terms, None
    table.announce(Notice(News.TERMS_CHANGED))
