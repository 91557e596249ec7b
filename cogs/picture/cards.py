"""Playing cards, at each of a few sizes."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.cards import DECK, Card
from cogs.picture.courts import figure, half_figure
from cogs.picture.geometry import OVERSAMPLE
from cogs.picture.lettering import font
from cogs.picture.palette import BLUE, CARD_BACK, CARD_EDGE, DARK_FELT, GOLD, LATTICE, PAPER
from cogs.picture.sprites import rounded, stamp, tinted
from cogs.picture.suits import pip, suit_colour


class CardSize(NamedTuple):
    width: int
    height: int
    # The top left corner, which holds the rank and suit and is never covered.
    index_width: int
    index_height: int


# The index shrinks far less than the card, since it is all that a crowded hand shows.
SIZES = (
    CardSize(140, 196, 36, 68),
    CardSize(120, 168, 32, 60),
    CardSize(102, 144, 28, 52),
    CardSize(90, 126, 26, 49),
    CardSize(76, 106, 26, 47),
    CardSize(58, 82, 25, 46),
    CardSize(48, 68, 23, 42),
    CardSize(28, 40, 26, 40),
    CardSize(25, 40, 22, 40),
    CardSize(20, 32, 18, 32),
    CardSize(20, 26, 18, 26),
)
_SHADOW = 3

_LEAST_FOR_PIPS = 90
_LEAST_FOR_ART = 48
_COURTS = ("J", "Q", "K")


def _sides(*heights: float) -> list[tuple[int, float]]:
    return [(x, y) for y in heights for x in (-1, 1)]


# Each pip's column, and its height from -1 at the top to 1 at the foot.
_PIPS: dict[str, list[tuple[int, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _sides(-1, 1),
    "5": [*_sides(-1, 1), (0, 0)],
    "6": _sides(-1, 0, 1),
    "7": [*_sides(-1, 0, 1), (0, -0.5)],
    "8": [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "10": [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


@lru_cache(maxsize=(len(DECK) + 1) * len(SIZES))
def card_sprite(card: Card | None, size: CardSize) -> Image.Image:
    """The card and its shadow. None is a card face down."""
    printed = _back(size) if card is None else _face(card, size)
    sprite = _blank(size).copy()
    inside = rounded(size.width - 2, size.height - 2, _radius(size) - 1)
    sprite.paste(printed.crop((1, 1, size.width - 1, size.height - 1)), (1, 1), inside)
    return sprite


def _radius(size: CardSize) -> int:
    return max(3, size.width // 13)


@lru_cache(maxsize=len(SIZES))
def _blank(size: CardSize) -> Image.Image:
    outline = rounded(size.width, size.height, _radius(size))
    shadow = Image.new("L", (size.width + _SHADOW, size.height + _SHADOW))
    if size.width >= _LEAST_FOR_ART:
        shadow.paste(128, (1, _SHADOW), outline)
    sprite = tinted(shadow, DARK_FELT)
    sprite.alpha_composite(tinted(outline, CARD_EDGE))
    return sprite


def _face(card: Card, size: CardSize) -> Image.Image:
    face = Image.new("RGB", (size.width, size.height), PAPER)
    if size.width >= _LEAST_FOR_PIPS:
        _print_index(face, card, round(size.index_width * 0.8), round(size.index_height * 0.74))
        face = face.rotate(180)
        _print_full_art(face, card, size)
    elif size.width >= _LEAST_FOR_ART:
        _print_small_art(face, card, size)
    _print_index(face, card, size.index_width, size.index_height)
    return face


def _print_index(face: Image.Image, card: Card, across: int, down: int) -> None:
    rank = _rank(card.rank, round(across * 0.82), round(down * 0.41))
    top = max(2, round(down * 0.09))
    middle = (across + 1) / 2
    face.paste(suit_colour(card.suit), (round(middle - rank.width / 2), top), rank)
    # Beside pips the suit is smaller, lest it be counted as one of them.
    suit = pip(card.suit, round(down * (0.3 if face.width >= _LEAST_FOR_PIPS else 0.37)))
    stamp(face, suit, (middle, top + down * 0.48 + suit.height / 2))


@lru_cache(maxsize=256)
def _rank(rank: str, widest: int, cap_height: int) -> Image.Image:
    """The rank's mask, squeezed to the width of the index as on a real card."""
    mask = Image.new("L", (240, 160))
    draw = ImageDraw.Draw(mask)
    if rank == "J":
        # The font's J has so slight a hook that it passes for a 1.
        draw.rectangle((40, 0, 59, 58), 255)
        draw.arc((0, 28, 59, 87), 0, 180, 255, 20)
    else:
        for place, character in enumerate(rank):
            draw.text((30 + place * 66, 10), character, 255, font(120))
    mask = mask.crop(mask.getbbox())
    height = round(cap_height * 1.12) if rank == "Q" else cap_height
    width = min(widest, round(mask.width * height / mask.height))
    return mask.resize((width, height), Image.Resampling.LANCZOS)


