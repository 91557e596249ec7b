"""What podiums, profiles and badges are shown on: felt under a spotlight."""

from functools import cache

from PIL import Image, ImageFilter, ImageOps

from cogs.picture.encoding import webp_within_limit
from cogs.picture.faces import face
from cogs.picture.felt import draw_rail
from cogs.picture.geometry import WIDTH, disc, rays
from cogs.picture.metal import Metal, cast
from cogs.picture.palette import WHITE, mix
from cogs.picture.sprites import shape, stamp
from cogs.picture.styles import HOUSE_CLOTH, Cloth

_REACH = 760
_RAYS = 18


def spotlit(height: int, x: int, y: int, cloth: Cloth = HOUSE_CLOTH) -> Image.Image:
    """A frame whose light and rays spread from a point."""
    shade = _shade().crop((_REACH - x, _REACH - y, _REACH - x + WIDTH, _REACH - y + height))
    return ImageOps.colorize(shade, mix(cloth.felt, WHITE, 0.2), cloth.dark, cloth.felt, 0, 190, 50)


@cache
def _shade() -> Image.Image:
    shade = Image.radial_gradient("L").resize((2 * _REACH, 2 * _REACH))
    beams = shape(*rays(_RAYS, 1.5), side=2 * _REACH)
    shade.paste(255, mask=beams.filter(ImageFilter.BoxBlur(1)).point(lambda alpha: alpha // 7))
    return shade


def draw_face(
    frame: Image.Image, name: str, avatar: bytes | None, metal: Metal, side: int, centre: tuple[float, float]
) -> None:
    """In a ring of metal."""
    stamp(frame, cast(shape(disc(0.94)), metal, (side + 26, side + 26)), centre)
    stamp(frame, face(name, avatar, side), centre)


def finished(frame: Image.Image) -> bytes:
    draw_rail(frame)
    return webp_within_limit(frame)
