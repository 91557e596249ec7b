"""The colours that the pictures share."""

from typing import NamedTuple, TypeAlias

Colour: TypeAlias = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (254, 252, 247)
PAPER = WHITE
INK: Colour = (20, 22, 30)
RED: Colour = (200, 16, 36)
BLUE: Colour = (32, 72, 150)
GOLD: Colour = (247, 202, 84)
AMBER: Colour = (240, 124, 30)
MAROON: Colour = (64, 10, 24)
CHARCOAL: Colour = (44, 46, 56)
GAIN: Colour = (112, 232, 150)
LOSS: Colour = (255, 138, 128)

FELT: Colour = (20, 112, 76)
FELT_PRINT: Colour = (70, 156, 112)
DEALER_FELT: Colour = (13, 84, 59)
DARK_FELT: Colour = (7, 42, 31)
WOOD: Colour = (62, 36, 24)
BRASS: Colour = (176, 134, 66)

CARD_EDGE: Colour = (128, 132, 130)
CARD_BACK: Colour = (150, 22, 44)
LATTICE: Colour = (204, 96, 98)
PARCHMENT: Colour = (251, 241, 212)
SKIN: Colour = (255, 226, 196)
GILT: Colour = (238, 182, 44)
STEEL: Colour = (206, 214, 226)
AUBURN: Colour = (150, 84, 36)
LEAF: Colour = (36, 124, 78)

# By value, from the highest.
CHIPS: dict[int, Colour] = {
    100_000_000: (190, 150, 60),
    5_000_000: (120, 132, 150),
    1_000_000: (20, 160, 170),
    100_000: (226, 90, 160),
    25_000: (130, 84, 50),
    5_000: AMBER,
    1_000: (232, 186, 30),
    500: (132, 66, 190),
    100: CHARCOAL,
    25: (60, 190, 100),
    5: (214, 40, 52),
    1: (52, 112, 214),
}
# How much darker a chip's side is than its face.
CHIP_SHADE = 0.26

# Plots and charts bring a background of their own, so they read alike on both of Discord's themes.
PANEL: Colour = (22, 30, 33)
GRID: Colour = (54, 66, 69)
MUTED: Colour = (172, 186, 186)


class Tone(NamedTuple):
    fill: Colour
    ink: Colour


PLAIN = Tone(DARK_FELT, WHITE)
BRIGHT = Tone(GOLD, INK)
GOOD = Tone(GAIN, (4, 40, 20))
BAD = Tone((176, 28, 42), WHITE)
NEUTRAL = Tone((62, 78, 98), WHITE)
TONES = (PLAIN, BRIGHT, GOOD, BAD, NEUTRAL)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from `first` to `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
