"""Playing cards, at each of a few sizes."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.cards import Card
from cogs.picture.backs import card_back
from cogs.picture.courts import figure
from cogs.picture.lettering import font
from cogs.picture.palette import BLUE, CARD_EDGE, PAPER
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
    CardSize(132, 184, 50, 96),
    CardSize(112, 156, 44, 86),
    CardSize(88, 124, 37, 74),
    CardSize(69, 96, 31, 64),
    CardSize(54, 74, 31, 60),
    CardSize(38, 58, 31, 58),
    CardSize(34, 48, 30, 48),
    CardSize(27, 48, 27, 48),
    CardSize(23, 40, 23, 40),
    CardSize(20, 32, 18, 32),
    CardSize(20, 26, 18, 26),
)

_LEAST_FOR_ART = 69
_COURTS = ("J", "Q", "K")


def card_sprite(
    card: Card | None, size: CardSize, *, art: bool = True, back: str | None = None
) -> Image.Image:
    """None is a card face down. One that lies under another is clearer without a sliver of `art`."""
    width, height, radius = size.width, size.height, max(3, size.width // 12)
    printed = card_back(width, height, back) if card is None else _face(card, size, art)
    edge = 2 if width >= _LEAST_FOR_ART else 1
    sprite = tinted(rounded(width, height, radius), CARD_EDGE)
    inside = printed.crop((edge, edge, width - edge, height - edge))
    sprite.paste(inside, (edge, edge), rounded(*inside.size, radius - edge))
    return sprite


def _face(card: Card, size: CardSize, art: bool) -> Image.Image:
    face = Image.new("RGB", (size.width, size.height), PAPER)
    if art and size.width >= _LEAST_FOR_ART:
        _print_art(face, card, size)
    across, down = size.index_width, size.index_height
    rank = rank_mask(card.rank, round(across * 0.82), round(down * 0.41))
    top = max(2, round(down * 0.08))
    middle = (across + 1) / 2
    face.paste(suit_colour(card.suit), (round(middle - rank.width / 2), top), rank)
    suit = pip(card.suit, round(down * 0.38))
    stamp(face, suit, (middle, top + down * 0.47 + suit.height / 2))
    return face


@lru_cache(maxsize=256)
def rank_mask(rank: str, widest: int, cap_height: int) -> Image.Image:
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


def _print_art(face: Image.Image, card: Card, size: CardSize) -> None:
    """One large symbol or a court figure: a count of pips would be a smudge on a phone."""
    side = size.width - size.index_width - size.width // 14
    x = size.index_width + side / 2
    if card.rank in _COURTS:
        art = figure(card.rank, card.suit).resize((side, round(side * 2.2)), Image.Resampling.LANCZOS)
        ImageDraw.Draw(art).rectangle((0, 0, art.width - 1, art.height - 1), outline=BLUE)
        stamp(face, art.convert("RGBA"), (x, size.height / 2))
    else:
        stamp(face, pip(card.suit, side - 2), (x, size.height - 6 - side * 0.58))
