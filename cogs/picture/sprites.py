"""Making and placing small RGBA images. Cached sprites are shared, so nobody draws on one."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE, Outline
from cogs.picture.palette import Colour

# Shapes are masks of this size, which are reduced when they are used.
SIDE = 400


def tinted(mask: Image.Image, colour: Colour) -> Image.Image:
    sprite = Image.new("RGBA", mask.size, colour)
    sprite.putalpha(mask)
    return sprite


def stamp(frame: Image.Image, sprite: Image.Image, centre: tuple[float, float]) -> None:
    """Put `sprite` on an RGB `frame`."""
    frame.paste(sprite, (round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)), sprite)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    """The mask of a rounded rectangle."""
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius * OVERSAMPLE, 255)
    return mask.reduce(OVERSAMPLE)


def shape(*outlines: Outline, holes: Iterable[Outline] = (), side: int = SIDE) -> Image.Image:
    """A square mask, from points between -1 and 1."""
    mask = Image.new("L", (side, side))
    for ink, group in ((255, outlines), (0, holes)):
        for outline in group:
            ImageDraw.Draw(mask).polygon([((x + 1) * side / 2, (y + 1) * side / 2) for x, y in outline], ink)
    return mask
