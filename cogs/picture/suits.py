"""The four suit symbols. Their outlines are exaggerated, to tell a club from a spade at five pixels."""

import math
from functools import lru_cache

from PIL import Image

from cogs.picture.geometry import Outline, disc, mirrored
from cogs.picture.palette import INK, RED, Colour
from cogs.picture.sprites import shape, tinted


def suit_colour(suit: str) -> Colour:
    return RED if suit in "DH" else INK


@lru_cache(maxsize=256)
def pip(suit: str, width: int, colour: Colour | None = None) -> Image.Image:
    mask = shape(*_outlines(suit)).resize((width, round(width * 1.08)), Image.Resampling.LANCZOS)
    return tinted(mask, colour or suit_colour(suit))


def _outlines(suit: str) -> list[Outline]:
    lobe = map(math.radians, range(200, 399, 6))
    right = [(0.484 + 0.516 * math.cos(turn), -0.44 + 0.56 * math.sin(turn)) for turn in lobe]
    heart = mirrored([*right, (0.56, 0.28), (0.24, 0.66), (0, 1)])
    stem = mirrored([(0.06 + 0.36 * (step / 10) ** 3, step / 10) for step in range(11)])
    return {
        "H": [heart],
        "S": [[(0.94 * x, -0.18 - 0.82 * y) for x, y in heart], stem],
        "D": [[(0.92 * _pinch(x), _pinch(y)) for x, y in disc(1)]],
        "C": [disc(0.45, 0, -0.55), disc(0.45, -0.55, 0.2), disc(0.45, 0.55, 0.2), disc(0.24), stem],
    }[suit]


def _pinch(value: float) -> float:
    return math.copysign(abs(value) ** 2.25, value)
