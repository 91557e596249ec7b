"""Spreading one hand's cards over the room that it has."""

import math
from typing import NamedTuple

from cogs.picture.cards import SIZES, CardSize
from cogs.picture.geometry import Box

# A hand keeps the size that it was dealt at through its first hit.
_ROOM_FOR = 3
_GAP = 6
# Cards lie side by side only with this to spare, or they would run into the next hand.
_CLEARANCE = 16
_LOOSEST_OVERLAP = 0.55


class Fan(NamedTuple):
    size: CardSize
    # In the order dealt: left to right, then on a lower row. Each lies on top of those before it.
    cards: tuple[Box, ...]
    bounds: Box


def fan(count: int, room: Box) -> Fan:
    """The largest cards that fit."""
    for size in SIZES:
        most_in_row = (room.width - size.width) // size.index_width + 1
        if most_in_row < _ROOM_FOR:
            continue
        rows = max(1, math.ceil(count / most_in_row))
        height = size.height + (rows - 1) * size.index_height
        if height <= room.height:
            break
    in_row = max(1, math.ceil(count / rows))
    step = (room.width - size.width) // max(1, in_row - 1)
    if rows == 1 and in_row * (size.width + _GAP) + _CLEARANCE <= room.width:
        step = size.width + _GAP
    else:
        step = min(step, max(size.index_width, round(size.width * _LOOSEST_OVERLAP)))
    width = size.width + (in_row - 1) * step
    left = room.left + (room.width - width) // 2
    top = room.centre[1] - height // 2
    places = (divmod(place, in_row) for place in range(count))
    cards = tuple(
        Box(left + column * step, top + row * size.index_height, size.width, size.height)
        for row, column in places
    )
    return Fan(size, cards, Box(left, top, width, height))
