"""The text under a crowd's result, whose two rows of seats leave a phone little room."""

import re
import textwrap
from collections.abc import Sequence

from blackjack.view import TableView
from bot.runtime.signs import without_sign
from bot.text import bold, number
from cogs.picture.geometry import WIDTH
from cogs.picture.layout import COLUMNS, lay_out
from cogs.table.prompt import bets_line, tell_line

# Pixels, on a screen 390 wide. tests/system/test_phone.py checks the outcome in a browser.
_TALLEST = 560
_PICTURE_WIDTH, _HEADING_AND_BUTTONS, _COMMITMENTS = 264, 142, 39
# The letters in a line, and its height.
_SMALL_PRINT, _FULL_SIZE = (34, 19.25), (29, 22)
# Two names, with their bankrolls, fit a line.
_LONGEST_NAME = 9


def is_crowded(view: TableView) -> bool:
    return view.round is not None and view.round.settled and len(view.round.seats) > COLUMNS


def what_fits(view: TableView, headlines: Sequence[str], needed: Sequence[str]) -> list[str]:
    """The lines that go above those that are `needed`. The headlines give way first, then the bankrolls."""
    assert view.round
    room = _TALLEST - _HEADING_AND_BUTTONS - lay_out(view.round).height * _PICTURE_WIDTH / WIDTH
    room -= sum(map(_height, needed)) + _COMMITMENTS * view.terms.commitment_line
    kept = []
    for text in (tell_line(view), without_sign(bets_line(view, _short)), _bankrolls(view)):
        line = f"-# {text}" if text and _height(f"-# {text}") <= room else ""
        kept.append(line)
        room -= _height(line)
    tell, bets, bankrolls = kept
    news = (f"-# {' '.join(headlines[:count])}" for count in range(len(headlines), 0, -1))
    return [tell, bankrolls, next((line for line in news if _height(line) <= room), ""), bets]


def _bankrolls(view: TableView) -> str:
    """Whoever has bet again is among the bets instead."""
    held = [(seat.player, seat.funds) for seat in view.seats if not seat.wager]
    if view.bank:
        held.append((view.bank.dealer, view.bank.chips))
    return without_sign(" · ".join(f"{_short(player.name)}\u00a0{number(chips)}" for player, chips in held))


def _short(name: str) -> str:
    return bold(name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…")


def _height(line: str) -> float:
    letters, height = _SMALL_PRINT if line.startswith("-# ") else _FULL_SIZE
    shown = re.sub(r"<a?:\w+:\d+>", "🪙🪙", line.removeprefix("-# ").replace("**", ""))
    return len(textwrap.wrap(shown, letters)) * height
