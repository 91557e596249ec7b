"""Sprites that are already in the table's palette: quantising each whole frame would cost a third more.

Palette images cannot be blended, so a sticker has a hard edge, and lettering brings its own background.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.picture.geometry import Box
from cogs.picture.inks import reduce_to, table_inks
from cogs.picture.lettering import pill_lettering
from cogs.picture.palette import FELT, Colour, Tone, mix


class Sticker(NamedTuple):
    image: Image.Image
    mask: Image.Image

    @property
    def width(self) -> int:
        return self.image.width


def sticker(sprite: Image.Image) -> Sticker:
    """From an RGBA sprite, with its soft edge blended into the felt."""
    on_felt = Image.new("RGB", sprite.size, FELT)
    on_felt.paste(sprite, mask=sprite)
    mask = sprite.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return Sticker(reduce_to(on_felt, table_inks()), mask)


def lettered(lettering: Image.Image, tone: Tone, radius: int) -> Sticker:
    """A rounded plate the size of the mask `lettering`."""
    indexes = lettering.point(_shades(tone))
    return rounded_off(Image.frombytes("P", indexes.size, indexes.tobytes()), radius)


def rounded_off(image: Image.Image, radius: int) -> Sticker:
    mask = Image.new("1", image.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), radius, 1)
    return Sticker(image, mask)


@lru_cache(maxsize=1024)
def pill(wordings: tuple[str, ...], tone: Tone, height: int, widest: int) -> Sticker:
    return lettered(pill_lettering(wordings, height, widest), tone, height // 3)


def stick(frame: Image.Image, box: Box, *stickers: Sticker, gap: int = 4) -> None:
    """Put `stickers` side by side in the middle of `box`."""
    x, y = box.centre
    left = x - (sum(each.width + gap for each in stickers) - gap) // 2
    for image, mask in stickers:
        frame.paste(image, (left, y - image.height // 2), mask)
        left += image.width + gap


def fill(frame: Image.Image, box: Box, colour: Colour, radius: int) -> None:
    bounds = (box.left, box.top, box.right - 1, box.bottom - 1)
    ImageDraw.Draw(frame).rounded_rectangle(bounds, radius, index_of(colour))


def index_of(colour: Colour) -> int:
    return _shades(Tone(colour, colour))[0]


@cache
def _shades(tone: Tone) -> Sequence[int]:
    """The palette's index for each strength of the ink, from none to full."""
    ramp = Image.new("RGB", (256, 1))
    ramp.putdata([mix(tone.fill, tone.ink, round(level / 51) / 5) for level in range(256)])
    return list(reduce_to(ramp, table_inks()).tobytes())
