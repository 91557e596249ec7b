"""Pieces of the table that are already in its palette.

A frame is put together from these, because reducing a whole frame to the palette is slow.
Shades cannot be blended in a palette, so a sticker has a hard edge, and lettering brings its own background.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.picture.geometry import Box
from cogs.picture.inks import reduce_to, table_inks
from cogs.picture.lettering import pill_lettering
from cogs.picture.palette import FELT, Colour, Tone, mix
from cogs.picture.sprites import rounded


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
    return Sticker(reduce_to(on_felt, table_inks()), _hard(sprite.getchannel("A")))


def lettered(lettering: Image.Image, tone: Tone) -> Sticker:
    """A rounded plate the size of the mask `lettering`."""
    indexes = lettering.point(_shades(tone))
    image = Image.frombytes("P", indexes.size, indexes.tobytes())
    return Sticker(image, _rounded(*image.size, image.height // 3))


@lru_cache(maxsize=1024)
def pill(wordings: tuple[str, ...], tone: Tone, height: int, widest: int) -> Sticker:
    return lettered(pill_lettering(wordings, height, widest), tone)


def stick(frame: Image.Image, box: Box, *stickers: Sticker, gap: int = 4) -> None:
    """Put `stickers` side by side in the middle of `box`."""
    x, y = box.centre
    left = x - (sum(each.width + gap for each in stickers) - gap) // 2
    for image, mask in stickers:
        frame.paste(image, (left, y - image.height // 2), mask)
        left += image.width + gap


def fill(frame: Image.Image, box: Box, colour: Colour, radius: int) -> None:
    frame.paste(_shades(Tone(colour, colour))[0], box[:2], _rounded(box.width, box.height, radius))


@cache
def _shades(tone: Tone) -> Sequence[int]:
    """The palette's index for each strength of the ink, from none to full."""
    ramp = Image.new("RGB", (256, 1))
    ramp.putdata([mix(tone.fill, tone.ink, round(level / 51) / 5) for level in range(256)])
    return list(reduce_to(ramp, table_inks()).tobytes())


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    return _hard(rounded(width, height, radius))


def _hard(mask: Image.Image) -> Image.Image:
    return mask.convert("1", dither=Image.Dither.NONE)
