"""Rectangles and outlines."""

import math
from typing import NamedTuple, TypeAlias

WIDTH = 720
# Pillow draws shapes with jagged edges, so they are drawn this many times too large and reduced.
OVERSAMPLE = 3

Outline: TypeAlias = list[tuple[float, float]]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)


def star(points: int, outer: float, inner: float, x: float = 0, y: float = 0) -> Outline:
    """Clockwise from the top, with its corners at the two radii by turns."""
    turns = [(step * math.pi / points, inner if step % 2 else outer) for step in range(2 * points)]
    return [(x + radius * math.sin(turn), y - radius * math.cos(turn)) for turn, radius in turns]


def disc(radius: float, x: float = 0, y: float = 0) -> Outline:
    return star(40, radius, radius, x, y)


def rays(count: int, reach: float, x: float = 0, y: float = 0) -> list[Outline]:
    """Wedges around a point, with gaps as wide as they are."""
    tips = star(count, reach, reach, x, y)
    return [[(x, y), *tips[first : first + 2]] for first in range(0, len(tips), 2)]


def mirrored(right: Outline) -> Outline:
    return right + [(-x, y) for x, y in reversed(right)]
