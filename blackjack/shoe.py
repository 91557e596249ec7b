"""Where cards come from: the committed shuffle, and its stand-ins for records and simulations."""

import hashlib
import hmac
from collections.abc import Callable, Iterable, Sequence
from random import Random, SystemRandom

from blackjack.cards import DECK, Card
from blackjack.errors import Malformed

SECRET_BYTES = 32


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def committed_order(secret: bytes, cut: str, decks: int) -> list[Card]:
    """The shoe, top first: its cards sorted by HMAC-SHA256(secret, "{cut}:{number}")."""
    cards = DECK * decks
    digests = [hmac.digest(secret, f"{cut}:{number}".encode(), "sha256") for number in range(len(cards))]
    return [card for _, card in sorted(zip(digests, cards, strict=True))]


class Chance:
    """All of a table's randomness. Pass a seeded `Random` to repeat it, or override `order` to stack it."""

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or SystemRandom()

    def secret(self) -> bytes:
        return self.random.randbytes(SECRET_BYTES)

    def cut(self, last_bet: int, phrases: Iterable[str]) -> str:
        """The members' part of a shuffle: the id of the bet that opens the shoe, and what they typed."""
        return " ".join([str(last_bet), *phrases])

    def order(self, secret: bytes, cut: str, decks: int) -> Sequence[Card]:
        return committed_order(secret, cut, decks)


def stacked(cards: Iterable[Card]) -> Callable[[], Card]:
    """A source that gives `cards` in order."""
    remaining = iter(cards)

    def draw() -> Card:
        card = next(remaining, None)
        if card is None:
            raise Malformed("too few cards to finish the round")
        return card

    return draw
