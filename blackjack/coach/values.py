"""The exact values of standing, hitting and doubling.

A value here counts a round that the dealer wins with a natural as 0. Unlike values *given* no natural, these
average over the next card with the shoe's plain odds, and still allow for what the dealer's check reveals.
"""

from functools import lru_cache

import numpy as np

from blackjack.coach.composition import VALUES, Composition, Floats
from blackjack.coach.dealer_odds import Dealer, finishes, holes_for_natural, standing_chances
from blackjack.coach.draws import BUST, draws_within
from blackjack.hand import ACE, BEST, count
from blackjack.moves import Move

_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE)
# Nothing asks about a hand more than two cards on, so deeper values are not kept.
_LEVELS_KEPT = 3
# A hand's total, by whether it holds an ace and by its points.
_TOTALS = np.array([[count(points, has_ace)[0] for points in range(BEST + 1)] for has_ace in (False, True)])


class Values:
    """What each move is worth on a hand, and on that hand with one or two more cards."""

    def __init__(self, room: int, by_level: list[Floats]) -> None:
        self._room = room
        self._by_level = by_level

    def after(self, *drawn: int) -> dict[Move, float]:
        row = 0
        for level, value in zip(draws_within(self._room), drawn, strict=False):
            row = level.children[row, value - 1]
        return dict(zip(_MOVES, self._by_level[len(drawn)][row].tolist(), strict=True))


@lru_cache(maxsize=2048)
def solve(dealer: Dealer, shoe: Composition, hand: tuple[int, ...]) -> Values:
    """The values for `hand`, which like the up card has already left `shoe`, with best play from there on."""
    room = BEST - sum(hand)
    levels = draws_within(room)
    dealer_chances = list(standing_chances(dealer, shoe, levels))
    makes_natural = np.isin(VALUES, holes_for_natural(dealer.up)).astype(float)
    # By the player's total and the dealer's: how much worse than a win it is. A dealer's bust is no worse.
    shortfall = 1 - np.sign(np.arange(BEST + 1)[:, None] - finishes(dealer).totals)

    by_level = []
    stand = best = np.zeros(1)
    for taken, level in reversed(list(enumerate(levels))):
        cards_left = sum(shoe) - taken
        left = np.maximum(np.subtract(shoe, level.counts), 0)
        natural_holes = (left * makes_natural).sum(axis=1)
        next_card = left / cards_left
        busts = level.children == BUST
        bust_value = (natural_holes[:, None] - makes_natural) / (cards_left - 1) - 1
        hit = (next_card * np.where(busts, bust_value, best[level.children])).sum(axis=1)
        double = 2 * (next_card * np.where(busts, bust_value, stand[level.children])).sum(axis=1)

        has_ace = np.minimum(level.counts[:, ACE - 1] + hand.count(ACE), 1)
        totals = _TOTALS[has_ace, sum(hand) + level.points]
        stand = 1 - natural_holes / cards_left - (dealer_chances[taken] * shortfall[totals]).sum(axis=1)
        best = np.maximum(stand, hit)
        if taken < _LEVELS_KEPT:
            by_level.append(np.column_stack((stand, hit, double)))
    return Values(room, by_level[::-1])
