"""Members' names, made safe to draw or to read aloud."""

import unicodedata
from functools import lru_cache

from blackjack.seat import Player
from cogs.picture.lettering import font

# Discord's own limit.
_LONGEST = 32
_FEWEST_LETTERS = 2
# Controls, direction marks and lone surrogates.
_INVISIBLE = frozenset({"Cc", "Cf", "Cs"})
# Letters and symbols that print nothing: Hangul fillers, blank Braille and the null notehead.
_BLANKS = dict.fromkeys((0x115F, 0x1160, 0x2800, 0x1D159), " ")
_MARKS = frozenset({"Mn", "Me"})
# Enough for any script's spelling, and too few to pile up.
_MARKS_IN_A_ROW = 2
# The font has a few emoji, but as outlines that look nothing like Discord's.
_FIRST_EMOJI = "\U0001f000"
_NEVER_ASSIGNED = "\uffff"
_PROBE_SIZE = 16


def spoken_name(player: Player, otherwise: str, longest: int | None = None) -> str:
    """For alt text, which can hold any script."""
    name = _tidy(player.name, _MARKS_IN_A_ROW) or _tidy(player.username, _MARKS_IN_A_ROW) or otherwise
    name = name[:longest]
    # Isolated, a right-to-left name cannot draw the numbers after it into its own order.
    return f"\u2068{name}\u2069" if any(map(_is_right_to_left, name)) else name


@lru_cache(maxsize=2048)
def drawn_name(player: Player, otherwise: str) -> str:
    """What the font can draw of the name, or else of the username, or else `otherwise`."""
    return _drawable(player.name) or _drawable(player.username) or otherwise


def _drawable(name: str) -> str:
    tidy = _tidy(name, marks_in_a_row=0)
    if all(map(_can_draw, tidy)):
        return tidy
    words = "".join(character if _can_draw(character) else " " for character in tidy).split()
    # Brackets and ornaments go with what they held.
    kept = " ".join(word for word in words if any(map(str.isalnum, word)))
    # A stray letter or number from a name in another script is not that name.
    return kept if _letters(kept) >= min(_letters(tidy), _FEWEST_LETTERS) else ""


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _tidy(name: str, marks_in_a_row: int) -> str:
    kept = []
    marks = 0
    # NFKC joins accents to their letters, and turns decorative alphabets into plain ones.
    for character in unicodedata.normalize("NFKC", name).translate(_BLANKS):
        category = unicodedata.category(character)
        if category in _INVISIBLE and not character.isspace():
            continue
        marks = marks + 1 if category in _MARKS else 0
        if marks <= marks_in_a_row:
            kept.append(character)
    if all(character.isspace() or unicodedata.category(character) in _MARKS for character in kept):
        return ""
    return " ".join("".join(kept).split())[:_LONGEST].rstrip()


def _is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL", "AN")


@lru_cache(maxsize=2048)
def _can_draw(character: str) -> bool:
    # Text is set left to right and unshaped, which would garble Hebrew and Arabic.
    if character >= _FIRST_EMOJI or _is_right_to_left(character):
        return False
    shape = _shape(character)
    return character == " " or (any(shape) and shape != _shape(_NEVER_ASSIGNED))


def _shape(character: str) -> bytes:
    return bytes(font(_PROBE_SIZE).getmask(character))
