"""Draws table pictures off the event loop, unless the bot is busy."""

from collections.abc import Callable
from functools import partial

from blackjack.view import RoundView, TableView
from bot.runtime import logs
from bot.runtime.backlog import Backlog
from bot.runtime.worker import Worker
from cogs.picture import draw_table
from cogs.picture.decor import HOUSE, Decor
from cogs.picture.table import draw_first_dealer

_PAINTER = Worker("painter")

log = logs.Log(__name__)


async def paint(backlog: Backlog, round_: RoundView, decor: Decor = HOUSE) -> bytes | None:
    """With None, the table is shown as text."""
    return await _run(backlog, partial(draw_table, round_, decor))


async def paint_first_dealer(backlog: Backlog, view: TableView, decor: Decor) -> bytes | None:
    if decor.next_dealer is None:
        return None
    players = [seat.player for seat in view.seats]
    return await _run(backlog, partial(draw_first_dealer, decor.next_dealer, players, decor))


async def _run(backlog: Backlog, draw: Callable[[], bytes]) -> bytes | None:
    if backlog.busy:
        return None
    try:
        with backlog.counting():
            return await _PAINTER.run(draw)
    except Exception:
        log.exception("A picture could not be drawn")
        return None
