"""What podiums, profiles and badges are shown on: felt under a spotlight."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageFilter, ImageOps

from cogs.picture.encoding import MAX_BYTES
from cogs.picture.faces import face
from cogs.picture.felt import draw_rail
from cogs.picture.geometry import WIDTH
from cogs.picture.metal import Metal, cast, disc, shape, star
from cogs.picture.palette import WHITE, mix
from cogs.picture.sprites import stamp
from cogs.picture.styles import HOUSE_CLOTH, Cloth

_REACH = 760
_RAYS = 18
_QUALITIES = (80, 55, 30)


def spotlit(height: int, x: int, y: int, cloth: Cloth = HOUSE_CLOTH) -> Image.Image:
    """A frame whose light and rays spread from a point."""
    shade = _shade().crop((_REACH - x, _REACH - y, _REACH - x + WIDTH, _REACH - y + height))
    return ImageOps.colorize(shade, mix(cloth.felt, WHITE, 0.2), cloth.dark, cloth.felt, 0, 190, 50)


@cache
def _shade() -> Image.Image:
    size, tips = (2 * _REACH, 2 * _REACH), star(_RAYS, 1.5, 1.5)
    rays = shape(*([(0, 0), *tips[first : first + 2]] for first in range(0, len(tips), 2)), side=2 * _REACH)
    shade = Image.radial_gradient("L").resize(size)
    shade.paste(255, mask=rays.filter(ImageFilter.BoxBlur(1)).point(lambda alpha: alpha // 7))
    return shade


def draw_face(
    frame: Image.Image, name: str, avatar: bytes | None, metal: Metal, side: int, centre: tuple[float, float]
) -> None:
    """In a ring of metal."""
    stamp(frame, cast(shape(disc(0.94)), metal, (side + 26, side + 26)), centre)
    stamp(frame, face(name, avatar, side), centre)


def finished(frame: Image.Image) -> bytes:
    """A WebP of at most MAX_BYTES. It is lossy, which suits avatars and gradients."""
    draw_rail(frame)
    for quality in _QUALITIES:
        encoded = BytesIO()
        frame.save(encoded, "WEBP", quality=quality, method=1)
        if encoded.tell() <= MAX_BYTES:
            break
    return encoded.getvalue()
