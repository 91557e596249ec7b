"""21+3: a seat's first two cards and the up card, as a poker hand."""

from enum import Enum

from blackjack.cards import RANKS, Card

# The ace is high or low, but a straight does not turn the corner.
_LADDER = (*RANKS, "A")
_STRAIGHTS = {frozenset(_LADDER[low : low + 3]) for low in range(len(_LADDER) - 2)}


class Line(Enum):
    """A winning line. Its value is what it pays to 1."""

    SUITED_THREE_OF_A_KIND = 100
    STRAIGHT_FLUSH = 40
    THREE_OF_A_KIND = 30
    STRAIGHT = 10
    FLUSH = 5

    @property
    def title(self) -> str:
        return self.name.lower().replace("_", " ")


def best_line(first: Card, second: Card, up: Card) -> Line | None:
    ranks = frozenset((first.rank, second.rank, up.rank))
    suited = first.suit == second.suit == up.suit
    if len(ranks) == 1:
        return Line.SUITED_THREE_OF_A_KIND if suited else Line.THREE_OF_A_KIND
    if ranks in _STRAIGHTS:
        return Line.STRAIGHT_FLUSH if suited else Line.STRAIGHT
    return Line.FLUSH if suited else None
