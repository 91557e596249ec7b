"""Small pieces of Discord text: names, amounts, cards and times."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, Protocol

from blackjack.cards import Card
from blackjack.chips import CHIP, Chips, format_chips
from bot.runtime.language import digits, lazy, lazy_as, say, say_count
from bot.runtime.signs import sign, with_sign

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_LIST_ENDINGS = {"and": lazy("{others} and {last}"), "or": lazy("{others} or {last}")}
_PRESETS = {
    # Translators: The name of a set of rules. Give it the same name in commands.po.
    "classic": lazy_as("preset", "classic"),
    "single-deck": lazy_as("preset", "single-deck"),
    "vegas": lazy_as("preset", "vegas"),
}
_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^-|(?<=^\d)\.")
# Control characters, and those that would turn the rest of a line around.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Letters and symbols that print nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_UNSEEN = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
_RIGHT_TO_LEFT = ("R", "AL", "AN")


def plain(text: str) -> str:
    """A member's own text, made so that no ping, link or formatting comes of it."""
    text = _MARKUP.sub(r"\\\g<0>", _INVISIBLE.sub(" ", text).strip())
    text = text.replace("@", "@\u200b").replace(".gg/", ".gg\u200b/")
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in text):
        # Isolated, it cannot draw the rest of the line into its own order.
        return f"\u2068{text}\u2069"
    return text if _is_visible(text) else "?"


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def display_name(self) -> str: ...


def name_of(user: Named) -> str:
    """A member's nickname or, if nothing of that would show, their username."""
    return user.display_name if _is_visible(user.display_name) else user.name


def _is_visible(text: str) -> bool:
    return any(c not in _BLANKS and unicodedata.category(c) not in _UNSEEN for c in text)


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def number(amount: Chips) -> str:
    return with_sign(digits(format_chips(amount, grouped=True)).replace("-", "−"))


def chips(amount: Chips) -> str:
    """A server's sign takes the place of the word."""
    if sign():
        return number(amount)
    return say_count("{count} chip", "{count} chips", plural_of(amount), count=number(amount))


def plural_of(amount: Chips) -> int:
    """The count that chooses an amount's plural form. A fraction takes that of 2, as in Russian."""
    return 2 if amount % CHIP else abs(amount) // CHIP


def signed(amount: Chips) -> str:
    return f"+{number(amount)}" if amount > 0 else number(amount)


def medal(rank: int, score: int) -> str | None:
    """Only for a score above zero: the smallest loss wins nothing."""
    return MEDALS.get(rank) if score > 0 else None


def medal_or_rank(rank: int, score: int) -> str:
    return medal(rank, score) or digits(f"`#{rank:,}`")


def holdings(balance: Chips, in_play: Chips) -> str:
    if in_play and not balance:
        return say("**{chips}**, all in play", chips=chips(in_play))
    if in_play:
        return say("**{chips}**, and {more} more in play", chips=chips(balance), more=number(in_play))
    return f"**{chips(balance)}**"


def cards(hand: Iterable[Card | None]) -> str:
    """None is a card face down."""
    # As emoji, ♠ and ♣ vanish on the dark theme. Inline code and U+FE0E each keep some clients to text.
    return " ".join(f"`{card.rank}{_SUIT_SIGNS[card.suit]}\ufe0e`" if card else "`??`" for card in hand)


def preset_name(preset: str) -> str:
    return _PRESETS[preset]() if preset in _PRESETS else preset


def countdown(moment: float) -> str:
    """Discord counts this down by itself: "in 20 seconds"."""
    return f"<t:{int(moment)}:R>"


def listed(items: Iterable[str], conjunction: Literal["and", "or"] = "and") -> str:
    *others, last = items
    if not others:
        return last
    ending = _LIST_ENDINGS[conjunction]
    return ending(others=", ".join(others), last=last)


def percent(share: float, decimals: int = 0) -> str:
    return say("{number}%", number=digits(f"{share * 100:.{decimals}f}"))


def accuracy(correct: int, decisions: int) -> str:
    """Rounded down, so that only a perfect record shows as 100%."""
    return percent(correct * 1000 // decisions / 1000, 1)
