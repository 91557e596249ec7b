"""Many rounds of chart play on the real Round: a check on the exact figures, and on the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import NamedTuple

from blackjack.cards import DECK, Card
from blackjack.chips import CHIP
from blackjack.coach import Chart
from blackjack.moves import Move, legal_moves
from blackjack.round import Round
from blackjack.rules import RuleSet

# Fixed, so that a seed deals the same rounds however many cores share them.
BATCH_ROUNDS = 20_000


class LazyShoe:
    """A seeded shoe that picks each card as it is drawn, so that a new shoe costs no shuffle."""

    def __init__(self, rules: RuleSet, seed: str) -> None:
        self._cards = list(DECK) * rules.decks
        self._left = len(self._cards)
        self._behind_cut_card = self._left - self._left * rules.penetration // 100
        self._random = Random(seed).random

    def draw(self) -> Card:
        cards = self._cards
        left = self._left or len(cards)
        place = int(self._random() * left)
        self._left = last = left - 1
        cards[place], cards[last] = cards[last], cards[place]
        return cards[last]

    def end_round(self) -> None:
        if self._left < self._behind_cut_card:
            self._left = len(self._cards)


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums of the nets on one-chip bets. They are integers, so batches add up alike in any order."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.rounds + other.rounds, self.net + other.net, self.net_squared + other.net_squared)

    @property
    def edge(self) -> float:
        return -self.net / (self.rounds * CHIP)

    @property
    def standard_error(self) -> float | None:
        """Of `edge`. One round has none."""
        if self.rounds < 2:
            return None
        variance = (self.rounds * self.net_squared - self.net**2) / (self.rounds * (self.rounds - 1))
        return sqrt(variance / self.rounds) / CHIP


class Batch(NamedTuple):
    rules: RuleSet
    chart: Chart
    seed: str
    rounds: int


def batches(rules: RuleSet, chart: Chart, rounds: int, seed: int) -> Iterator[Batch]:
    for played in range(0, rounds, BATCH_ROUNDS):
        yield Batch(rules, chart, f"{seed}:{played}", min(BATCH_ROUNDS, rounds - played))


def play_batch(batch: Batch) -> Tally:
    """One seat bets one chip a round, plays the chart and never insures."""
    shoe = LazyShoe(batch.rules, batch.seed)
    net = net_squared = 0
    for _ in range(batch.rounds):
        round_ = Round(batch.rules, shoe.draw)
        round_.bet(CHIP)
        round_.deal()
        seat, up = round_.seats[0], round_.dealer.cards[0]
        if round_.offering_insurance:
            round_.play(Move.DECLINE)
        while round_.hand is not None:
            legal = legal_moves(round_.hand, len(seat.hands), batch.rules)
            round_.play(batch.chart.move(round_.hand, up, legal))
        round_.play_dealer()
        shoe.end_round()
        net += seat.net
        net_squared += seat.net**2
    return Tally(batch.rounds, net, net_squared)
