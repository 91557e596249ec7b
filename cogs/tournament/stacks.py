"""The purse of a tournament's table: stacks, which are not chips of the ledger."""

from blackjack.errors import Refused, Why
from blackjack.table.commands import Abort, Command, MemberCommand
from blackjack.table.step import Step
from bot.runtime.language import say
from bot.service.errors import Rejected
from bot.service.work import FindChips, Work
from cogs.tournament import loading, steps
from cogs.tournament.rules import games
from cogs.tournament.rules.state import Ending
from db import tables
from db.members import Member
from db.tables import StoredTable


class Stacks:
    def __init__(self, work: Work, table: StoredTable, orders: tuple[Command, ...]) -> None:
        if table.table.closed:
            # Its tournament may be gone already.
            raise Refused(Why.TABLE_CLOSED)
        assert table.tournament_id is not None
        self._work = work
        self._table = table
        self._orders = orders
        self._abort = next((order for order in orders if isinstance(order, Abort)), None)
        self._stored = loading.get(work, table.tournament_id)
        entrants = self._stored.tournament.entrants
        if any(isinstance(order, MemberCommand) and order.player.id not in entrants for order in orders):
            raise Rejected(say("You aren't in this game. `/blackjack solo` opens a table of your own."))
        self._game = next(game for game in self._stored.tournament.games if game.table_id == table.id)
        self.members: dict[int, Member] = {}
        self.purse = games.purse_of(self._game, table.table)

    def store(self, step: Step) -> None:
        work, table = self._work, self._table
        games.record(self._game, table.table, step, self._orders)
        tournament = self._stored.tournament
        tournament.result_at = max(tournament.result_at, table.table.result_at)
        if table.table.closed:
            # No later table takes up this place's shoes.
            tables.take_next_shoes(work.connection, work.guild_id, table.place)
        if self._abort and not tournament.ending:
            # To rank by the stacks as they stand would let an admin choose the winner.
            steps.call_off(work, self._stored, Ending.BY_ADMIN, self._abort.by)
        else:
            steps.proceed(work, self._stored)


@FindChips
def find_stacks(work: Work, table: StoredTable, orders: tuple[Command, ...]) -> Stacks | None:
    return None if table.uses_bankrolls else Stacks(work, table, orders)
