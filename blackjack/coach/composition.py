"""A shoe as the coach sees it: how many cards are left of each value, from the ace to the ten."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from blackjack.cards import DECK
from blackjack.hand import Hand

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Composition: TypeAlias = tuple[int, ...]

_IN_A_DECK = Counter(card.points for card in DECK)
VALUES = tuple(sorted(_IN_A_DECK))
# A card to stand for each value, for putting questions to the engine.
CARD_OF = {card.points: card for card in reversed(DECK)}


def shoe_without(decks: int, seen: Iterable[int]) -> Composition:
    """A full shoe less the values in `seen`.

    A round that crosses into the next shoe can show more copies than one shoe has. None are left then.
    """
    gone = Counter(seen)
    return tuple(max(decks * _IN_A_DECK[value] - gone[value], 0) for value in VALUES)


def chance_of(shoe: Composition, value: int) -> float:
    return shoe[value - 1] / sum(shoe)


def hand_of(values: Iterable[int]) -> Hand:
    return Hand(CARD_OF[value] for value in values)
