"""What lies behind a highlight. Flat shapes, which cost a PNG little."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random

from PIL import Image, ImageDraw

from cogs.picture.geometry import Box
from cogs.picture.highlights import Highlight
from cogs.picture.palette import AMBER, BAD, BLUE, CHARCOAL, GAIN, GOLD, INK, MAROON, RED, WHITE, Colour
from cogs.picture.stickers import Sticker, index_of, rounded_off

Point = tuple[float, float]

_RAYS = 14
# Each square of this side has one spark, or one piece of confetti.
_SCATTER = 72
_SPIKES = 14
_CONFETTI = (RED, BLUE, WHITE, GAIN)
_BORDER = 4
# Down a square of side 1.
_BOLT = ((0.45, 0), (1, 0), (0.62, 0.36), (0.9, 0.36), (0.05, 1), (0.32, 0.52), (0.05, 0.52))


@lru_cache(maxsize=48)
def backdrop(kind: Highlight, width: int, height: int) -> Sticker:
    ground, border = {
        Highlight.BIG_WIN: (AMBER, WHITE),
        Highlight.BLACKJACK: (INK, GOLD),
        Highlight.BAD_BEAT: (MAROON, BAD.fill),
    }[kind]
    image = Image.new("P", (width, height), index_of(ground))
    draw = ImageDraw.Draw(image)
    for outline, colour in _shapes(kind, width, height):
        draw.polygon(outline, index_of(colour))
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 16, None, index_of(border), _BORDER)
    return rounded_off(image, 16)


def draw_burst(frame: Image.Image, box: Box, colour: Colour) -> None:
    """A comic's bang."""
    x, y = box.centre
    spikes = (
        _towards((0, 0), 0.37 if point % 2 else 0.5, point / 2 / _SPIKES) for point in range(2 * _SPIKES)
    )
    outline = [(x + across * box.width, y + down * box.height) for across, down in spikes]
    ImageDraw.Draw(frame).polygon(outline, index_of(colour))


def _shapes(kind: Highlight, width: int, height: int) -> Iterator[tuple[list[Point], Colour]]:
    if kind is Highlight.BAD_BEAT:
        for left in range(-20, width, 124):
            yield [(left + x * 110, y * height) for x, y in _BOLT], BAD.fill
        return
    middle, reach, big = (width / 2, height * 0.4), width + height, kind is Highlight.BIG_WIN
    for ray in range(_RAYS):
        edges = (_towards(middle, reach, (ray + side) / _RAYS) for side in (-0.25, 0.25))
        yield [middle, *edges], GOLD if big else CHARCOAL
    random = Random(0)
    for left, top in product(range(0, width, _SCATTER), range(0, height, _SCATTER)):
        at, size = (
            (left + random.randrange(_SCATTER), top + random.randrange(_SCATTER)),
            random.uniform(9, 17),
        )
        if big:
            turn = random.random()
            corners = [_towards(at, size, turn + corner) for corner in (0, 0.15, 0.5, 0.65)]
            yield corners, random.choice(_CONFETTI)
        else:
            yield [_towards(at, size / 4 if point % 2 else size, point / 8) for point in range(8)], GOLD


def _towards(start: Point, distance: float, turns: float) -> Point:
    return start[0] + distance * math.cos(turns * math.tau), start[1] + distance * math.sin(turns * math.tau)
