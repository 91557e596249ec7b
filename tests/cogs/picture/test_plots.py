from io import BytesIO
from random import Random

import pytest
from PIL import Image

from blackjack.chips import CHIP, MAX_AMOUNT
from cogs.picture import draw_bankroll, draw_chart
from cogs.picture.bankroll import grid_levels, level_names
from cogs.picture.chart import MOVES, meaning
from cogs.picture.encoding import MAX_BYTES
from cogs.picture.geometry import WIDTH
from cogs.picture.palette import GAIN, LOSS, MUTED, Colour

BANKROLLS = {
    "one amount": [CHIP],
    "broke": [0, 0],
    "flat": [1_000 * CHIP] * 40,
    "half a chip": [700, 750],
    "huge range": [0, 4_000 * MAX_AMOUNT],
    "huge and nearly flat": [MAX_AMOUNT, MAX_AMOUNT - 750],
    "wild": Random(1).sample(range(MAX_AMOUNT), 500),
}


def areas(picture: bytes) -> dict[Colour, int]:
    counts = Image.open(BytesIO(picture)).convert("RGB").getcolors() or []
    return {colour: count for count, colour in counts}


@pytest.mark.parametrize("amounts", BANKROLLS.values(), ids=BANKROLLS)
def test_any_bankroll_is_plotted_on_an_axis_that_holds_it(amounts: list[int]) -> None:
    levels = grid_levels(min(amounts), max(amounts))
    assert 0 <= levels[0] <= min(amounts) <= max(amounts) <= levels[-1]
    assert 2 <= len(set(level_names(levels))) == len(levels) <= 6
    picture = draw_bankroll(amounts)
    assert len(picture) <= MAX_BYTES
    assert Image.open(BytesIO(picture)).width == WIDTH


def test_the_line_is_green_for_a_gain_and_red_for_a_loss() -> None:
    up, down = areas(draw_bankroll([CHIP, 9 * CHIP])), areas(draw_bankroll([9 * CHIP, CHIP]))
    assert up[GAIN] > 1_000 > up.get(LOSS, 0)
    assert down[LOSS] > 1_000 > down.get(GAIN, 0)


def test_a_lost_round_and_then_a_prize_is_a_loss_and_a_grey_step() -> None:
    amounts = [1000 * CHIP, 900 * CHIP, 1400 * CHIP]
    with_prize, all_rounds = areas(draw_bankroll(amounts, {2})), areas(draw_bankroll(amounts))
    assert with_prize[LOSS] > 500 and GAIN not in with_prize
    assert with_prize[MUTED] > all_rounds[MUTED] + 500


def test_an_empty_history_is_refused() -> None:
    with pytest.raises(ValueError, match="at least one"):
        draw_bankroll([])


@pytest.mark.parametrize("cell", ["S", "Dh", "Ds", "P", "Rh", "Rs", "Rp"])
def test_a_cell_has_the_colour_of_its_first_move(cell: str) -> None:
    area = areas(draw_chart("Chart", [("Hard totals", [("12", [cell] * 10)])]))
    assert max(MOVES, key=lambda move: area.get(MOVES[move][1], 0)) == cell[0]


def test_the_legend_spells_out_a_fallback() -> None:
    assert meaning("Rp") == "Surrender, else split"


def test_a_full_chart_fits_the_limit_at_full_size() -> None:
    random = Random(1)
    cells = ["H", "S", "Dh", "Ds", "P", "Rh", "Rs", "Rp"]
    rows = [(str(total), random.choices(cells, k=10)) for total in range(8, 21)]
    picture = draw_chart("A long title " * 9, [(heading, rows) for heading in ("Hard", "Soft", "Pairs")])
    assert len(picture) <= MAX_BYTES
    assert Image.open(BytesIO(picture)).width == WIDTH
