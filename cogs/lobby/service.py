"""Where a server's lobby is, what it shows, and whether a server is due its greeting."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, Self, runtime_checkable

from sqlalchemy import Connection

from blackjack.rules import MAX_SEATS
from bot.runtime.events import Event, in_transaction
from bot.runtime.jobs import Job
from bot.service.alerts import Alert, alert
from bot.service.boards import current_week
from bot.service.casino import Casino, reads
from bot.service.events import MemberErased
from bot.service.upcoming import FindUpcoming, Upcoming
from bot.service.work import Work
from cogs.lobby import store
from cogs.lobby.store import Posted
from db import boards, guilds, tables
from db.boards import Board, Place
from db.database import MAINTENANCE
from db.guilds import HouseSettings
from db.settings import Setting
from db.tables import StoredTable

# None while there is no lobby. Saving another channel moves it there.
LOBBY_CHANNEL = Setting[int | None]("lobby_channel", int | None, None)
HOUR = 3600


class OpenTable(NamedTuple):
    channel_id: int
    free_seats: int
    member_deals: bool

    @classmethod
    def of(cls, stored: StoredTable) -> Self:
        table = stored.table
        seats = MAX_SEATS + table.member_deals
        return cls(stored.channel_id, max(seats - len(table.seats), 0), table.member_deals)


@dataclass(frozen=True)
class Room:
    """What the lobby shows."""

    tables: Iterable[OpenTable] = ()
    tournament: Upcoming | None = None
    leader: Place | None = None


@runtime_checkable
class ShowsLobbies(Protocol):
    def redraw_lobby_soon(self, guild_id: int) -> None: ...


class LobbyTimer(Job):
    """Takes up a lobby after a restart, and looks at it on the hour, since a new week has no event."""

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, store.servers(connection, guild_id, LOBBY_CHANNEL))

    async def run(self, casino: Casino) -> None:
        casino.adapter(ShowsLobbies).redraw_lobby_soon(self.guild_id)


class NameErased(Event):
    """The lobby may be showing it as the week's leader."""

    guild_id: int


@in_transaction
def tell_of_erasure(work: Work, event: MemberErased) -> None:
    work.publish(NameErased(work.guild_id))


@reads
def find(connection: Connection, guild_id: int) -> tuple[HouseSettings, Posted | None]:
    return guilds.read_settings(connection, guild_id), store.find(connection, guild_id)


async def room(casino: Casino, guild_id: int) -> Room:
    coming = [each for hook in FindUpcoming.all() for each in await hook.call(casino, guild_id)]
    # A weekly one whose sign-up is open is found twice, and only once with its entrants.
    tournament = min(coming, key=lambda each: (each.starts_at, each.entrants is None), default=None)
    week = await current_week(casino, guild_id)

    def job(connection: Connection) -> Room:
        found = (tables.load(connection, id_, casino.chance) for id_ in tables.open_ids(connection, guild_id))
        public = [
            OpenTable.of(stored)
            for stored in found
            if stored and stored.uses_bankrolls and not stored.owner_id
        ]
        top = boards.read_top(connection, guild_id, Board.PROFIT, week, 1)
        return Room(public, tournament, next((place for place in top if place.score > 0), None))

    return await casino.read(job)


async def replace_message(casino: Casino, guild_id: int, old: Posted | None, new: Posted | None) -> bool:
    """False if another process has replaced `old` first."""

    def job(work: Work) -> bool:
        current = store.find(work.connection, guild_id)
        if unchanged := (current and current.message_id) == (old and old.message_id):
            store.save(work.connection, guild_id, new)
        return unchanged

    return await casino.transact(guild_id, job, never_shed=True)


async def turn_off(casino: Casino, guild_id: int, channel_id: int, why: Alert) -> None:
    """Unless an admin has just moved it to another channel."""

    def job(work: Work) -> None:
        if work.guild.settings[LOBBY_CHANNEL] == channel_id:
            guilds.save_settings(work.connection, guild_id, work.guild.settings.changed(lobby_channel=None))
            alert(work, why)

    await casino.transact(guild_id, job, never_shed=True)


async def claim_first_start(casino: Casino) -> bool:
    return await casino.database.write(MAINTENANCE, store.claim_first_start)


async def claim_greeting(casino: Casino, guild_id: int, joined_at: int, *, if_unknown: bool) -> bool:
    """Claimed before it is posted, so that neither a crash nor a second process can greet twice."""

    def job(work: Work) -> bool:
        if if_unknown and guilds.find_guild(work.connection, guild_id):
            return False
        # `work.guild` opens the server's books, with which the claim is deleted.
        return store.claim_greeting(work.connection, work.guild.id, joined_at)

    return await casino.transact(guild_id, job, never_shed=True)
