"""What a member who deals lets on about their hand. It changes no rule."""

from enum import StrEnum

from blackjack.hand import Hand

STRONG_FROM = 17


class Tell(StrEnum):
    STRONG = "strong"
    WEAK = "weak"
    NONE = "none"

    def is_bluff(self, dealer: Hand) -> bool:
        """Judged on the two cards that the dealer peeked at."""
        strong = Hand(dealer.cards[:2]).total >= STRONG_FROM
        return self is (Tell.WEAK if strong else Tell.STRONG)
