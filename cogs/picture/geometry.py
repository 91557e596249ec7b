"""Rectangles, in pixels."""

from typing import NamedTuple

WIDTH = 720
# Pillow draws shapes with jagged edges, so they are drawn this many times too large and reduced.
OVERSAMPLE = 3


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
