"""A round at the table: the deal, the stakes that moves take, and the payout."""

from dataclasses import replace

from blackjack import beats, moves
from blackjack.allowance import MoveOverAllowance
from blackjack.errors import BankCannotCover, CannotAffordMove, Refusal, Refused
from blackjack.hand import BEST
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Phase, Round
from blackjack.seat import News
from blackjack.table import allowance, bank, seating
from blackjack.table.state import Lineup, Standing, Table
from blackjack.table.step import FinishedRound, Purse, Reason, Result, Step

_CARRIED_NEWS = (News.LEFT, News.BET_RETURNED, News.BET_OVER_ALLOWANCE)


def deal(table: Table) -> None:
    table.rounds_dealt += 1
    table.lineup = Lineup([seat.player for seat in table.bettors], table.bank.dealer if table.bank else None)
    table.round = Round(table.terms.rules, table.draw_card)
    for seat in table.players:
        if seat.wager:
            table.round.bet(seat.wager.bet, seat.wager.side_bet)
            seat.last_wager, seat.wager = seat.wager, None
            seat.last_round = table.rounds_dealt
        else:
            seat.missed_rounds += 1
    table.bets_in = False
    lasting = [notice for notice in table.notices if notice.news in _CARRIED_NEWS]
    table.notices = [replace(notice, carried=True) for notice in lasting if not notice.carried]
    table.result_at = 0
    table.next_moment()
    _all_hands_changed(table)
    table.round.deal()


def why_not(table: Table, purse: Purse, round_: Round, seat: int, move: Move) -> Refusal | None:
    """The one check behind both a move and the buttons on offer: the rules, then the chips."""
    if why := round_.why_not(seat, move):
        return Refused(why)
    return _why_unaffordable(table, purse, round_, seat, move)


def uncovered_moves(table: Table, purse: Purse) -> tuple[Move, ...]:
    """What the player whose turn it is could do, if only the bank were larger."""
    round_ = table.live_round
    if not (round_ and round_.hand):
        return ()
    refusals = {move: why_not(table, purse, round_, round_.turn, move) for move in (Move.DOUBLE, Move.SPLIT)}
    return tuple(move for move, refusal in refusals.items() if isinstance(refusal, BankCannotCover))


def may_choose_early(round_: Round, seat: int) -> bool:
    """Whether a seat's turn is yet to come, and will ask for a move."""
    playing = round_.phase is Phase.PLAYING and not round_.offering_insurance
    return playing and seat > round_.turn and round_.seats[seat].hands[0].total < BEST


def why_not_early(table: Table, purse: Purse, round_: Round, seat: int, move: Move) -> Refusal | None:
    if why := moves.why_not(move, round_.seats[seat].hands[0], 1, round_.rules):
        return Refused(why)
    return _why_unaffordable(table, purse, round_, seat, move)


def _all_hands_changed(table: Table) -> None:
    table.lineup.since = dict.fromkeys(range(len(table.lineup.players)), table.moment)


def _why_unaffordable(table: Table, purse: Purse, round_: Round, seat: int, move: Move) -> Refusal | None:
    mover = round_.seats[seat]
    cost = mover.cost(move)
    if not cost:
        return None
    has = purse.free[table.lineup.players[seat].id]
    if cost > has:
        return CannotAffordMove(has, cost)
    # Insurance needs no more cover: it only pays when the bet that it insures does not.
    if table.bank and move is not Move.INSURE:
        bets = ((other.bet, other.on_hands + (cost if other is mover else 0)) for other in round_.seats)
        if bank.cover(bets) > table.bank.held:
            return BankCannotCover(table.bank.held)
    if who := allowance.move_blocker(table, purse, round_, seat, move):
        return MoveOverAllowance(None if who == table.lineup.players[seat] else who)
    return None


def move_index(round_: Round, seat: int) -> int:
    """Where this seat's next move will stand in the record."""
    return seat if round_.offering_insurance else len(round_.moves)


