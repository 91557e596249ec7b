"""A made-up table, drawn as a real one is, for `holecard doctor --channel`."""

import time
from random import Random

from blackjack.chips import CHIP
from blackjack.moves import Move
from blackjack.seat import Player
from blackjack.shoe import Chance
from blackjack.table import commands
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from blackjack.table.viewing import public_view
from blackjack.terms import Terms
from blackjack.view import TableView
from bot.service.public_table import PublicTable
from cogs.kit.layout import Layout
from cogs.picture import draw_table
from cogs.table.message import table_message

# It deals a hand that waits for a move.
_SEED = 1


def sample_layouts() -> tuple[Layout, Layout]:
    """A hand as dealt, and as settled."""
    player, now = Player(0, "Test hand"), time.time()
    table, purse = Table.open(Terms(), Chance(Random(_SEED)), now), Purse({player.id: 1000 * CHIP})
    commands.apply(table, Step(now, purse), commands.Bet(player, "100"))
    dealt = _layout(public_view(table, purse))
    commands.apply(table, Step(now, purse), commands.Play(player, Move.STAND, table.moment))
    return dealt, _layout(public_view(table, purse))


def _layout(view: TableView) -> Layout:
    assert view.round
    # No stored table has the id 0, so a click on this one changes nothing.
    return table_message(PublicTable(0, 0, 0, None, None, None, 1, view, None), draw_table(view.round))
