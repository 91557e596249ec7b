"""What the shop sells. Keys are stored, so they never change."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from blackjack.chips import CHIP, Chips


class Kind(StrEnum):
    BACK = "back"
    CHIPS = "chips"
    FELT = "felt"
    TITLE = "title"


class Look(NamedTuple):
    kind: Kind
    style: str
    # At the default scale.
    price: Chips

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.style}"


class Outfit(NamedTuple):
    """The style that a member wears of each kind. None is the house's own."""

    back: str | None = None
    chips: str | None = None
    felt: str | None = None
    title: str | None = None

    def wearing(self, look: Look) -> "Outfit":
        return self._replace(**{look.kind.value: look.style})

    def has_on(self, look: Look) -> bool:
        return bool(getattr(self, look.kind) == look.style)


_PRICES = {
    Kind.BACK: {"harbour": 400, "harlequin": 800, "sunburst": 1500, "starlight": 3000, "deco": 6000},
    Kind.CHIPS: {"rose": 300, "ice": 600, "ember": 1200, "onyx": 2500, "gold": 5000},
    Kind.FELT: {"ocean": 750, "wine": 1500, "slate": 2500, "violet": 5000, "midnight": 10_000},
    Kind.TITLE: {"regular": 250, "night_owl": 500, "cool_hand": 1000, "shark": 2500, "legend": 10_000},
}
LOOKS: Mapping[str, Look] = {
    look.key: look
    for kind, prices in _PRICES.items()
    for look in (Look(kind, style, price * CHIP) for style, price in prices.items())
}
