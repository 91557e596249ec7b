"""Gold, silver and bronze, and the shapes that are cast in them."""

import math
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from cogs.picture.geometry import Outline, disc, mirrored, star
from cogs.picture.palette import BLACK, Colour
from cogs.picture.sprites import shape, tinted


class Metal(NamedTuple):
    light: Colour
    body: Colour
    dark: Colour


GOLD = Metal((255, 246, 184), (247, 196, 62), (168, 106, 14))
SILVER = Metal((255, 255, 255), (200, 210, 224), (108, 122, 146))
BRONZE = Metal((255, 206, 158), (212, 132, 70), (124, 64, 28))
# The best first.
METALS = (GOLD, SILVER, BRONZE)


def cast(mask: Image.Image, metal: Metal, size: tuple[int, int] | None = None) -> Image.Image:
    """An RGBA sprite, lit from above, with a bevel and a shadow."""
    mask = mask.resize(size or mask.size, Image.Resampling.LANCZOS)
    sheen = Image.linear_gradient("L").resize(mask.size)
    sprite = ImageOps.colorize(sheen, metal.light, metal.dark, metal.body)
    for colour, shift in ((metal.light, 2), (metal.dark, -2)):
        sprite.paste(colour, mask=ImageChops.subtract(mask, _lowered(mask, shift)))
    sprite.putalpha(mask)
    return Image.alpha_composite(tinted(_lowered(mask, 3).point(lambda alpha: alpha // 2), BLACK), sprite)


def _lowered(mask: Image.Image, pixels: int) -> Image.Image:
    return mask.crop((0, -pixels, mask.width, mask.height - pixels))


@cache
def crown() -> Image.Image:
    points = mirrored([(0, -0.66), (0.33, 0.02), (0.82, -0.38), (0.62, 0.42)])
    pearls = (disc(0.14, x, y) for x, y in ((0, -0.66), (0.82, -0.38), (-0.82, -0.38)))
    return shape(points, *pearls, mirrored([(0.62, 0.5), (0.62, 0.7)]), holes=[star(2, 0.2, 0.13, 0, 0.12)])


@cache
def laurel() -> Image.Image:
    leaves = []
    for step in range(7):
        turn = 0.2 + step * 0.29
        x, y = 0.79 * math.sin(turn), 0.79 * math.cos(turn)
        for lean in (-0.62, 0.12):
            leaf = _leaf(x, y, turn + lean)
            leaves += [leaf, [(-across, down) for across, down in leaf]]
    return shape(*leaves)


def _leaf(x: float, y: float, turn: float) -> Outline:
    cos, sin = math.cos(turn), math.sin(turn)
    edge = mirrored([(0.055 * math.sin(step * math.pi / 8), step * 0.036) for step in range(9)])
    return [(x + along * cos + across * sin, y - along * sin + across * cos) for across, along in edge]
