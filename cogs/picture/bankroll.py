"""A plot of a member's bankroll over their recent rounds."""

from collections.abc import Collection, Sequence
from itertools import count, groupby

from PIL import Image, ImageDraw

from blackjack.chips import CHIP, Chips
from bot.runtime.language import say_as, say_count
from bot.text import chips
from cogs.picture.amounts import brief, exact, spellings
from cogs.picture.encoding import webp_within_limit
from cogs.picture.geometry import OVERSAMPLE, WIDTH, Box
from cogs.picture.inks import inks, reduce_to
from cogs.picture.lettering import fit, pill_sprite, text_width, write
from cogs.picture.palette import BAD, GAIN, GOLD, GOOD, GRID, LOSS, MUTED, NEUTRAL, PANEL, WHITE, Colour
from cogs.picture.sprites import rounded, stamp, tinted

_HEIGHT = 416
_MARGIN = 24
_PLOT_TOP = 120
_PLOT_HEIGHT = 236
_AXIS_TEXT = 22
_MOST_INTERVALS = 4
_DOT = 14


def draw_bankroll(amounts: Sequence[Chips], outside: Collection[int] = ()) -> bytes:
    """A WebP of `amounts`, oldest first. A round led to each, but for those at the places in `outside`."""
    if not amounts:
        raise ValueError("a bankroll plot needs at least one amount")
    frame = Image.new("RGB", (WIDTH, _HEIGHT), PANEL)
    steps = range(1, len(amounts))
    change = sum(amounts[place] - amounts[place - 1] for place in steps if place not in outside)
    _draw_heading(frame, amounts[-1], change)
    levels = grid_levels(min(amounts), max(amounts))
    names = level_names(levels)
    left = _MARGIN + max(text_width(name, _AXIS_TEXT) for name in names) + 10
    plot = Box(left, _PLOT_TOP, WIDTH - _MARGIN - _DOT // 2 - left, _PLOT_HEIGHT)

    def height_of(amount: Chips) -> float:
        return plot.bottom - plot.height * (amount - levels[0]) / (levels[-1] - levels[0])

    for level, name in zip(levels, names, strict=True):
        y = round(height_of(level))
        frame.paste(GRID, (plot.left, y - 1, plot.right, y + 1))
        write(frame, name, _AXIS_TEXT, MUTED, plot.left - 10 - text_width(name, _AXIS_TEXT), y)
    rounds = len(steps) - len(outside)
    heights = [height_of(amount) for amount in amounts] * (1 if steps else 2)
    points = [(plot.left + plot.width * place / max(1, len(steps)), y) for place, y in enumerate(heights)]
    colour = GOLD if not change else GAIN if change > 0 else LOSS
    _draw_line(frame, points, outside, plot, colour)
    if rounds:
        # Translators: drawn at the left end of a plot's axis.
        ago = say_count("{count} round ago", "{count} rounds ago", rounds)
        write(frame, *fit([ago], _AXIS_TEXT, plot.width * 2 // 3), MUTED, left, plot.bottom + 32)
    _write_at_right(frame, say_as("picture", "now"), plot.width // 4, plot.bottom + 32)
    edges = [(PANEL, colour), (PANEL, WHITE), (PANEL, MUTED), (GRID, colour), GOOD, BAD, NEUTRAL]
    return webp_within_limit(reduce_to(frame, inks(edges, shades=7)))


def grid_levels(lowest: Chips, highest: Chips) -> range:
    """A few round amounts, evenly spaced, that take in both."""
    if lowest == highest:
        margin = max(CHIP, abs(lowest) // 10)
        lowest, highest = max(min(0, lowest), lowest - margin), highest + margin
    steps = (CHIP * digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if -(-highest // step) - lowest // step <= _MOST_INTERVALS + 1)
    return range(lowest // step * step, highest + step, step)


def level_names(levels: range) -> list[str]:
    """Short, unless that would misname a level: a large bankroll may move by very little."""
    three_digits = all(len(str(abs(level)).rstrip("0")) <= 3 for level in levels)
    shorten = three_digits and levels[-1] >= 10_000 * CHIP
    return [(brief if shorten else exact)(level) for level in levels]


def _draw_heading(frame: Image.Image, bankroll: Chips, change: Chips) -> None:
    write(frame, *fit([say_as("picture", "BANKROLL")], _AXIS_TEXT, 330), MUTED, _MARGIN, 32)
    write(frame, *fit([chips(bankroll), brief(bankroll)], 40, 430), WHITE, _MARGIN - 2, 70)
    # Translators: heads what was won or lost in play, without gifts and dailies.
    _write_at_right(frame, say_as("picture", "FROM ROUNDS"), 330, 32)
    tone = GOOD if change > 0 else BAD if change else NEUTRAL
    net = pill_sprite(spellings(change, signed=True) if change else ("±0",), tone, 42, 230)
    stamp(frame, net, (WIDTH - _MARGIN - net.width / 2, 74))


def _write_at_right(frame: Image.Image, label: str, widest: int, middle: int) -> None:
    text, size = fit([label], _AXIS_TEXT, widest)
    write(frame, text, size, MUTED, WIDTH - _MARGIN - text_width(text, size), middle)


def _draw_line(
    frame: Image.Image, points: list[tuple[float, float]], outside: Collection[int], plot: Box, colour: Colour
) -> None:
    area = Image.new("L", frame.size)
    size = frame.width * OVERSAMPLE, frame.height * OVERSAMPLE
    lines = {ink: Image.new("L", size) for ink in (MUTED, colour)}
    weight = (4 if len(points) <= 150 else 3) * OVERSAMPLE
    for grey, steps in groupby(range(1, len(points)), outside.__contains__):
        places = list(steps)
        run = points[places[0] - 1 : places[-1] + 1]
        if not grey:
            ImageDraw.Draw(area).polygon([*run, (run[-1][0], plot.bottom), (run[0][0], plot.bottom)], 32)
        large = [(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in run]
        ImageDraw.Draw(lines[MUTED if grey else colour]).line(large, 255, weight, "curve")
    frame.paste(colour, mask=area)
    for ink, line in lines.items():
        frame.paste(ink, mask=line.reduce(OVERSAMPLE))
    stamp(frame, tinted(rounded(_DOT, _DOT, _DOT), WHITE), points[-1])
