"""Badges: an emblem on enamel, in a frame of metal."""

import textwrap
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from blackjack.cards import parse_cards
from cogs.picture.emblems import fanned, silhouette
from cogs.picture.geometry import WIDTH, disc, mirrored, star
from cogs.picture.lettering import fit, write_centred
from cogs.picture.metal import GOLD, Metal, cast, laurel
from cogs.picture.palette import BLACK, WHITE, mix
from cogs.picture.sprites import shape, stamp
from cogs.picture.stage import finished, spotlit
from cogs.picture.styles import HOUSE_CLOTH

_SHIELD = mirrored([(0, -1), (0.4, -0.84), (0.86, -0.8), (0.86, 0.1), (0.74, 0.46), (0.44, 0.8), (0, 1.04)])
# For each family of badges: the outline of its frame and of its enamel, and the enamel's colour.
_FAMILIES = (
    (star(16, 1.04, 0.9), disc(0.92), (186, 26, 50)),
    (_SHIELD, _SHIELD, (28, 90, 196)),
    (star(3, 1.06, 1.06), star(3, 1.06, 1.06), (116, 50, 186)),
    (star(8, 1.08, 0.86), disc(0.9), (30, 36, 62)),
)
_CLOTH = HOUSE_CLOTH._replace(felt=HOUSE_CLOTH.dealer)
_SIDE = 164
_ACROSS, _ROW = 4, 214
_NAME_SIZE, _NAME_LETTERS = 29, 10


class Badge(NamedTuple):
    # The name of a shape, one symbol, or cards as in "AS KH".
    emblem: str
    metal: Metal
    family: int
    earned: bool


@cache
def badge_sprite(badge: Badge, side: int) -> Image.Image:
    """One that is yet to be earned is a ghost of itself."""
    sprite = _cast_badge(badge).resize((side, side), Image.Resampling.LANCZOS)
    if not badge.earned:
        sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * 3 // 8))
    return sprite


def _cast_badge(badge: Badge) -> Image.Image:
    rim, field, colour = _FAMILIES[badge.family]
    size, crowned = (_SIDE, _SIDE), badge.metal == GOLD
    sprite = cast(laurel(), GOLD, size) if crowned else Image.new("RGBA", size)
    scale = 0.74 if crowned else 0.84
    enamel = Metal(mix(colour, WHITE, 0.2), colour, mix(colour, BLACK, 0.6))
    for outline, part, metal in ((rim, scale, badge.metal), (field, scale * 0.84, enamel)):
        sprite.alpha_composite(cast(shape([(x * part, y * part) for x, y in outline]), metal, size))
    mask = silhouette(badge.emblem)
    inner = round(_SIDE * scale * (0.6 if mask else 0.8))
    emblem = (
        cast(mask, badge.metal._replace(body=mix(badge.metal.body, badge.metal.light, 0.6)), (inner, inner))
        if mask
        else fanned(parse_cards(badge.emblem)).resize((inner, inner), Image.Resampling.LANCZOS)
    )
    sprite.alpha_composite(emblem, ((_SIDE - inner) // 2, (_SIDE - inner) // 2))
    return sprite


@lru_cache(maxsize=32)
def draw_badges(*named: tuple[str, Badge]) -> bytes:
    """A WebP of badges over their names."""
    across = _ACROSS if len(named) > 6 else 3
    rows = [named[first : first + across] for first in range(0, len(named), across)]
    height = len(rows) * _ROW + 40
    frame = spotlit(height, WIDTH // 2, 0, _CLOTH)
    width = (WIDTH - 24) // across
    for number, row in enumerate(rows):
        for place, (name, badge) in enumerate(row):
            x, y = WIDTH / 2 + (place - (len(row) - 1) / 2) * width, 100 + number * _ROW
            stamp(frame, badge_sprite(badge, _SIDE), (x, y))
            for line, words in enumerate(_in_two_lines(name)):
                ink = WHITE if badge.earned else (168, 204, 186)
                write_centred(frame, *fit([words], _NAME_SIZE, width - 4), ink, x, y + 92 + line * 29)
    return finished(frame)


def _in_two_lines(name: str) -> Sequence[str]:
    wrappings = (textwrap.wrap(name, letters, break_long_words=False) for letters in range(_NAME_LETTERS, 99))
    return next(lines for lines in wrappings if len(lines) <= 2)
