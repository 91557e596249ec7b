"""Where cards come from: the committed shuffle, and its stand-ins for records and simulations."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from random import Random, SystemRandom

from blackjack.cards import DECK, Card
from blackjack.errors import Malformed

SECRET_BYTES = 32
_BLOCK_BYTES = hashlib.sha256().block_size


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def committed_order(secret: bytes, cut: str, decks: int) -> list[Card]:
    """The shoe, top first: its cards sorted by HMAC-SHA256(secret, "{cut}:{number}")."""
    # RFC 2104 written out, because `hmac` takes half as long again, and most rounds have their own shoe.
    key = (secret if len(secret) <= _BLOCK_BYTES else hashlib.sha256(secret).digest()).ljust(
        _BLOCK_BYTES, b"\0"
    )
    inner_start = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + f"{cut}:".encode())
    outer_start = hashlib.sha256(bytes(byte ^ 0x5C for byte in key))

    def digest(number: int) -> bytes:
        inner, outer = inner_start.copy(), outer_start.copy()
        inner.update(b"%d" % number)
        outer.update(inner.digest())
        return outer.digest()

    return [DECK[number % len(DECK)] for number in sorted(range(decks * len(DECK)), key=digest)]


class Chance:
    """All of a table's randomness. Pass a seeded `Random` to repeat it, or override `order` to stack it."""

    def __init__(self, random: Random | None = None) -> None:
        self.random = random or SystemRandom()

    def secret(self) -> bytes:
        return self.random.randbytes(SECRET_BYTES)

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