def note_hint(table: Table, round_: Round, seat: int) -> None:
    if (index := move_index(round_, seat)) not in table.lineup.hinted:
        table.lineup.hinted.append(index)


def make_move(table: Table, step: Step, round_: Round, seat: int, move: Move) -> None:
    if refusal := why_not(table, step.purse, round_, seat, move):
        raise refusal
    if any(
        round_.why_not(seat, costly) is None and why_not(table, step.purse, round_, seat, costly)
        for costly in (Move.DOUBLE, Move.SPLIT)
    ):
        table.lineup.unaffordable.append(move_index(round_, seat))
    if seat in table.lineup.early_hints:
        table.lineup.early_hints.remove(seat)
        note_hint(table, round_, seat)
    player = table.lineup.players[seat].id
    table.retract(News.EARLY_MOVE_DROPPED, News.EARLY_MOVE_OVER_ALLOWANCE, about=player)
    step.purse.take(player, round_.seats[seat].cost(move), Reason.STAKE)
    round_.play(move, seat)
    # All seats answer insurance at the same moment.
    if not round_.offering_insurance:
        table.next_moment()
        table.lineup.since[seat] = table.moment
        if move in moves.ANSWERS:
            _all_hands_changed(table)


def dealer_step(table: Table, step: Step) -> None:
    """The one thing that a member who deals can do next: Deal or Reveal."""
    if round_ := table.live_round:
        play_dealer(table, step, round_)
    else:
        deal(table)
    table.next_moment()


def play_dealer(table: Table, step: Step, round_: Round) -> None:
    """Play out the dealer's hand, and hold the result back while it is shown in beats."""
    # A table that an earlier release stored in mid-draw has shown those cards already.
    paced = table.terms.paced and not round_.revealed
    round_.play_dealer()
    if paced and (seconds := beats.seconds(round_)):
        table.result_at = step.now + seconds


def pay(table: Table, step: Step, round_: Round) -> None:
    """Empty the round's stakes out of escrow. The house, or the member who dealt, makes up the difference."""
    won = sum(seat.net for seat in round_.seats)
    if table.bank:
        table.bank.held -= won
        seating.release_bank(table, step)
    else:
        step.purse.take(None, won, Reason.SETTLEMENT)

    results = []
    for index, (player, seat) in enumerate(zip(table.lineup.players, round_.seats, strict=True)):
        step.purse.give(player.id, seat.staked + seat.net, Reason.REFUND if round_.aborted else Reason.PAYOUT)
        chips = step.purse.funds(table.seat(player.id))
        results.append(Result(player.id, index, seat.net, seat.hands[0].natural, chips))
    if dealer := table.lineup.dealer:
        chips = step.purse.free[dealer.id]
        results.append(Result(dealer.id, None, -won, round_.dealer.natural, chips, table.bluffed))
    if round_.aborted:
        results = []
    else:
        table.recap = table.recap.with_round(round_, table.lineup.players, dealer)
    for result in results:
        _tally(table, result)
        if dealer:
            step.purse.note_win(result.player, result.net)

    step.finished = FinishedRound(
        number=table.rounds_dealt,
        record=Record.of(round_),
        aborted=round_.aborted,
        against_house=dealer is None,
        results=tuple(results),
        hinted=tuple(table.lineup.hinted),
        unaffordable=tuple(table.lineup.unaffordable),
        by_timer=tuple(table.lineup.by_timer),
        by_cash_out=tuple(table.lineup.by_cash_out),
    )
    step.retired += table.shoes.end_round(table.chance, round_.rules, table.rounds_dealt, len(round_.cards))
    table.active_at = step.now
    table.next_moment()


def _tally(table: Table, result: Result) -> None:
    seat = table.seat(result.player)
    seat.sitting = seat.sitting.add(result.net, against_house=table.bank is None, bluffed=result.bluffed)
    seat.missed_rounds = seat.missed_rounds + 1 if result.player in table.lineup.timed_out else 0
    if table.bank:
        table.standings.setdefault(result.player, Standing(seat.player.name)).net += result.net
