"""The two ways to look at a table: as anyone, and as the member who deals."""

from blackjack.cards import Card
from blackjack.errors import Refused, Why
from blackjack.moves import Move
from blackjack.seat import Player
from blackjack.table import bank, betting, flow, play
from blackjack.table.state import Table
from blackjack.table.step import Purse
from blackjack.view import BankView, SeatView, Stage, TableView, view_round


def public_view(table: Table, purse: Purse) -> TableView:
    round_, lineup = table.round, table.lineup
    return TableView(
        terms=table.terms,
        stage=table.stage,
        moment=table.moment,
        next_round=table.rounds_dealt + 1,
        deadline=table.deadline,
        turn=_turn(table),
        moves=_moves(table, purse),
        seats=tuple(
            SeatView(
                player=seat.player,
                chips=purse.free[seat.player.id],
                wager=seat.wager,
                last_wager=seat.last_wager and betting.last_wager(table, seat),
                leaving=seat.leaving is not None,
                will_deal=seat.will_deal,
                away=table.away(seat),
            )
            for seat in table.players
        ),
        full=table.full,
        side_bets=betting.offers_side_bet(table),
        bank=_bank(table, purse),
        round=view_round(round_, table.rounds_dealt, lineup.players, lineup.dealer) if round_ else None,
        notices=tuple(table.notices),
        fair=table.shoes.view(),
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
    if table.bank and stage in (Stage.DEAL, Stage.REVEAL, Stage.DRAW):
        return table.bank.dealer
    return seat.player if (seat := table.next_to_bet) else None


def _moves(table: Table, purse: Purse) -> frozenset[Move]:
    if not (round_ := table.live_round):
        return frozenset()
    return frozenset(
        move
        for seat in flow.waiting_seats(round_)
        for move in Move
        if play.why_not(table, purse, round_, seat, move) is None
    )


def _bank(table: Table, purse: Purse) -> BankView | None:
    if table.bank is None:
        return None
    return BankView(
        dealer=table.bank.dealer,
        chips=bank.bank_chips(table.bank, purse),
        share=bank.share(table, table.bank, purse),
        leaving=table.bank.passing or table.seat(table.bank.dealer.id).leaving is not None,
    )
