"""What a badge shows: a shape of our own, one of the font's symbols, or a few cards."""

from collections.abc import Callable, Mapping

from PIL import Image, ImageDraw, ImageOps

from blackjack.cards import Card
from cogs.picture.geometry import Outline, disc, mirrored, star
from cogs.picture.lettering import font, write_centred
from cogs.picture.metal import crown
from cogs.picture.palette import INK, PAPER
from cogs.picture.sprites import SIDE, shape
from cogs.picture.suits import pip, suit_colour


def _path(text: str) -> Outline:
    """From points in hundredths, as in "0,-90 45,10"."""
    return [(int(x) / 100, int(y) / 100) for x, y in (point.split(",") for point in text.split())]


def _both_sides(text: str) -> Outline:
    return mirrored(_path(text))


def _eyes(radius: float, x: float, y: float) -> list[Outline]:
    return [disc(radius, x, y), disc(radius, -x, y)]


def _bullseye() -> Image.Image:
    target = shape(disc(0.9), holes=[disc(0.7)])
    target.paste(255, mask=shape(disc(0.52), holes=[disc(0.32)]))
    target.paste(255, mask=shape(disc(0.15)))
    return target


def _broken_heart() -> Image.Image:
    heart = pip("H", SIDE).getchannel("A").resize((SIDE, SIDE))
    heart.paste(0, mask=shape(_path("12,-80 -4,-36 26,0 0,40 10,100 -4,100 -16,38 6,2 -24,-34 -8,-80")))
    return heart


def _trophy() -> Image.Image:
    cup = shape(*_eyes(0.36, 0.56, -0.36), holes=_eyes(0.22, 0.56, -0.36))
    body = _both_sides("56,-86 54,-30 42,2 12,26 10,52 42,66 42,88")
    cup.paste(255, mask=shape(body, holes=[star(5, 0.3, 0.13, 0, -0.38)]))
    return cup


_FLAME = "4,-98 30,-66 36,-26 54,-50 72,-4 74,36 58,72 24,94 -24,94 -58,72 -74,34 -66,-10 -50,-36 -38,-12"
_SHAPES: Mapping[str, Callable[[], Image.Image]] = {
    "bolt": lambda: shape(_path("36,-95 -58,14 -8,14 -32,95 58,-22 8,-22")),
    "bow tie": lambda: shape(_both_sides("14,-12 84,-52 96,-20 96,20 84,52 14,12"), disc(0.22)),
    "broken heart": _broken_heart,
    "broom": lambda: shape(
        _both_sides("8,-98 8,-6 26,0 28,14"),
        _both_sides("29,22 50,86 30,90 20,54 14,92 4,92 0,56"),
    ).rotate(-35),
    "bullseye": _bullseye,
    "chevrons": lambda: shape(*map(_both_sides, ("0,-90 75,-25 75,15 0,-48", "0,-20 75,45 75,85 0,22"))),
    "crown": crown,
    "flame": lambda: shape(_path(f"{_FLAME} -26,-46 -2,-72"), holes=[_both_sides("0,0 26,42 26,62 10,78")]),
    "gem": lambda: shape(
        _both_sides("52,-70 92,-22 0,85"),
        holes=[_both_sides("95,-25 95,-18"), _both_sides("0,-72 42,-22 0,88 33,-22 0,-61")],
    ),
    "mask": lambda: shape(
        _both_sides("0,-22 44,-42 98,-52 90,4 70,36 36,42 0,16"),
        holes=[_path("22,4 42,-14 72,-18 64,8 44,16"), _path("-22,4 -42,-14 -72,-18 -64,8 -44,16")],
    ),
    "moon": lambda: shape(disc(0.85), holes=[disc(0.7, 0.42, -0.24)]),
    "skull": lambda: shape(
        disc(0.72, 0, -0.2),
        _both_sides("42,20 42,85 20,85 20,62 12,62 12,85"),
        holes=[*_eyes(0.21, 0.31, -0.1), _both_sides("0,14 12,38")],
    ),
    "top hat": lambda: shape(_both_sides("56,-78 48,14"), _both_sides("47,34 47,44 92,34 86,62 50,74")),
    "trophy": _trophy,
}


def silhouette(emblem: str) -> Image.Image | None:
    """A square mask that it fills, or None if it is neither a shape nor a symbol."""
    if emblem in _SHAPES:
        mask = _SHAPES[emblem]()
    elif len(emblem) == 1:
        mask = Image.new("L", (SIDE, SIDE))
        # The font's hairlines would vanish on a phone.
        ImageDraw.Draw(mask).text((SIDE / 2, SIDE / 2), emblem, 255, font(300), anchor="mm", stroke_width=3)
    else:
        return None
    # The margin is for the shadow that it casts.
    return ImageOps.expand(ImageOps.pad(mask.crop(mask.getbbox()), (SIDE, SIDE)), SIDE // 16)


def fanned(cards: list[Card]) -> Image.Image:
    """An RGBA sprite of cards that show only a large index."""
    fan = Image.new("RGBA", (SIDE, SIDE))
    spread = {2: 110, 3: 102}.get(len(cards), 50)
    for place, card in enumerate(cards):
        layer = Image.new("RGBA", fan.size)
        width = 156 if len(cards) == 2 else 126
        box = (200 - width // 2, 84, 200 + width // 2, 316)
        ImageDraw.Draw(layer).rounded_rectangle(box, 18, PAPER, INK, 5)
        write_centred(layer, card.rank, 124, suit_colour(card.suit), 194, 150)
        layer.alpha_composite(pip(card.suit, 76), (156, 214))
        aside = round((place - (len(cards) - 1) / 2) * spread)
        fan.alpha_composite(layer.rotate(-aside / 8, Image.Resampling.BICUBIC, translate=(aside, 0)))
    return fan