def _print_full_art(face: Image.Image, card: Card, size: CardSize) -> None:
    x, y = size.width / 2, size.height / 2
    room = size.width - 2 * size.index_width
    if card.rank in _COURTS:
        height = min(round(room * 2.35), size.height - 20) // 2 * 2
        _print_framed(face, figure(card.rank, card.suit), room, height, (x, y))
    elif card.rank == "A":
        stamp(face, pip(card.suit, round(room * 0.98)), (x, y))
    else:
        upright = pip(card.suit, round(room * (0.34 if card.points > 8 else 0.39)))
        for column, level in _PIPS[card.rank]:
            centre = (x + column * room * 0.29, y + level * size.height * 0.3)
            stamp(face, upright.rotate(180) if level > 0 else upright, centre)


def _print_small_art(face: Image.Image, card: Card, size: CardSize) -> None:
    """One large symbol or portrait: a count of pips would be a smudge at this size."""
    side = size.width - size.index_width - 5
    centre = (size.width - 5 - side / 2, size.height - 6 - side * 0.56)
    if card.rank in _COURTS:
        _print_framed(face, half_figure(card.rank, card.suit), side, round(side * 1.12), centre)
    else:
        stamp(face, pip(card.suit, side - 2), centre)


def _print_framed(
    face: Image.Image, art: Image.Image, width: int, height: int, centre: tuple[float, float]
) -> None:
    framed = art.resize((width, height), Image.Resampling.LANCZOS)
    ImageDraw.Draw(framed).rectangle((0, 0, width - 1, height - 1), outline=BLUE)
    stamp(face, framed.convert("RGBA"), centre)


def _back(size: CardSize) -> Image.Image:
    width, height = size.width * OVERSAMPLE, size.height * OVERSAMPLE
    pattern = Image.new("RGB", (width, height), CARD_BACK)
    draw = ImageDraw.Draw(pattern)
    x, y = width / 2, height / 2
    for step in range(-12, 13):
        for slope in (-0.7, 0.7):
            crossing = x + step * width / 7
            draw.line((crossing - slope * y, 0, crossing + slope * y, height), LATTICE, OVERSAMPLE + 1)
    border = round(width * 0.06)
    rule = border * 1.8
    draw.rounded_rectangle((rule, rule, width - rule, height - rule), border / 2, None, GOLD, OVERSAMPLE + 1)
    draw.circle((x, y), width * 0.28, CARD_BACK)
    draw.circle((x, y), width * 0.25, None, GOLD, OVERSAMPLE * 2)
    stamp(pattern, pip("S", round(width * 0.27), GOLD), (x, y - width * 0.01))
    back = Image.new("RGB", (width, height), PAPER)
    inside = pattern.crop((border, border, width - border, height - border))
    back.paste(inside, (border, border), rounded(inside.width, inside.height, border))
    return back.reduce(OVERSAMPLE)
