"""Cards as emojis, which Discord shows 22 pixels high in a line of text."""

from PIL import Image

from blackjack.cards import Card
from cogs.picture.backs import card_back
from cogs.picture.cards import rank_mask
from cogs.picture.encoding import png
from cogs.picture.palette import CARD_EDGE, PAPER
from cogs.picture.sprites import rounded, stamp, tinted
from cogs.picture.suits import pip, suit_colour

_SIDE = 128
_WIDTH = 108
_RADIUS = 18
# About one pixel as shown: enough to part a white card from a light theme.
_EDGE = 5


def draw_card_emoji(card: Card | None) -> bytes:
    """A PNG of 128 by 128. None is a card face down."""
    width, height = _WIDTH - 2 * _EDGE, _SIDE - 2 * _EDGE
    printed = card_back(width, height) if card is None else _face(card, width, height)
    emoji = Image.new("RGBA", (_SIDE, _SIDE))
    left = (_SIDE - _WIDTH) // 2
    emoji.paste(tinted(rounded(_WIDTH, _SIDE, _RADIUS), CARD_EDGE), (left, 0))
    emoji.paste(printed, (left + _EDGE, _EDGE), rounded(width, height, _RADIUS - _EDGE))
    return png(emoji)


def _face(card: Card, width: int, height: int) -> Image.Image:
    face = Image.new("RGB", (width, height), PAPER)
    rank = rank_mask(card.rank, width - 16, 48)
    face.paste(suit_colour(card.suit), ((width - rank.width) // 2, 6), rank)
    stamp(face, pip(card.suit, 48), (width / 2, height - 29))
    return face
