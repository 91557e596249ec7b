"""The colours of the shop's looks, by style."""

from typing import NamedTuple

from cogs.picture.palette import DARK_FELT, DEALER_FELT, FELT, FELT_PRINT, GOLD, INK, PAPER, Colour, Tone


class Cloth(NamedTuple):
    felt: Colour
    lines: Colour
    dealer: Colour
    dark: Colour


class Back(NamedTuple):
    ground: Colour
    pattern: Colour
    trim: Colour


HOUSE_CLOTH = Cloth(FELT, FELT_PRINT, DEALER_FELT, DARK_FELT)
FELTS = {
    "ocean": Cloth((18, 98, 146), (76, 148, 190), (12, 72, 112), (6, 34, 56)),
    "wine": Cloth((118, 28, 54), (170, 84, 106), (86, 18, 40), (44, 8, 20)),
    "slate": Cloth((72, 86, 100), (124, 140, 154), (50, 61, 73), (22, 28, 35)),
    "violet": Cloth((88, 52, 150), (142, 110, 198), (62, 35, 112), (30, 16, 58)),
    "midnight": Cloth((24, 30, 64), (176, 146, 78), (13, 16, 40), (4, 5, 16)),
}
BACKS = {
    "harbour": Back((16, 62, 124), (112, 186, 232), PAPER),
    "harlequin": Back((74, 28, 122), (236, 92, 150), GOLD),
    "sunburst": Back((214, 72, 24), (250, 160, 48), (255, 236, 170)),
    "starlight": Back((28, 22, 84), (150, 150, 232), (255, 236, 170)),
    "deco": Back(INK, (190, 150, 60), GOLD),
}
CHIPS = {
    "rose": Tone((244, 128, 172), PAPER),
    "ice": Tone((168, 226, 248), (32, 110, 190)),
    "ember": Tone((226, 62, 20), (255, 210, 70)),
    "onyx": Tone((30, 30, 38), GOLD),
    "gold": Tone((250, 200, 50), (128, 76, 10)),
}
