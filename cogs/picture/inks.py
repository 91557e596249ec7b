"""The fixed palettes that frames are reduced to. Choosing one per frame would cost more than drawing."""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from PIL import Image

from cogs.picture import palette, styles
from cogs.picture.palette import Colour, mix

# Two colours that meet at an edge, and so need the shades between them.
Edge: TypeAlias = tuple[Colour, Colour]

# Pillow matches colours to six bits a channel, so it could confuse nearer neighbours than this.
_LEAST_APART = 8


def inks(
    edges: Iterable[Edge], shades: int, solids: Iterable[Colour] = (), first: Iterable[Colour] = ()
) -> Image.Image:
    """A palette with `shades` colours between the two sides of each edge."""
    edges = list(edges)
    wanted = [*first, *(colour for edge in edges for colour in edge), *solids]
    wanted += [mix(*edge, step / (shades + 1)) for edge in edges for step in range(1, shades + 1)]
    kept: list[Colour] = []
    for colour in dict.fromkeys(wanted):
        if all(max(abs(a - b) for a, b in zip(colour, other, strict=True)) >= _LEAST_APART for other in kept):
            kept.append(colour)
    palette_image = Image.new("P", (1, 1))
    palette_image.putpalette([channel for colour in kept for channel in colour])
    return palette_image


def reduce_to(frame: Image.Image, palette_image: Image.Image) -> Image.Image:
    return frame.quantize(palette=palette_image, dither=Image.Dither.NONE)


@cache
def table_inks() -> Image.Image:
    edges = [
        *((palette.FELT, colour) for colour in (palette.WHITE, palette.GOLD)),
        *((colour, palette.GOLD) for colour in (palette.DEALER_FELT, palette.DARK_FELT)),
        *((palette.PAPER, colour) for colour in (palette.INK, palette.RED, palette.BLUE)),
        *((tone.fill, tone.ink) for tone in palette.TONES),
        (palette.CARD_BACK, palette.GOLD),
        (palette.CARD_BACK, palette.LATTICE),
        (palette.GILT, palette.INK),
        (palette.SKIN, palette.AUBURN),
        (palette.WOOD, palette.BRASS),
    ]
    chips = palette.CHIPS.values()
    solids = [
        *(palette.CARD_EDGE, palette.PARCHMENT, palette.STEEL, palette.LEAF, palette.FELT_PRINT),
        *chips,
        palette.MAROON,
        *(mix(chip, palette.BLACK, palette.CHIP_SHADE) for chip in chips),
        *(mix(chip, palette.PAPER, 0.5) for chip in chips),
        *(mix(colour, palette.INK, 0.5) for colour in (palette.RED, palette.BLUE, palette.LEAF)),
    ]
    return _with_looks(inks(edges, shades=4, solids=solids))


def _with_looks(house: Image.Image) -> Image.Image:
    """The shop's card backs and chips get fewer shades, for the palette holds 256 colours."""
    backs = [(back.ground, ink) for back in styles.BACKS.values() for ink in (back.pattern, back.trim)]
    sides = [mix(chip.fill, palette.BLACK, palette.CHIP_SHADE) for chip in styles.CHIPS.values()]
    return inks([*backs, *styles.CHIPS.values()], shades=1, solids=sides, first=colours_of(house))


def colours_of(palette_image: Image.Image) -> list[Colour]:
    channels = palette_image.getpalette() or []
    return list(zip(channels[::3], channels[1::3], channels[2::3], strict=True))
