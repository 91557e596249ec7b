"""A game and the table that it is played at: stacks go in as its purse, and results come out."""

from blackjack.seat import Departure
from blackjack.table import seating
from blackjack.table.commands import Command
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from blackjack.tournament.state import Game


def purse_of(game: Game, table: Table) -> Purse:
    staked = table.stakes()
    return Purse({user: stack.chips - staked[user] for user, stack in game.stacks.items()})


def record(game: Game, table: Table, step: Step) -> None:
    if finished := step.finished:
        game.played = finished.number
        for result in finished.results:
            stack = game.stacks[result.player]
            stack.chips += result.net
            stack.rounds += 1
    for ended in step.ended:
        game.stacks[ended.player.id].out = ended.departure is not Departure.TABLE_CLOSED
    game.in_hand = table.live_round is not None
    game.over = table.closed


class Stop(Command):
    """Close a table between rounds, because those left at it can no longer be caught."""

    def run(self, table: Table, step: Step) -> None:
        seating.close(table, step)
