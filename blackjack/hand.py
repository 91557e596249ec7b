"""A hand's total: the only place that knows what an ace is worth."""

from collections.abc import Iterable

from blackjack.cards import Card

ACE = 1
BEST = 21


def count(points: int, has_ace: bool) -> tuple[int, bool]:
    """The total of cards that add up to `points` with aces as 1, and whether that total is soft."""
    if has_ace and points + 10 <= BEST:
        return points + 10, True
    return points, False


class Hand:
    """Cards in the order that they came."""

    __slots__ = ("_has_ace", "_points", "cards", "soft", "total")

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        self.cards: list[Card] = []
        self.total = self._points = 0
        self.soft = self._has_ace = False
        for card in cards:
            self.add(card)

    def add(self, card: Card) -> None:
        self.cards.append(card)
        self._points += card.points
        if card.points == ACE:
            self._has_ace = True
        self.total, self.soft = count(self._points, self._has_ace)

    @property
    def bust(self) -> bool:
        return self.total > BEST

    @property
    def natural(self) -> bool:
        return self.total == BEST and len(self.cards) == 2

    @property
    def starts_with_ace(self) -> bool:
        return self.cards[0].points == ACE
