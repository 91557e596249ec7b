"""The text under a crowded result, cut to what a phone has room for."""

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


def is_crowded(view: TableView, lines: Sequence[str]) -> bool:
    """Whether it shows a result that has two rows of seats, or no room for `lines`."""
    if view.round is None or not view.round.settled:
        return False
    return len(view.round.seats) > COLUMNS or _room_left(view, lines) < 0


def what_fits(view: TableView, scores: str, headlines: Sequence[str], needed: Sequence[str]) -> list[str]:
    """The `needed` lines, under small print. Each part of that takes the first wording that still fits."""
    room = _room_left(view, needed)
    bets = bets_line(view, _short)
    kept = []
    for wordings in (
        [tell_line(view)],
        [without_sign(bets)],
        ["" if bets else without_sign(scores), _bankrolls(view)],
        [" ".join(headlines[:count]) for count in range(len(headlines), 0, -1)],
    ):
        lines = (f"-# {wording}" for wording in wordings if wording)
        kept.append(next((line for line in lines if _height(line) <= room), ""))
        room -= _height(kept[-1])
    tell, bets, bankrolls, news = kept
    return [tell, bankrolls, news, bets, *needed]


def _room_left(view: TableView, lines: Sequence[str]) -> float:
    assert view.round
    picture = lay_out(view.round).height * _PICTURE_WIDTH / WIDTH
    text = sum(map(_height, lines)) + _COMMITMENTS * view.terms.commitment_line
    return _TALLEST - _HEADING_AND_BUTTONS - picture - text


def _bankrolls(view: TableView) -> str:
    """Without titles. Whoever has bet again is among the bets instead."""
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
