"""Every set of cards that a hand can take without busting. Their order changes no value, so it is dropped."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack.coach.composition import VALUES, Ints
from blackjack.hand import BEST

BUST = -1


class Level(NamedTuple):
    """All the draws of one number of cards, a row each."""

    counts: Ints
    points: Ints
    # The row of the next level that a card of each value leads to, or BUST.
    children: Ints
    # One way to get here: a row of the level before, and the column of the card added to it.
    parent: Ints
    added: Ints


@lru_cache(maxsize=BEST + 1)
def draws_within(room: int) -> tuple[Level, ...]:
    """The draws that add at most `room` points, by number of cards from none up."""
    values = np.array(VALUES)
    # A draw's counts, read as the digits of one number, tell it from every other.
    digits = (BEST + 1) ** np.arange(len(VALUES), dtype=np.int64)
    one_more = np.eye(len(VALUES), dtype=np.intp)
    counts = np.zeros((1, len(VALUES)), dtype=np.intp)
    parent = added = np.zeros(1, dtype=np.intp)
    levels = []
    while len(counts):
        points = counts @ values
        rows, columns = np.nonzero(points[:, None] + values <= room)
        grown = counts[rows] + one_more[columns]
        _, distinct, child = np.unique(grown @ digits, return_index=True, return_inverse=True)
        children = np.full(counts.shape, BUST)
        children[rows, columns] = child
        levels.append(Level(counts, points, children, parent, added))
        counts, parent, added = grown[distinct], rows[distinct], columns[distinct]
    return tuple(levels)
