"""Who sits where: a face, a name, and a note or two under it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.picture.encoding import png
from cogs.picture.faces import face
from cogs.picture.inks import reduce_to
from cogs.picture.layout import GAP, PlatePlace
from cogs.picture.lettering import centred, shorten, text_width
from cogs.picture.palette import BLUE, BRIGHT, GAIN, GOLD, INK, PLAIN, RED, STEEL, WHITE, Tone
from cogs.picture.stickers import Sticker, fill, lettered, stick

_RING = 3
_MOST_COLOURS = 24
_SAMPLE = (20, 20)


class Plate(NamedTuple):
    place: PlatePlace
    name: str
    avatar: bytes | None
    # The wordings of each line under the name. Those that there is no room for are left out.
    notes: Sequence[tuple[str, ...]] = ()
    lit: bool = False


def draw_plates(frame: Image.Image, plates: Sequence[Plate], palette: bytes) -> None:
    """Each face adds colours of its own to `palette`, so that neither the table's nor a dye can tint it."""
    share = min(_MOST_COLOURS, (256 - len(palette) // 3) // len(plates))
    for plate in plates:
        _draw_label(frame, plate)
        box = plate.place.face
        fill(frame, box, GOLD if plate.lit else WHITE, box.width // 2)
        portrait, colours = _portrait(
            plate.name, plate.avatar, box.width - 2 * _RING, len(palette) // 3, share
        )
        stick(frame, box, portrait)
        palette += colours
    frame.putpalette(palette)


@cache
def bot_avatar() -> bytes:
    """A robot in a bow tie."""
    image = Image.new("RGB", (256, 256), BLUE)
    draw = ImageDraw.Draw(image)
    draw.line((128, 30, 128, 70), STEEL, 10)
    draw.circle((128, 30), 14, GOLD)
    draw.ellipse((30, 186, 226, 330), INK)
    draw.polygon((90, 186, 166, 186, 128, 290), WHITE)
    draw.rounded_rectangle((50, 58, 206, 182), 40, STEEL)
    draw.rounded_rectangle((68, 82, 188, 134), 26, INK)
    for x in (100, 156):
        draw.circle((x, 108), 14, GAIN)
    draw.arc((98, 120, 158, 166), 30, 150, INK, 8)
    draw.polygon((84, 186, 172, 230, 172, 186, 84, 230), RED)
    return png(image)


def _draw_label(frame: Image.Image, plate: Plate) -> None:
    place, tone = plate.place, BRIGHT if plate.lit else PLAIN
    text = place.text
    notes = plate.notes and plate.notes[: (text.height - place.name_height) // place.note_height]
    height = place.name_height + len(notes) * place.note_height
    if place.upright:
        text = text._replace(height=height + GAP)
        fill(frame, text.inset(-GAP), tone.fill, 14)
    else:
        behind_both = text._replace(left=place.face.left, width=text.right + GAP - place.face.left)
        fill(frame, behind_both, tone.fill, 24)
    line = text._replace(top=text.centre[1] - height // 2, height=place.name_height)
    stick(frame, line, _line((plate.name, plate.name.split()[0]), tone, line.width, line.height))
    tone = tone if plate.lit else Tone(tone.fill, GOLD)
    for wordings in notes:
        line = line._replace(top=line.bottom, height=place.note_height)
        stick(frame, line, _line(wordings, tone, line.width, line.height))


@lru_cache(maxsize=1024)
def _line(wordings: tuple[str, ...], tone: Tone, width: int, height: int) -> Sticker:
    """The first wording that fits in legible letters, or else the start of the last."""
    sizes = range(height - 2, max(height * 3 // 5, 15), -2)
    fitting = ((text, size) for text in wordings for size in sizes if text_width(text, size) <= width)
    text, size = next(fitting, (shorten(wordings[-1], sizes[-1], width), sizes[-1]))
    return lettered(centred(text, size, text_width(text, size), height), tone, height // 3)


@lru_cache(maxsize=512)
def _portrait(name: str, avatar: bytes | None, side: int, first: int, share: int) -> tuple[Sticker, bytes]:
    """A face that uses the palette from index `first` on, and its `share` of colours."""
    sprite = face(name, avatar, side)
    photo = sprite.convert("RGB")
    # Choosing colours is slow, so a sample of the pixels does it.
    sample = photo.resize(_SAMPLE, Image.Resampling.NEAREST)
    colours = sample.quantize(share, Image.Quantize.MAXCOVERAGE, kmeans=10)
    image = reduce_to(photo, colours).point(lambda index: min(first + index, 255))
    mask = sprite.getchannel("A").convert("1", dither=Image.Dither.NONE)
    return Sticker(image, mask), bytes(colours.getpalette() or ())[: 3 * share].ljust(3 * share, b"\0")
