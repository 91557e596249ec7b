"""Rounds a second on one core, against the PyPI package blackjack21: python benchmarks/engine.py

Both play one seat from six decks and hit below 17. Exits 1 if Holecard is the slower.
"""

import random
import sys
from collections.abc import Callable
from importlib.metadata import version
from time import process_time

import blackjack21  # type: ignore[import-untyped]

from blackjack.chips import CHIP
from blackjack.moves import Move
from blackjack.round import Round
from blackjack.rules import RuleSet
from blackjack.simulation import LazyShoe

ROUNDS = 20_000
REPEATS = 9
STAND_ON = 17
# The depth at which blackjack21 reshuffles by default. A shuffle for each round would be unfair to it.
RULES = RuleSet(penetration=75)
TARGET = 1


def play_holecard() -> None:
    shoe = LazyShoe(RULES, "benchmark")
    for _ in range(ROUNDS):
        round_ = Round(RULES, shoe.draw)
        round_.bet(CHIP)
        round_.deal()
        while (hand := round_.hand) is not None:
            round_.play(Move.HIT if hand.total < STAND_ON else Move.STAND)
        round_.play_dealer()
        shoe.end_round()


def play_blackjack21() -> None:
    random.seed("benchmark")
    deck = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=RULES.decks)
    reshuffle = blackjack21.shoe_reset_hook(deck, RULES.penetration / 100)
    table = blackjack21.Table([("Ada", 1)], deck, on_round_reset=reshuffle)
    for _ in range(ROUNDS):
        table.start_game()
        while (hand := table.current_hand) is not None:
            if hand.total < STAND_ON:
                table.hit()
            else:
                table.stand()


def rounds_a_second(play: Callable[[], None]) -> float:
    start = process_time()
    play()
    return ROUNDS / (process_time() - start)


def main() -> int:
    # Taking turns spreads any load on the machine over both.
    runs = [(rounds_a_second(play_holecard), rounds_a_second(play_blackjack21)) for _ in range(REPEATS)]
    ours, theirs = (max(rates) for rates in zip(*runs, strict=True))
    print(f"Holecard: {ours:,.0f} rounds per CPU second")
    print(f"blackjack21 {version('blackjack21')}: {theirs:,.0f} rounds per CPU second")
    print(f"Ratio: {ours / theirs:.2f} (target: at least {TARGET})")
    return 0 if ours / theirs >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
