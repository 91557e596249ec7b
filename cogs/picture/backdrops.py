"""What lies behind a highlight. Flat shapes, which cost a PNG little."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from random import Random

from PIL import Image, ImageDraw

from cogs.picture.decor import Highlight
from cogs.picture.geometry import Box, Outline, rays, star
from cogs.picture.palette import AMBER, BAD, BLUE, CHARCOAL, GAIN, GOLD, INK, MAROON, RED, WHITE, Colour
from cogs.picture.stickers import Sticker, index_of, rounded_off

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
    outline = [(x + across * box.width, y + down * box.height) for across, down in star(_SPIKES, 0.5, 0.37)]
    ImageDraw.Draw(frame).polygon(outline, index_of(colour))


def _shapes(kind: Highlight, width: int, height: int) -> Iterator[tuple[Outline, Colour]]:
    if kind is Highlight.BAD_BEAT:
        for left in range(-20, width, 124):
            yield [(left + x * 110, y * height) for x, y in _BOLT], BAD.fill
        return
    big = kind is Highlight.BIG_WIN
    for ray in rays(_RAYS, width + height, width / 2, height * 0.4):
        yield ray, GOLD if big else CHARCOAL
    random = Random(0)
    for left, top in product(range(0, width, _SCATTER), range(0, height, _SCATTER)):
        x, y, size = (
            left + random.randrange(_SCATTER),
            top + random.randrange(_SCATTER),
            random.uniform(9, 17),
        )
        if big:
            # Two pairs of opposite points on a circle make a rectangle.
            circle, turn = star(10, size, size, x, y), random.randrange(10)
            yield [circle[turn - corner] for corner in (0, 3, 10, 13)], random.choice(_CONFETTI)
        else:
            yield star(4, size, size / 4, x, y), GOLD
