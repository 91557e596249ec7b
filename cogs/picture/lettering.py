"""Text, and the pills that hold it. A currency's sign is left out, since the font has few of them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from bot.runtime.signs import without_sign
from cogs.picture.palette import Colour, Tone
from cogs.picture.sprites import rounded

_FONT = Path(__file__).parent / "fonts" / "DejaVuSansCondensed-Bold.ttf"
_CAP_HEIGHT = 0.73
_LINE_HEIGHT = 1.3
# How far text shrinks before a shorter wording is preferred.
_SHRINK = 0.84
_SMALLEST = 8
_SIZE_STEP = 2


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so text measures the same everywhere.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int) -> tuple[Image.Image, float]:
    """A character's mask, with room to overhang on both sides, and its advance.

    FreeType takes longer over a table's amounts than all the rest of the drawing, so text is set from these.
    """
    advance = font(size).getlength(character)
    height = round(size * _LINE_HEIGHT)
    mask = Image.new("L", (math.ceil(advance) + 2 * _overhang(size), height))
    baseline = round((height + size * _CAP_HEIGHT) / 2)
    ImageDraw.Draw(mask).text((_overhang(size), baseline), character, 255, font(size), anchor="ls")
    return mask, advance


def _overhang(size: int) -> int:
    return size // 8


def text_width(text: str, size: int) -> int:
    advances = sum(_glyph(character, size)[1] for character in without_sign(text))
    return math.ceil(advances) + 2 * _overhang(size)


def write(frame: Image.Image, text: str, size: int, colour: Colour | int, left: float, middle: float) -> None:
    """Set a line of text, with its capitals centred on `middle`."""
    top = round(middle - round(size * _LINE_HEIGHT) / 2)
    for character in without_sign(text):
        mask, advance = _glyph(character, size)
        frame.paste(colour, (round(left), top), mask)
        left += advance


def write_centred(frame: Image.Image, text: str, size: int, colour: Colour | int, x: float, y: float) -> None:
    write(frame, text, size, colour, x - text_width(text, size) / 2, y)


def centred(text: str, size: int, width: int, height: int) -> Image.Image:
    """The mask of a line of text, in the middle of a box."""
    mask = Image.new("L", (width, height))
    write_centred(mask, text, size, 255, width / 2, height / 2)
    return mask


def fit(wordings: Sequence[str], size: int, width: int) -> tuple[str, int]:
    """The first wording that fits `width` at about `size`, or else the last at whatever size does."""
    for wording in wordings:
        least = _SMALLEST if wording == wordings[-1] else round(size * _SHRINK)
        for smaller in range(size, least - 1, -_SIZE_STEP):
            if text_width(wording, smaller) <= width:
                return wording, smaller
    return shorten(wordings[-1], _SMALLEST, width), _SMALLEST


def shorten(text: str, size: int, width: int) -> str:
    if text_width(text, size) <= width:
        return text
    room = float(width - text_width("…", size))
    kept = ""
    for character in without_sign(text):
        room -= _glyph(character, size)[1]
        if room < 0:
            break
        kept += character
    return kept.rstrip() + "…"


def pill_text_size(height: int) -> int:
    return round(height * 0.8)


def pill_lettering(wordings: Sequence[str], height: int, widest: int) -> Image.Image:
    """The mask of the fullest wording that fits, as large as the pill that holds it."""
    text, size = fit(wordings, pill_text_size(height), widest - 2)
    return centred(text, size, min(widest, text_width(text, size) + height // 4), height)


def pill_sprite(wordings: Sequence[str], tone: Tone, height: int, widest: int) -> Image.Image:
    lettering = pill_lettering(wordings, height, widest)
    sprite = Image.new("RGB", lettering.size, tone.fill)
    sprite.paste(tone.ink, mask=lettering)
    sprite.putalpha(rounded(*sprite.size, height // 3))
    return sprite
