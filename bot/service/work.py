"""One transaction on one server's books, and the tables that it touches."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from sqlalchemy import Connection

from blackjack.errors import Refused, Why
from blackjack.seat import Player
from blackjack.shoe import Chance
from blackjack.table import commands
from blackjack.table.commands import Command, MemberCommand
from blackjack.table.step import Purse, Step
from bot.runtime import logs
from bot.runtime.events import Event, Events
from bot.runtime.hooks import Hook
from bot.service.events import RoundSettled, TableChanged
from bot.service.public_table import PublicTable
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
    # When they last joined the server. A guest has not.
    joined_at: float | None = None
    role_ids: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Change:
    table: PublicTable
    step: Step


class ChipSource(Protocol):
    """Fills a table's purse for one step, and stores what the step did with it."""

    purse: Purse
    # Those whose bankrolls are in the purse, by user id.
    members: dict[int, Member]

    def store(self, step: Step) -> None: ...


class TableCache:
    """The open tables, kept in memory between transactions."""

    def __init__(self, chance: Chance, *, shared: bool) -> None:
        """In a `shared` database, another process may have changed one."""
        self.chance, self._shared = chance, shared
        self._tables: dict[int, StoredTable] = {}
        self._extras: dict[int, dict[type, Any]] = {}

    def take(self, connection: Connection, table_id: int) -> StoredTable | None:
        """Evict it until the commit, so that after any failure it is read from storage again."""
        stored = self._tables.pop(table_id, None)
        if stored is None or (self._shared and not tables.is_current(connection, stored)):
            stored = tables.load(connection, table_id, self.chance)
        if stored is None:
            self._extras.pop(table_id, None)
        else:
            # A copy, so that a rollback leaves them as they were.
            stored.extras = dict(self._extras.get(table_id, {}))
        return stored

    def put_back(self, committed: dict[int, StoredTable]) -> None:
        for id_, stored in committed.items():
            if stored.table.closed:
                self._extras.pop(id_, None)
            else:
                self._tables[id_], self._extras[id_] = stored, stored.extras


class Work:
    def __init__(
        self, connection: Connection, guild_id: int, now: float, events: Events, cache: TableCache
    ) -> None:
        self.connection, self.guild_id, self.now = connection, guild_id, now
        self._events, self._cache, self.chance = events, cache, cache.chance
        self.published: list[Event] = []
        self.tables: dict[int, StoredTable] = {}
        self._newest: dict[int, PublicTable] = {}
        # The id of what the caller will draw as their reply, which nobody else need draw.
        self.answered: int | None = None
        # The account of the admin who ordered this, for the ledger.
        self.actor_id: int | None = None

    def publish(self, event: Event) -> None:
        self.published.append(event)
        self._events.tell_within(self, event)

    @cached_property
    def guild(self) -> Guild:
        return guilds.open_guild(self.connection, self.guild_id)

    @property
    def today(self) -> int:
        return self.guild.settings.day_at(self.now)

    def next_daily(self, member: Member) -> int | None:
        """When it comes, for a member who has had today's."""
        if member.daily_on is None or member.daily_on < self.today:
            return None
        return self.guild.settings.day_start(member.daily_on + 1)

    def member(self, player: Player) -> Member:
        """The player's account, opened on first use."""
        member = members.find_member(self.connection, self.guild_id, player.id)
        if member is None:
            return members.open_member(self.connection, self.guild, player, self.now)
        if member.name != player.name:
            members.update_member(self.connection, member, name=player.name)
        return member._replace(name=player.name)

    def act_as_admin(self, admin: Player) -> int:
        """Put an admin on record for the transfers of this transaction, and give their account."""
        self.actor_id = self.member(admin).id
        return self.actor_id

    def show_bankrolls(self) -> None:
        for stored in self.open_tables():
            if stored.uses_bankrolls:
                self.run(stored)

    def new_id(self) -> int:
        # Random, so that a button from before a restore can never name a later table.
        return self.chance.random.getrandbits(62) + 1

    def table(self, table_id: int) -> StoredTable:
        if table_id not in self.tables:
            logs.note(table=table_id)
            stored = self._cache.take(self.connection, table_id)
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

    def chips_at(self, stored: StoredTable, *orders: Command) -> ChipSource:
        for source in FindChips.all():
            if chips := source.call(self, stored, orders):
                return chips
        # The feature that opened it has been removed.
        raise Refused(Why.TABLE_CLOSED)

    def run(self, stored: StoredTable, *orders: Command, cause: int | None = None) -> Change:
        """Apply commands to a table as one step, and write all that follows from it."""
        for order in orders:
            if isinstance(order, MemberCommand) and stored.owner_id not in (None, order.player.id):
                raise Refused(Why.NOT_SEATED)
        chips = self.chips_at(stored, *orders)
        seated = [seat.player.id for seat in stored.table.seats]
        present = {id_: chips.members[id_] for id_ in (*seated, *chips.members) if id_ in chips.members}
        step = Step(self.now, chips.purse, cause)
        commands.apply(stored.table, step, *orders)
        tables.save(self.connection, stored)
        if step.finished:
            rounds.add_round(self.connection, stored, step.finished, self.now)
            if chips.members and step.finished.results:
                rounds.add_plays(self.connection, stored.id, step.finished, chips.members)
        if step.retired:
            rounds.add_shoes(self.connection, stored, step.retired, self.now)
        table = self._newest[stored.id] = PublicTable.of(stored, step.purse)
        self.publish(TableChanged(table, stored.id == self.answered, present))
        chips.store(step)
        if step.finished:
            self.publish(RoundSettled(table, step.finished, chips.members))
        # A subscriber may have run the table again, as one does that pays a reward.
        return Change(self._newest[stored.id], step)


class FindChips(Hook[[Work, StoredTable, tuple[Command, ...]], ChipSource | None]):
    """The chips that a table plays with, for these orders. None if it is another source's table."""
