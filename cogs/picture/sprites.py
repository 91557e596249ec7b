"""Making and placing small RGBA images. Cached sprites are shared, so nobody draws on one."""

from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE
from cogs.picture.palette import Colour


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def stamp(frame: Image.Image, sprite: Image.Image, centre: tuple[float, float]) -> None:
    """Put `sprite` on an RGB `frame`."""
    frame.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)


@lru_cache(maxsize=64)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(OVERSAMPLE)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rounded rectangle. Only its corners need smoothing, so it is cheap at any size."""
    radius = max(1, min(radius, width // 2, height // 2))
    mask = Image.new("L", (width, height), 255)
    disc = _disc(radius)
    for disc_x, x in ((0, 0), (radius, width - radius)):
        for disc_y, y in ((0, 0), (radius, height - radius)):
            mask.paste(disc.crop((disc_x, disc_y, disc_x + radius, disc_y + radius)), (x, y))
    return mask
