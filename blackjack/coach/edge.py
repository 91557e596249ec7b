"""What the house expects to keep of a bet, from a full shoe. A negative edge favours the player."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb

from blackjack.cards import DECK
from blackjack.coach.composition import VALUES, chance_of, shoe_without
from blackjack.coach.openings import openings
from blackjack.rules import RuleSet
from blackjack.side_bet import SIDE_BETS, TWENTY_ONE_PLUS_THREE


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


@lru_cache(maxsize=32)
def side_bet_edge(decks: int, name: str = TWENTY_ONE_PLUS_THREE.name) -> float:
    """As a fraction of the side bet."""
    best_line, shoe = SIDE_BETS[name].best_line, decks * len(DECK)
    player_net = 0
    for first, second in combinations_with_replacement(DECK, 2):
        pairs = comb(decks, 2) if first == second else decks * decks
        for up in DECK:
            line = best_line(first, second, up)
            player_net += pairs * (decks - (first, second).count(up)) * (line.value if line else -1)
    return -player_net / (comb(shoe, 2) * (shoe - 2))
