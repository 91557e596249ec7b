"""The two ways to look at a table: as anyone, and as the member who deals."""

from collections.abc import Iterator

from blackjack import recap
from blackjack.allowance import MoveOverAllowance
from blackjack.cards import Card
from blackjack.errors import Refused, Why
from blackjack.moves import Move
from blackjack.seat import Departure, Player, Seat
from blackjack.table import allowance, bank, betting, flow, play, timers
from blackjack.table.state import Table
from blackjack.table.step import Purse
from blackjack.view import BankView, SeatView, Stage, TableView, view_round


def public_view(table: Table, purse: Purse) -> TableView:
    round_, lineup = table.round, table.lineup
    seats = tuple(_seat(table, purse, seat) for seat in table.players)
    waiting = {lineup.players[seat].id for seat in flow.waiting_seats(round_)} if round_ else set()
    return TableView(
        terms=table.terms,
        stage=table.stage,
        moment=table.moment,
        next_round=table.rounds_dealt + 1,
        deadline=table.deadline,
        turn=_turn(table),
        moves=frozenset(move for seat in seats if seat.player.id in waiting for move in seat.moves),
        seats=seats,
        full=table.full,
        side_bets=betting.offers_side_bet(table),
        bank=_bank(table, purse),
        round=view_round(round_, table.rounds_dealt, lineup.players, lineup.dealer) if round_ else None,
        notices=tuple(table.notices),
        fair=table.shoes.view(),
        seconds=timers.seconds_allowed(table),
        result_at=table.result_at,
        tell=lineup.tell,
        bluffed=table.bluffed,
        bot_stands_in=table.bot_stands_in,
        for_members=table.member_deals or table.bot_stands_in,
        recap=table.recap if table.closed and table.rounds_dealt >= recap.MIN_ROUNDS else None,
        limited=tuple(dict.fromkeys(_limited(table, purse))),
    )


def dealers_cards(table: Table, player: int) -> tuple[Card, Card]:
    """The up card and the hole card, for the member who deals and nobody else."""
    if not table.deals(player):
        raise Refused(Why.NOT_THE_DEALER)
    if not (round_ := table.live_round):
        raise Refused(Why.NO_HOLE_CARD)
    return round_.dealer.cards[0], round_.dealer.cards[1]


def _turn(table: Table) -> Player | None:
    stage = table.stage
    if table.round and stage is Stage.PLAYING:
        return table.lineup.players[table.round.turn]
    if table.bank and stage in (Stage.DEAL, Stage.REVEAL):
        return table.bank.dealer
    return seat.player if (seat := table.next_to_bet) else None


def _seat(table: Table, purse: Purse, seat: Seat) -> SeatView:
    index = table.lineup.seat_of(seat.player.id) if table.live_round else None
    stands = seat.leaving is Departure.CASHED_OUT
    return SeatView(
        player=seat.player,
        chips=purse.free[seat.player.id],
        wager=seat.wager,
        last_wager=seat.last_wager and betting.rebet(table, purse, seat),
        leaving=seat.leaving is not None,
        will_deal=seat.will_deal,
        away=table.away(seat),
        sitting=seat.sitting,
        moves=frozenset() if index is None or stands else _moves(table, purse, index),
        ready=index in table.lineup.early_moves,
        since=0 if index is None else table.since(index),
        most_bet=betting.most_bet(table, purse, seat),
        early_wager=seat.early_wager,
    )


def _moves(table: Table, purse: Purse, seat: int) -> frozenset[Move]:
    round_ = table.round
    assert round_ is not None
    why_not = play.why_not_early if play.may_choose_early(round_, seat) else play.why_not
    return frozenset(move for move in Move if why_not(table, purse, round_, seat, move) is None)


def _limited(table: Table, purse: Purse) -> Iterator[Player]:
    if table.bank is None or not purse.allowances:
        return
    if round_ := table.live_round:
        for index in flow.waiting_seats(round_):
            for move in round_.legal_moves(index):
                if isinstance(refusal := play.why_not(table, purse, round_, index, move), MoveOverAllowance):
                    yield refusal.who or table.lineup.players[index]
        return
    most = min(bank.share(table, table.bank, purse), table.terms.max_bet)
    if allowance.dealers_share(table, purse, table.bank.dealer) < most:
        yield table.bank.dealer
    for seat in table.players:
        cap = allowance.cap(table, purse, seat)
        if seat.last_wager and cap.most < min(seat.last_wager.bet, most):
            yield cap.who


def _bank(table: Table, purse: Purse) -> BankView | None:
    if table.bank is None:
        return None
    dealer = table.bank.dealer
    seat = table.seat(dealer.id)
    return BankView(
        dealer=dealer,
        chips=bank.bank_chips(table.bank, purse),
        share=min(bank.share(table, table.bank, purse), allowance.dealers_share(table, purse, dealer)),
        uncovered=play.uncovered_moves(table, purse),
        leaving=table.bank.passing or seat.leaving is not None,
        sitting=seat.sitting,
    )
