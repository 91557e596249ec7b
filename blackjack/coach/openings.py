"""Every first two cards against an up card: what the chart and the house edge are both made from."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

from blackjack.chips import CHIP
from blackjack.coach.advice import move_values
from blackjack.coach.composition import CARD_OF, VALUES, chance_of, shoe_without
from blackjack.coach.dealer_odds import Dealer, chance_of_natural
from blackjack.coach.values import solve
from blackjack.moves import Move, PlayerHand
from blackjack.rules import RuleSet


class Opening(NamedTuple):
    hand: PlayerHand
    # Of being dealt these two values, given the up card.
    chance: float
    dealer_natural: float
    # Given no dealer natural.
    ev: dict[Move, float]


def openings(rules: RuleSet, up: int) -> Iterator[Opening]:
    shoe = shoe_without(rules.decks, (up,))
    values = solve(Dealer(rules.hit_soft_17, up), shoe, ())
    for first, second in combinations_with_replacement(VALUES, 2):
        hand = PlayerHand(CHIP, (CARD_OF[first], CARD_OF[second]))
        in_this_order = chance_of(shoe, first) * chance_of(shoe_without(rules.decks, (up, first)), second)
        yield Opening(
            hand,
            in_this_order if first == second else 2 * in_this_order,
            chance_of_natural(shoe_without(rules.decks, (up, first, second)), up),
            move_values(rules, hand, up, 1, values.after(first, second)),
        )
