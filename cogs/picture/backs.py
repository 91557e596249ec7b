"""The backs of cards: the house's, and those from the shop."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from cogs.picture.geometry import OVERSAMPLE, rays, star
from cogs.picture.palette import CARD_BACK, GOLD, LATTICE, PAPER
from cogs.picture.sprites import rounded, stamp
from cogs.picture.styles import BACKS, Back
from cogs.picture.suits import pip

_HOUSE = Back(CARD_BACK, LATTICE, GOLD)
_THIN = OVERSAMPLE + 1

Pattern = Callable[[ImageDraw.ImageDraw, int, int, Back], None]


def card_back(width: int, height: int, style: str | None = None) -> Image.Image:
    width, height = width * OVERSAMPLE, height * OVERSAMPLE
    colours = BACKS[style] if style else _HOUSE
    print_pattern, suit = _DESIGNS[style]
    pattern = Image.new("RGB", (width, height), colours.ground)
    draw = ImageDraw.Draw(pattern)
    print_pattern(draw, width, height, colours)
    x, y = width / 2, height / 2
    border = round(width * 0.06)
    rule = border * 1.8
    draw.rounded_rectangle((rule, rule, width - rule, height - rule), border / 2, None, colours.trim, _THIN)
    if suit:
        draw.circle((x, y), width * 0.28, colours.ground)
        draw.circle((x, y), width * 0.25, None, colours.trim, OVERSAMPLE * 2)
        stamp(pattern, pip(suit, round(width * 0.27), colours.trim), (x, y - width * 0.01))
    back = Image.new("RGB", (width, height), PAPER)
    inside = pattern.crop((border, border, width - border, height - border))
    back.paste(inside, (border, border), rounded(inside.width, inside.height, border))
    return back.reduce(OVERSAMPLE)


def _lattice(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    for step in range(-12, 13):
        for lean in (-0.35 * height, 0.35 * height):
            crossing = width / 2 + step * width / 7
            draw.line((crossing - lean, 0, crossing + lean, height), colours.pattern, _THIN)


def _waves(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    radius = width / 6
    for row in range(round(2 * height / radius) + 3):
        for column in range(4):
            centre = ((2 * column + row % 2) * radius, row * radius * 0.6)
            for share in (1, 0.6):
                draw.circle(centre, radius * share, colours.ground, colours.pattern, _THIN + 1)


def _lozenges(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    across, down = width / 8, height / 8
    for row in range(5):
        for column in range(5):
            x, y = 2 * column * across, 2 * row * down
            draw.polygon([(x - across, y), (x, y - down), (x + across, y), (x, y + down)], colours.pattern)


def _rays(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    for ray in rays(18, height, width / 2, height / 2):
        draw.polygon(ray, colours.pattern)


def _night_sky(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    for number in range(1, 30):
        # Irrational steps scatter the stars evenly.
        x, y = number * 0.7549 % 1 * width, number * 0.5698 % 1 * height
        reach = width * (0.075 if number % 3 == 0 else 0.04)
        draw.polygon(star(4, reach, reach * 0.3, x, y), colours.pattern if number % 3 else colours.trim)
    draw.circle((width / 2, height / 2), width * 0.29, colours.ground)
    draw.circle((width / 2, height / 2), width * 0.23, colours.trim)
    draw.circle((width * 0.59, height / 2 - width * 0.05), width * 0.19, colours.ground)


def _fans(draw: ImageDraw.ImageDraw, width: int, height: int, colours: Back) -> None:
    for step in range(-4, 5):
        waist = (width / 2 + step * width / 6, height / 2)
        draw.line([(width / 2, 0), waist, (width / 2, height)], colours.pattern, _THIN + 1)


# Each style's pattern, and the suit in its medallion.
_DESIGNS: dict[str | None, tuple[Pattern, str]] = {
    None: (_lattice, "S"),
    "harbour": (_waves, "C"),
    "harlequin": (_lozenges, "D"),
    "sunburst": (_rays, "H"),
    "starlight": (_night_sky, ""),
    "deco": (_fans, "S"),
}
