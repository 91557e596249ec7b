"""What members ask of tables."""

from collections.abc import Callable
from typing import TypeVar

from blackjack.cards import Card
from blackjack.table.commands import Bet, CashOut, Command, DealerStep, Join, WindDown
from blackjack.table.viewing import dealers_cards
from blackjack.terms import Terms
from bot.service.casino import Casino
from bot.service.errors import ChannelNotAllowed, NoMemberDealers, NoTable, OtherTable, PresetNotAllowed
from bot.service.work import Caller, Change, Work
from db import tables
from db.database import StorageError
from db.guilds import HouseSettings
from db.tables import StoredTable

T = TypeVar("T")


async def start(
    casino: Casino,
    caller: Caller,
    *,
    bet: str | None = None,
    preset: str | None = None,
    member_deals: bool | None = None,
    private: bool = False,
) -> Change:
    """Open or join the channel's table, or the caller's private one. None accepts whatever is there."""

    def job(work: Work) -> Change:
        player = caller.player
        place = (
            tables.solo_place(work.member(player).id) if private else tables.channel_place(caller.channel_id)
        )
        stored = next(iter(work.open_tables(place=place)), None)
        if stored is None:
            settings = work.guild.settings
            if member_deals and not settings.member_dealers:
                raise NoMemberDealers
            stored = work.new_table(
                allowed_terms(settings, caller, preset),
                caller.channel_id,
                place,
                member_deals=bool(member_deals),
                owner_id=player.id if private else None,
            )
        # A private table is shown wherever it was last asked for.
        stored.channel_id = caller.channel_id
        table = stored.table
        if preset not in (None, table.terms.preset) or member_deals not in (None, table.member_deals):
            raise OtherTable(table.terms.preset, table.member_deals, private)
        if private and table.live_round:
            # The command only brings a dismissed hand back, even to a member who has begun a break.
            return _answer(work, stored, caller)
        orders: list[Command] = [Join(player, will_deal=table.member_deals and not table.seats)]
        if bet is not None:
            orders.append(Bet(player, bet))
        return _answer(work, stored, caller, *orders)

    return await casino.transact(caller.guild_id, job)


def allowed_terms(settings: HouseSettings, caller: Caller, preset: str | None) -> Terms:
    """The terms of a new game here, if the server allows one."""
    if settings.channels and not {caller.channel_id, caller.parent_id} & set(settings.channels):
        raise ChannelNotAllowed(settings.channels)
    if preset is not None and preset not in settings.allowed_presets:
        raise PresetNotAllowed(settings.allowed_presets)
    return settings.terms(preset)


async def play(casino: Casino, caller: Caller, table_id: int, order: Command) -> Change:
    return await _at_table(
        casino, caller, table_id, lambda work, stored: _answer(work, stored, caller, order)
    )


async def dealer_step(
    casino: Casino, caller: Caller, table_id: int, moment: int
) -> tuple[Change, tuple[Card, Card] | None]:
    """Deal, reveal or draw. After a deal, the dealer's own cards come too."""

    def job(work: Work, stored: StoredTable) -> tuple[Change, tuple[Card, Card] | None]:
        change = _answer(work, stored, caller, DealerStep(caller.player, moment))
        face_down = (round_ := stored.table.live_round) and not round_.revealed
        return change, dealers_cards(stored.table, caller.player.id) if face_down else None

    return await _at_table(casino, caller, table_id, job)


async def _at_table(
    casino: Casino, caller: Caller, table_id: int, job: Callable[[Work, StoredTable], T]
) -> T:
    try:
        return await casino.transact(caller.guild_id, lambda work: job(work, work.table(table_id)))
    except StorageError:
        casino.resume_later(caller.guild_id, table_id)
        raise


async def cash_out(casino: Casino, caller: Caller) -> Change:
    """Leave this channel's table or, failing that, one's private table here."""

    def job(work: Work) -> Change:
        stored = table_here(work, caller)
        if stored is None:
            raise NoTable
        return work.run(stored, CashOut(caller.player), cause=caller.cause)

    return await casino.transact(caller.guild_id, job)


async def peek(casino: Casino, caller: Caller, table_id: int) -> tuple[Card, Card]:
    return await casino.transact(
        caller.guild_id, lambda work: dealers_cards(work.table(table_id).table, caller.player.id)
    )


async def terms_here(casino: Casino, caller: Caller) -> tuple[Terms, bool]:
    """The terms of the table here or else of the server, and whether members deal there."""

    def job(work: Work) -> tuple[Terms, bool]:
        if stored := table_here(work, caller):
            return stored.table.terms, stored.table.member_deals
        return work.guild.settings.terms(), False

    return await casino.transact(caller.guild_id, job)


def table_here(work: Work, caller: Caller) -> StoredTable | None:
    """The table in this channel that a command means: one where the caller sits, or else a public one."""
    seated = [
        stored
        for stored in work.open_tables(seating=caller.player.id)
        if stored.channel_id == caller.channel_id
    ]
    # The channel's own table comes before a tournament's, and both before a private one.
    return min(
        seated or work.open_tables(channel_id=caller.channel_id),
        key=lambda stored: (stored.owner_id is not None, stored.tournament_id is not None),
        default=None,
    )


async def wind_down(casino: Casino, guild_id: int, channel_id: int | None = None) -> None:
    """The bot has lost a channel, or the whole server."""
    lost = await casino.read(lambda connection: tables.open_ids(connection, guild_id, channel_id=channel_id))
    for table_id in lost:
        await casino.tend(guild_id, table_id, WindDown())


async def note_message(casino: Casino, guild_id: int, table_id: int, message_id: int) -> None:
    def job(work: Work) -> None:
        work.table(table_id).message_id = message_id
        tables.set_message(work.connection, table_id, message_id)

    await casino.transact(guild_id, job, patient=True)


async def stored_message(casino: Casino, table_id: int) -> int | None:
    return await casino.read(lambda connection: tables.find_message(connection, table_id))


async def forget(casino: Casino, guild_id: int, table_id: int) -> None:
    """Drop a closed table, once its last drawing has been shown or cannot be."""
    await casino.transact(guild_id, lambda work: tables.forget(work.connection, table_id), patient=True)


def _answer(work: Work, stored: StoredTable, caller: Caller, *orders: Command) -> Change:
    work.answered = stored.id
    return work.run(stored, *orders, cause=caller.cause)
