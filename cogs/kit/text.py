"""Small pieces of Discord text: names, amounts, cards and times."""

import re
from collections.abc import Iterable

from blackjack.cards import Card
from blackjack.chips import CHIP, Chips, format_chips

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^-|(?<=^\d)\.")
# Control characters, and those that would turn the rest of a line around.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """A member's own text, made so that no ping, link or formatting comes of it."""
    text = _MARKUP.sub(r"\\\g<0>", _INVISIBLE.sub(" ", text).strip())
    return text.replace("@", "@\u200b").replace(".gg/", ".gg\u200b/") or "?"


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def number(amount: Chips) -> str:
    return format_chips(amount, grouped=True).replace("-", "−")


def chips(amount: Chips) -> str:
    return f"{number(amount)} {'chip' if amount == CHIP else 'chips'}"


def signed(amount: Chips) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


def holdings(balance: Chips, in_play: Chips) -> str:
    return f"**{chips(balance)}**" + (f", and {number(in_play)} more in play" if in_play else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cards(hand: Iterable[Card]) -> str:
    # As emoji, ♠ and ♣ vanish on the dark theme. Inline code and U+FE0E each keep some clients to text.
    return " ".join(f"`{card.rank}{_SUIT_SIGNS[card.suit]}\ufe0e`" for card in hand)


def countdown(moment: float) -> str:
    """Discord counts this down by itself: "in 20 seconds"."""
    return f"<t:{int(moment)}:R>"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def accuracy(correct: int, decisions: int) -> str:
    """Rounded down, so that only a perfect record shows as 100%."""
    return f"{correct * 1000 // decisions / 10:.1f}%"
