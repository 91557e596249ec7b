"""Up to three members, on steps of gold, silver and bronze."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.picture.geometry import WIDTH
from cogs.picture.lettering import fit, shorten, write_centred
from cogs.picture.metal import GOLD, METALS, cast, crown, laurel
from cogs.picture.palette import INK, WHITE, mix
from cogs.picture.sprites import rounded, stamp
from cogs.picture.stage import draw_face, finished, spotlit

STEPS = 3

_HEIGHT = 480
# By rank: the top of the step, and the size of the face.
_TOPS, _FACES = (306, 340, 366), (140, 120, 112)
_WIDEST_STEP = 300


class Step(NamedTuple):
    # From 1 to 3. Those who tie stand equally high.
    rank: int
    name: str
    # The spellings of the score, longest first.
    score: tuple[str, ...]
    avatar: bytes | None = None


@lru_cache(maxsize=32)
def draw_podium(*steps: Step) -> bytes:
    """A WebP, from the steps in order of rank."""
    placed: Sequence[Step] = (steps[1], steps[0], steps[2]) if len(steps) == STEPS else steps
    width = min((WIDTH - 36) // len(steps), _WIDEST_STEP)
    centres = [WIDTH // 2 + (2 * place - len(steps) + 1) * width // 2 for place in range(len(steps))]
    alone_on_top = sum(step.rank == steps[0].rank for step in steps) == 1
    frame = spotlit(_HEIGHT, centres[placed.index(steps[0])] if alone_on_top else WIDTH // 2, 160)
    for step, x in zip(placed, centres, strict=True):
        _draw_step(frame, step, x, width - 6)
        _draw_member(frame, step, x, width - 10)
    return finished(frame)


def _draw_step(frame: Image.Image, step: Step, x: int, width: int) -> None:
    metal, top = METALS[step.rank - 1], _TOPS[step.rank - 1]
    # Its foot is below the frame.
    block = cast(rounded(width, 260, 14), metal)
    frame.paste(block, (x - width // 2, top), block)
    write_centred(frame, *fit(step.score, 44, width - 12), INK, x, top + 32)
    size = (_HEIGHT - top) * 3 // 4 - 26
    for colour, drop in ((metal.light, 2), (mix(metal.dark, INK, 0.25), 0)):
        write_centred(frame, str(step.rank), size, colour, x, (top + 48 + _HEIGHT) / 2 + drop)


def _draw_member(frame: Image.Image, step: Step, x: int, width: int) -> None:
    top, side = _TOPS[step.rank - 1], _FACES[step.rank - 1]
    y = top - 62 - side // 2
    if step.rank == 1:
        y -= 16
        stamp(frame, cast(laurel(), GOLD, (222, 222)), (x, y))
        stamp(frame, cast(crown(), GOLD, (96, 84)), (x, y - side // 2 - 36))
    draw_face(frame, step.name, step.avatar, METALS[step.rank - 1], side, (x, y))
    write_centred(frame, *fit([shorten(step.name, 30, width)], 40, width), WHITE, x, top - 27)
