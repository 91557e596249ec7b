"""The coach against plain memoised recursion, on A-2 against 2: python benchmarks/coach.py

Every run starts with empty caches. Exits 1 if the two disagree or the coach misses its target.
"""

import sys
from collections.abc import Callable
from functools import cache
from time import process_time
from typing import TypeVar

from blackjack.cards import parse_card, parse_cards
from blackjack.coach import advise, chart, house_edge
from blackjack.coach.composition import VALUES, Composition, shoe_without
from blackjack.coach.dealer_odds import finishes, holes_for_natural
from blackjack.coach.draws import draws_within
from blackjack.coach.strategy import column_against
from blackjack.coach.values import solve
from blackjack.hand import ACE, BEST, count
from blackjack.moves import Move
from blackjack.rules import CLASSIC

HAND, UP = parse_cards("AS 2H"), parse_card("2D")
REPEATS = 3
TARGET = 30
T = TypeVar("T")


def by_recursion() -> dict[Move, float]:
    """One card at a time, remembering every position. An up card of 2 leaves no natural to allow for."""
    policy = CLASSIC.dealer_policy

    def next_cards(shoe: Composition) -> list[tuple[int, float, Composition]]:
        size = sum(shoe)
        return [
            (value, copies / size, (*shoe[: value - 1], copies - 1, *shoe[value:]))
            for value, copies in zip(VALUES, shoe, strict=True)
            if copies
        ]

    @cache
    def against_dealer(player: int, points: int, has_ace: bool, shoe: Composition) -> float:
        expected = 0.0
        for value, chance, rest in next_cards(shoe):
            ace = has_ace or value == ACE
            total, soft = count(points + value, ace)
            if policy.draws(total, soft):
                expected += chance * against_dealer(player, points + value, ace, rest)
            elif total != player:
                expected += chance if total > BEST or total < player else -chance
        return expected

    def stand(points: int, shoe: Composition) -> float:
        return -1 if points > BEST else against_dealer(count(points, True)[0], UP.points, False, shoe)

    @cache
    def hit(points: int, shoe: Composition) -> float:
        return sum(chance * best(points + value, rest) for value, chance, rest in next_cards(shoe))

    def best(points: int, shoe: Composition) -> float:
        return stand(points, shoe) if points >= BEST else max(stand(points, shoe), hit(points, shoe))

    points = sum(card.points for card in HAND)
    shoe = shoe_without(CLASSIC.decks, (card.points for card in (*HAND, UP)))
    double = 2 * sum(chance * stand(points + value, rest) for value, chance, rest in next_cards(shoe))
    return {Move.STAND: stand(points, shoe), Move.HIT: hit(points, shoe), Move.DOUBLE: double}


def cold(work: Callable[[], T]) -> tuple[float, T]:
    """The least CPU time of a few runs, and the answer."""
    times = []
    for _ in range(REPEATS):
        for cached in (chart, column_against, draws_within, finishes, holes_for_natural, house_edge, solve):
            cached.cache_clear()
        start = process_time()
        answer = work()
        times.append(process_time() - start)
    return min(times), answer


def main() -> int:
    theirs, expected = cold(by_recursion)
    ours, advice = cold(lambda: advise(CLASSIC, HAND, UP))
    whole_game, _ = cold(lambda: (chart(CLASSIC), house_edge(CLASSIC)))
    difference = max(abs(advice.ev[move] - value) for move, value in expected.items())
    print(f"Memoised recursion: {theirs * 1000:,.0f} ms of CPU")
    print(f"Coach: {ours * 1000:,.1f} ms of CPU, largest difference {difference:.0e}")
    print(f"Ratio: {theirs / ours:.0f} (target: at least {TARGET})")
    print(f"Chart and house edge together: {whole_game * 1000:,.0f} ms of CPU")
    return 0 if theirs / ours >= TARGET and difference < 1e-9 else 1


if __name__ == "__main__":
    sys.exit(main())
