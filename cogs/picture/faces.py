"""A member's face: their avatar, or their initials."""

import zlib
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE
from cogs.picture.lettering import fit, write_centred
from cogs.picture.palette import WHITE, Colour

_GROUNDS: tuple[Colour, ...] = ((170, 26, 46), (28, 84, 170), (104, 48, 160), (190, 92, 20))


@lru_cache(maxsize=256)
def face(name: str, avatar: bytes | None, side: int) -> Image.Image:
    """A round RGBA sprite. `name` is as it is drawn."""
    if avatar:
        sprite = Image.open(BytesIO(avatar)).convert("RGB").resize((side, side), Image.Resampling.LANCZOS)
    else:
        sprite = Image.new("RGB", (side, side), _GROUNDS[zlib.crc32(name.encode()) % len(_GROUNDS)])
        initials = "".join(word[0] for word in name.split()[:2]).upper() or "♠"
        write_centred(sprite, *fit([initials], side * 3 // 5, side * 3 // 4), WHITE, side / 2, side / 2)
    disc = Image.new("L", (side * OVERSAMPLE, side * OVERSAMPLE))
    ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
    sprite.putalpha(disc.reduce(OVERSAMPLE))
    return sprite
