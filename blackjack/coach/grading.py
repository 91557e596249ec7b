"""A round's decisions, each held against the chart and, where it differs, against the exact values."""

from collections.abc import Collection
from dataclasses import dataclass

from blackjack.cards import Card
from blackjack.chips import Chips
from blackjack.coach.advice import advise, advise_insurance
from blackjack.coach.strategy import chart_move
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Round


@dataclass(frozen=True, slots=True)
class Decision:
    # The move's place in the record's moves, and the seat's in its bets, both from 0.
    index: int
    seat: int
    cards: tuple[Card, ...]
    up: Card
    move: Move
    # The move itself, unless it was a mistake.
    best: Move
    # The expected value given up. A slight mistake on a small bet can round to nothing.
    cost: Chips

    @property
    def mistake(self) -> bool:
        return self.move is not self.best


def grade(record: Record, unaffordable: Collection[int] = ()) -> list[Decision]:
    """One decision for each move. Neither the chart's move nor the exact best one is ever a mistake.

    `unaffordable` holds the indexes of the moves at which the player could not pay to double or split.
    """
    round_ = record.deal()
    return [
        _judge(round_, index, move, can_pay=index not in unaffordable)
        for index, move in enumerate(record.steps(round_))
    ]


def _judge(round_: Round, index: int, move: Move, *, can_pay: bool) -> Decision:
    rules, up, seat = round_.rules, round_.dealer.cards[0], round_.seats[round_.turn]
    hand = round_.hand or seat.hands[0]
    legal = [
        option
        for option in round_.legal_moves(round_.turn)
        if can_pay or option is move or not seat.cost(option)
    ]
    by_chart = Move.DECLINE if round_.offering_insurance else chart_move(rules, hand, up, legal)
    best, cost = move, 0
    # An illegal move is left for the replay to refuse.
    if move is not by_chart and move in legal:
        if round_.offering_insurance:
            advice = advise_insurance(rules, hand.cards)
        else:
            advice = advise(rules, hand.cards, up, legal=legal, hands=len(seat.hands))
        if given_up := advice.ev[advice.best] - advice.ev[move]:
            best, cost = advice.best, round(given_up * seat.bet)
    return Decision(index, round_.turn, tuple(hand.cards), up, move, best, cost)
