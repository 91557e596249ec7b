"""The empty table. Its cloth is flat, because grain or a gradient would cost more bytes than the cards do."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE, WIDTH, Box
from cogs.picture.lettering import label
from cogs.picture.palette import BRASS, DARK_FELT, DEALER_FELT, FELT, GOLD, WOOD, mix
from cogs.picture.sprites import rounded, stamp
from cogs.picture.suits import pip

RAIL = 8

_PRINT = mix(DEALER_FELT, GOLD, 5 / 6)
_WORDMARK = "SH HOLECARD DC"
_ARC_RADIUS = 2600
_CORNER = 28


@lru_cache(maxsize=12)
def felt(height: int, band: Box) -> Image.Image:
    """`band` is the strip between the dealer and the players, where the cloth is printed."""
    cloth = Image.new("RGB", (WIDTH, height), FELT)
    for colour, drop in ((GOLD, -2), (DEALER_FELT, -4)):
        cloth.paste(colour, (0, 0), _above_arc(band.bottom + drop))
    _print_wordmark(cloth, band)
    for colour, inset in ((mix(FELT, DARK_FELT, 2 / 3), RAIL + 2), (BRASS, RAIL), (WOOD, RAIL - 2)):
        outside = Image.new("L", cloth.size, 255)
        outside.paste(0, (inset, inset), rounded(WIDTH - 2 * inset, height - 2 * inset, _CORNER - inset))
        cloth.paste(colour, mask=outside)
    return cloth


def _rise(offset: float) -> float:
    return offset * offset / (2 * _ARC_RADIUS)


def _above_arc(lowest: int) -> Image.Image:
    arc = [(x, lowest - _rise(x - WIDTH / 2)) for x in range(0, WIDTH + 1, 8)]
    mask = Image.new("L", (WIDTH * OVERSAMPLE, lowest * OVERSAMPLE))
    ImageDraw.Draw(mask).polygon(
        [(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in (*arc, (WIDTH, 0), (0, 0))], 255
    )
    return mask.reduce(OVERSAMPLE)


def _print_wordmark(cloth: Image.Image, band: Box) -> None:
    x, y = band.centre
    size = round(band.height * 0.46)
    for place, character in enumerate(_WORDMARK):
        offset = (place - (len(_WORDMARK) - 1) / 2) * size * 1.1
        is_suit = place < 2 or place >= len(_WORDMARK) - 2
        sprite = pip(character, round(size * 0.66), _PRINT) if is_suit else label(character, size, _PRINT)
        tilted = sprite.rotate(math.degrees(offset / _ARC_RADIUS), Image.Resampling.BICUBIC, expand=True)
        stamp(cloth, tilted, (x + offset, y - 1 - _rise(offset)))
