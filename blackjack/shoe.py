"""Where cards come from: the committed shuffle, and its stand-ins for records and simulations."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random, SystemRandom

from blackjack.cards import DECK, Card
from blackjack.errors import Malformed

SECRET_BYTES = 32
_BLOCK_BYTES = hashlib.sha256().block_size
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def committed_order(secret: bytes, cut: str, decks: int) -> list[Card]:
    """The shoe, top first: its cards sorted by HMAC-SHA256(secret, "{cut}:{number}")."""
    # RFC 2104 written out, because `hmac` takes half as long again, and most rounds have their own shoe.
    key = (secret if len(secret) <= _BLOCK_BYTES else hashlib.sha256(secret).digest()).ljust(
        _BLOCK_BYTES, b"\0"
    )
    inner_start = hashlib.sha256(key.translate(_INNER_PAD) + f"{cut}:".encode())
    outer_start = hashlib.sha256(key.translate(_OUTER_PAD))
    cards, digests = DECK * decks, []
    for number in _numbers(len(cards)):
        inner, outer = inner_start.copy(), outer_start.copy()
        inner.update(number)
        outer.update(inner.digest())
        digests.append(outer.digest())
    return [cards[place] for place in sorted(range(len(cards)), key=digests.__getitem__)]


@lru_cache(maxsize=8)
def _numbers(count: int) -> list[bytes]:
    return [b"%d" % number for number in range(count)]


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
