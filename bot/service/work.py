"""One transaction on one server's books, and the tables that it touches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from sqlalchemy import Connection

from blackjack.errors import Refused, Why
from blackjack.seat import Player
from blackjack.shoe import Chance
from blackjack.table import commands, timers
from blackjack.table.commands import Command, MemberCommand
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from blackjack.table.viewing import public_view
from blackjack.terms import Terms
from blackjack.view import TableView
from db import guilds, members, rounds, tables
from db.guilds import Guild
from db.members import Member
from db.tables import StoredTable


@dataclass(frozen=True, slots=True)
class Caller:
    """Who asks, where, and with which interaction."""

    guild_id: int
    channel_id: int
    player: Player
    cause: int
    # The channel that a thread hangs under.
    parent_id: int | None = None


@dataclass(frozen=True, slots=True)
class Showing:
    """One stored version of a table: all that a cog needs to draw it."""

    table_id: int
    guild_id: int
    channel_id: int
    owner_id: int | None
    tournament_id: int | None
    message_id: int | None
    version: int
    view: TableView
    due: float | None


@dataclass(frozen=True, slots=True)
class Change:
    showing: Showing
    step: Step


class Keeper(Protocol):
    """Holds a table's purse for one step: the members' bankrolls, or a tournament's stacks."""

    purse: Purse

    def store(self, step: Step) -> None: ...


KeeperFactory = Callable[["Work", StoredTable, tuple[Command, ...]], Keeper]


class Work:
    def __init__(
        self,
        connection: Connection,
        guild_id: int,
        now: float,
        chance: Chance,
        recall: Callable[[Connection, int], StoredTable | None],
        keeper_for: KeeperFactory,
    ) -> None:
        self.connection = connection
        self.guild_id = guild_id
        self.now = now
        self.chance = chance
        self._recall = recall
        self._keeper_for = keeper_for
        self.tables: dict[int, StoredTable] = {}
        self.showings: dict[int, Showing] = {}
        # The table that the caller will draw as their reply. All others are announced.
        self.answered: int | None = None
        # The account of the admin who ordered this, for the ledger.
        self.actor_id: int | None = None
        self.finished_rounds = 0
        self.after_commit: list[Callable[[], None]] = []

    @cached_property
    def guild(self) -> Guild:
        return guilds.open_guild(self.connection, self.guild_id)

    def member(self, player: Player) -> Member:
        """The player's account, opened on first use."""
        member = members.find_member(self.connection, self.guild_id, player.id)
        if member is None:
            return members.open_member(self.connection, self.guild, player, self.now)
        if member.name != player.name:
            members.update_member(self.connection, member, name=player.name)
        return member._replace(name=player.name)

    def new_id(self) -> int:
        # Random, so that a button from before a restore can never name a later table.
        return self.chance.random.getrandbits(62) + 1

    def table(self, table_id: int) -> StoredTable:
        if table_id not in self.tables:
            stored = self._recall(self.connection, table_id)
            if stored is None or stored.guild_id != self.guild_id:
                raise Refused(Why.TABLE_CLOSED)
            self.tables[table_id] = stored
        return self.tables[table_id]

    def open_tables(
        self, *, place: str | None = None, channel_id: int | None = None, seating: int | None = None
    ) -> list[StoredTable]:
        ids = tables.open_ids(
            self.connection, self.guild_id, place=place, channel_id=channel_id, seating=seating
        )
        return [self.table(table_id) for table_id in ids]

    def new_table(
        self,
        terms: Terms,
        channel_id: int,
        place: str,
        *,
        member_deals: bool = False,
        owner_id: int | None = None,
        tournament_id: int | None = None,
        players: Iterable[Player] = (),
    ) -> StoredTable:
        """A table at a free place. It is stored by the first `run`."""
        shoes = tables.take_next_shoes(self.connection, self.guild_id, place)
        stored = StoredTable(
            id=self.new_id(),
            guild_id=self.guild_id,
            channel_id=channel_id,
            place=place,
            owner_id=owner_id,
            tournament_id=tournament_id,
            house_id=self.guild.house_id,
            escrow_id=guilds.open_account(self.connection, self.guild_id, "escrow"),
            message_id=None,
            version=0,
            table=Table.open(
                terms, self.chance, self.now, member_deals=member_deals, shoes=shoes, players=players
            ),
        )
        self.tables[stored.id] = stored
        return stored

    def run(self, stored: StoredTable, *orders: Command, cause: int | None = None) -> Change:
        """Apply commands to a table as one step, and write all that follows from it."""
        for order in orders:
            if isinstance(order, MemberCommand) and stored.owner_id not in (None, order.player.id):
                raise Refused(Why.NOT_SEATED)
        keeper = self._keeper_for(self, stored, orders)
        step = Step(self.now, keeper.purse, cause)
        commands.apply(stored.table, step, *orders)
        tables.save(self.connection, stored)
        if finished := step.finished:
            to_grade = stored.tournament_id is None and not finished.aborted
            rounds.add_round(self.connection, stored, finished, self.now, to_grade=to_grade)
            self.finished_rounds += 1
        if step.retired:
            rounds.add_shoes(self.connection, stored, step.retired, self.now)
        showing = self.show(stored, step.purse)
        keeper.store(step)
        return Change(showing, step)

    def refresh_tables(self, user_id: int, *, but: StoredTable | None = None) -> None:
        """A changed bankroll shows at the member's tables, and changes which moves they can afford."""
        for stored in self.open_tables(seating=user_id):
            if stored.tournament_id is None and stored is not but:
                self.run(stored)

    def show(self, stored: StoredTable, purse: Purse) -> Showing:
        showing = self.showings[stored.id] = Showing(
            table_id=stored.id,
            guild_id=stored.guild_id,
            channel_id=stored.channel_id,
            owner_id=stored.owner_id,
            tournament_id=stored.tournament_id,
            message_id=stored.message_id,
            version=stored.version,
            view=public_view(stored.table, purse),
            due=timers.due(stored.table),
        )
        return showing
