"""The daily challenge: ten decisions from easy to close, and one member's attempt at them."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from math import inf
from random import Random
from typing import Literal, NamedTuple

from blackjack.cards import Card, parse_card, parse_cards
from blackjack.coach import Advice, advise, chart
from blackjack.coach.composition import CARD_OF, VALUES
from blackjack.coach.openings import openings
from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.rules import RuleSet
from cogs.coach.service import random_cards

# For each question, how far its right move may lead the next best, in bets: at most, and at least.
_LEADS = tuple(pairwise((inf, 0.4, 0.25, 0.18, 0.13, 0.095, 0.07, 0.05, 0.03, 0.015, 0.005)))
_MOST_OF_ONE_MOVE = 3
# Nobody stands on less, however little it would cost.
_LOWEST_TOTAL = 8


@dataclass(frozen=True, slots=True)
class Question:
    # As written: "10S 6H" and "9D".
    cards: str
    up: str
    # Kept with the question, so that a day's right answers outlast a change of rules or of version.
    advice: Advice

    @property
    def hand(self) -> Hand:
        return Hand(parse_cards(self.cards))

    @property
    def up_card(self) -> Card:
        return parse_card(self.up)


@dataclass(frozen=True, slots=True)
class Challenge:
    rules: RuleSet
    questions: tuple[Question, ...]


@dataclass(slots=True)
class Attempt:
    challenge: Challenge
    answers: list[Move] = field(default_factory=list)
    shared: bool = False
    # What finishing it paid.
    reward: int = 0
    format: Literal[1] = 1

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.challenge.questions)

    @property
    def marks(self) -> list[bool]:
        """Whether each answer so far was right."""
        asked = zip(self.challenge.questions, self.answers, strict=False)
        return [answer is question.advice.best for question, answer in asked]

    @property
    def score(self) -> int:
        return sum(self.marks)


class _Spot(NamedTuple):
    held: tuple[int, ...]
    up: int
    # The chart's row: the total, whether it is soft, and whether it is a pair.
    row: tuple[int, bool, bool]
    best: Move
    lead: float


def compose(rules: RuleSet, random: Random) -> Challenge:
    """No two questions share a row of the chart, and a move is right in three at most if it can be helped."""
    chosen: list[_Spot] = []
    # The close calls first, because there are fewer to choose from.
    for most, least in reversed(_LEADS):
        rows, moves = {spot.row for spot in chosen}, Counter(spot.best for spot in chosen)
        spots = [spot for spot in _spots(rules) if least <= spot.lead < most and spot.row not in rows]
        # The move is drawn first: most hands hit or stand, which could be guessed.
        offered = sorted({spot.best for spot in spots})
        move = random.choice([move for move in offered if moves[move] < _MOST_OF_ONE_MOVE] or offered)
        chosen.append(random.choice([spot for spot in spots if spot.best is move]))
    return Challenge(rules, tuple(_question(rules, spot, random) for spot in reversed(chosen)))


@lru_cache(maxsize=16)
def _spots(rules: RuleSet) -> list[_Spot]:
    """The first two cards on which the chart and the exact values agree."""
    spots = []
    for up in VALUES:
        for hand, _, _, ev in openings(rules, up):
            pair = Move.SPLIT in ev
            if hand.natural or (hand.total < _LOWEST_TOTAL and not pair):
                continue
            best, second, *_ = sorted(ev, key=ev.__getitem__, reverse=True)
            if best is chart(rules).move(hand, CARD_OF[up], ev):
                held = tuple(card.points for card in hand.cards)
                spots.append(_Spot(held, up, (hand.total, hand.soft, pair), best, ev[best] - ev[second]))
    return spots


def _question(rules: RuleSet, spot: _Spot, random: Random) -> Question:
    cards, _, up = random_cards(spot.held, spot.up, random).rpartition(" ")
    return Question(cards, up, advise(rules, parse_cards(cards), parse_card(up)))
