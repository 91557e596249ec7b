"""The empty table. Its cloth is flat, because grain or a gradient would cost more bytes than the cards do."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE, WIDTH
from cogs.picture.inks import colours_of, reduce_to, table_inks
from cogs.picture.palette import BRASS, DEALER_FELT, FELT, GOLD, WHITE, WOOD, mix
from cogs.picture.sprites import rounded
from cogs.picture.styles import FELTS, HOUSE_CLOTH

RAIL = 7

_ARC_RADIUS = 5000
_CORNER = 26


@lru_cache(maxsize=12)
def felt(height: int, divide: int) -> Image.Image:
    """In the table's palette. The dealer's side ends just above `divide`."""
    cloth = Image.new("RGB", (WIDTH, height), FELT)
    for colour, rise in ((GOLD, 6), (DEALER_FELT, 9)):
        cloth.paste(colour, (0, 0), _above_arc(divide - rise))
    draw_rail(cloth)
    return reduce_to(cloth, table_inks())


def draw_rail(frame: Image.Image) -> None:
    for colour, inset in ((BRASS, RAIL), (WOOD, RAIL - 2)):
        inside = rounded(frame.width - 2 * inset, frame.height - 2 * inset, _CORNER - inset)
        outside = Image.new("L", frame.size, 255)
        outside.paste(0, (inset, inset), inside)
        frame.paste(colour, mask=outside)


@cache
def dyed(style: str | None) -> bytes:
    """The table's palette, with its greens replaced by the felt's own colours."""
    dyes = {
        mix(green, ink, step / 5): mix(dye, ink, step / 5)
        for green, dye in zip(HOUSE_CLOTH, FELTS[style] if style else HOUSE_CLOTH, strict=True)
        for ink in (WHITE, GOLD)
        for step in range(5)
    }
    return bytes(channel for colour in colours_of(table_inks()) for channel in dyes.get(colour, colour))


def _above_arc(lowest: int) -> Image.Image:
    arc = [(x, lowest - (x - WIDTH / 2) ** 2 / (2 * _ARC_RADIUS)) for x in range(0, WIDTH + 1, 8)]
    mask = Image.new("L", (WIDTH * OVERSAMPLE, lowest * OVERSAMPLE))
    outline = [(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in (*arc, (WIDTH, 0), (0, 0))]
    ImageDraw.Draw(mask).polygon(outline, 255)
    return mask.reduce(OVERSAMPLE)
