"""What the house expects to keep of a bet, from a full shoe. A negative edge favours the player."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from blackjack.cards import DECK
from blackjack.coach.composition import VALUES, chance_of, shoe_without
from blackjack.coach.openings import openings
from blackjack.rules import RuleSet
from blackjack.side_bet import best_line


@lru_cache(maxsize=256)
def house_edge(rules: RuleSet) -> float:
    """As a fraction of the first bet, against best play for the exact cards. Best play never insures."""
    shoe = shoe_without(rules.decks, ())
    player_net = 0.0
    for up in VALUES:
        for hand, chance, dealer_natural, ev in openings(rules, up):
            against_natural = 0 if hand.natural else -1
            net = dealer_natural * against_natural + (1 - dealer_natural) * max(ev.values())
            player_net += chance_of(shoe, up) * chance * net
    return -player_net


@lru_cache(maxsize=8)
def side_bet_edge(decks: int) -> float:
    """As a fraction of the 21+3 bet."""
    player_net = 0
    for cards in combinations_with_replacement(DECK, 3):
        line = best_line(*cards)
        ways = prod(comb(decks, copies) for copies in Counter(cards).values())
        player_net += ways * (line.value if line else -1)
    return -player_net / comb(decks * len(DECK), 3)
