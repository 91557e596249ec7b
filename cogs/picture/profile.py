"""A member's profile, as a card on their own felt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from blackjack.cards import parse_card
from cogs.picture import metal, styles
from cogs.picture.badges import Badge, badge_sprite
from cogs.picture.cards import SIZES, card_sprite
from cogs.picture.chips import stack_sprite
from cogs.picture.geometry import WIDTH
from cogs.picture.lettering import fit, pill_sprite, shorten, write, write_centred
from cogs.picture.palette import BLACK, BRIGHT, CHIPS, GOLD, PAPER, WHITE, Tone
from cogs.picture.sprites import rounded, stamp, tinted
from cogs.picture.stage import draw_face, finished, spotlit

BEST_BADGES = 5

_FACE, _FACE_CENTRE = 156, (120, 122)
_NAME_LEFT, _NAME_WIDTH = 218, 316
# The middle and the width of each figure's plate.
_PLATES = ((149, 250), (384, 200), (595, 202))
_PLATES_TOP, _PLATES_HEIGHT = 232, 112
_BADGE = 138


class ProfileCard(NamedTuple):
    name: str
    # Three labels, each with the spellings of its value, longest first.
    figures: Sequence[tuple[str, Sequence[str]]]
    avatar: bytes | None = None
    rank: str | None = None
    title: str | None = None
    felt: str | None = None
    back: str | None = None
    chips: str | None = None
    badges_heading: str = ""
    badges: Sequence[Badge] = ()


def draw_profile(card: ProfileCard) -> bytes:
    """A WebP."""
    bottom = _PLATES_TOP + _PLATES_HEIGHT
    frame = _backdrop(bottom + (204 if card.badges else 26), card.felt, card.back, card.chips).copy()
    draw_face(frame, card.name, card.avatar, metal.GOLD, _FACE, _FACE_CENTRE)
    _draw_name(frame, card)
    for (label, spellings), (x, width) in zip(card.figures, _PLATES, strict=True):
        write_centred(frame, *fit([label], 26, width - 12), GOLD, x, _PLATES_TOP + 28)
        write_centred(frame, *fit(spellings, 50, width - 12), WHITE, x, _PLATES_TOP + 74)
    if card.badges:
        write_centred(frame, *fit([card.badges_heading], 28, WIDTH - 60), GOLD, WIDTH / 2, bottom + 32)
    for place, each in enumerate(card.badges):
        x = round(WIDTH / 2 + (place - (len(card.badges) - 1) / 2) * (_BADGE - 3))
        stamp(frame, badge_sprite(each, _BADGE), (x, bottom + 120))
    return finished(frame)


def _draw_name(frame: Image.Image, card: ProfileCard) -> None:
    """With the rank and the title below it, all centred beside the face."""
    y = _FACE_CENTRE[1] - 28 * bool(card.rank) - 26 * bool(card.title)
    write(frame, *fit([shorten(card.name, 36, _NAME_WIDTH)], 62, _NAME_WIDTH), WHITE, _NAME_LEFT, y)
    if card.rank:
        y += 62
        pill = pill_sprite([f" ★ {card.rank} "], BRIGHT, 46, _NAME_WIDTH - 10)
        stamp(frame, pill, (_NAME_LEFT + 6 + pill.width / 2, y))
    if card.title:
        write(frame, *fit([card.title], 34, _NAME_WIDTH - 10), GOLD, _NAME_LEFT + 2, y + 54)


@lru_cache(maxsize=8)
def _backdrop(height: int, felt: str | None, back: str | None, chips: str | None) -> Image.Image:
    """The member's looks, and the empty plates."""
    cloth = styles.FELTS[felt] if felt else styles.HOUSE_CLOTH
    frame = spotlit(height, *_FACE_CENTRE, cloth)
    for face, turn, x in ((parse_card("AS"), 11, 596), (None, -8, 640)):
        padded = Image.new("RGBA", (200, 220))
        padded.paste(card_sprite(face, SIZES[1], back=back), (44, 32))
        turned = padded.rotate(turn, Image.Resampling.BICUBIC).resize((160, 176), Image.Resampling.LANCZOS)
        stamp(frame, tinted(turned.getchannel("A").point(lambda alpha: alpha // 3), BLACK), (x - 3, 112))
        stamp(frame, turned, (x, 108))
    house = tuple(Tone(CHIPS[value], PAPER) for value in (100, 100, 25, 25, 5))
    stamp(frame, stack_sprite((styles.CHIPS[chips],) * 5 if chips else house, 64), (580, 176))
    for x, width in _PLATES:
        plate = tinted(rounded(width, _PLATES_HEIGHT, 18), cloth.dark)
        stamp(frame, plate, (x, _PLATES_TOP + _PLATES_HEIGHT / 2))
    return frame
