"""What members ask of tables."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection

from blackjack.cards import Card
from blackjack.chips import Chips
from blackjack.errors import Broke, Refused, Why
from blackjack.seat import Player, Seat
from blackjack.table.commands import Bet, CashOut, Command, DealerStep, GiveTell, Join, OfferToDeal, PassDeal
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from blackjack.table.viewing import dealers_cards, public_view
from blackjack.tell import Tell
from blackjack.terms import Terms
from blackjack.view import Stage
from bot.runtime import logs
from bot.runtime.backlog import Busy
from bot.runtime.jobs import RETRY_SECONDS
from bot.runtime.language import say
from bot.runtime.typed import amount_in_english
from bot.service.casino import Casino, reads, writes
from bot.service.errors import NeedsServer, NoMemberDealers, Rejected
from bot.service.events import ChannelLost
from bot.service.offers import with_offers
from bot.service.tables.bankrolls import check_may_play, check_not_too_new
from bot.service.tables.timer import TableTimer
from bot.service.work import Caller, Change, Work
from bot.text import listed, preset_name
from db import guilds, members, table_threads, tables
from db.errors import StorageError
from db.guilds import HouseSettings
from db.members import Member
from db.personal import is_personal
from db.tables import StoredTable

T = TypeVar("T")


class Asked(NamedTuple):
    """What a member asks of a table. None is no preference."""

    bet: str | None = None
    preset: str | None = None
    member_deals: bool | None = None


@dataclass
class NoRoom(Rejected):
    """The table here is full, or is not of the kind that was asked for."""

    asked: Asked
    # The channel under which another table's thread would hang.
    home: int
    # The table, unless it is full.
    joinable: int | None


class HandBroughtBack(Change):
    """A private table was asked for in mid-round. It is only shown again."""


@dataclass(frozen=True, slots=True)
class BetHeld(Change):
    """The table needs a message first. The bet has been checked, and is for the caller to `play` then."""

    bet: Bet


@dataclass(frozen=True, slots=True)
class HoleCard:
    """For the member who deals, and nobody else."""

    up: Card
    card: Card
    round: int
    may_tell: bool

    @classmethod
    def of(cls, table: Table, player: int) -> "HoleCard":
        may_tell = table.lineup.tell is None and table.stage in (Stage.INSURANCE, Stage.PLAYING)
        return cls(*dealers_cards(table, player), table.rounds_dealt, may_tell)


@dataclass(frozen=True, slots=True)
class OwnPlace:
    """A table as it concerns one member."""

    member: Member | None
    seat: Seat | None
    settings: HouseSettings
    terms: Terms
    private: bool
    deals: bool
    needs_dealers: bool
    side_bet_number: int
    tonight: Chips


async def start(
    casino: Casino,
    caller: Caller,
    *,
    bet: str | None = None,
    preset: str | None = None,
    member_deals: bool | None = None,
    private: bool = False,
    hold_bet: bool = False,
) -> Change:
    """Open or join the channel's table, or the caller's private one. None accepts whatever is there."""
    if is_personal(caller.guild_id):
        if member_deals:
            raise NeedsServer
        private = True

    def job(work: Work) -> Change:
        place = (
            tables.solo_place(work.member(caller.player).id)
            if private
            else tables.channel_place(caller.channel_id)
        )
        return open_or_join(work, caller, place, Asked(bet, preset, member_deals), private, hold_bet)

    return await casino.transact(caller.guild_id, job)


def open_or_join(
    work: Work, caller: Caller, place: str, asked: Asked, private: bool = False, hold_bet: bool = True
) -> Change:
    player, (bet, preset, member_deals) = caller.player, asked
    stored = next(iter(work.open_tables(place=place)), None)
    if stored is None:
        settings = work.guild.settings
        if member_deals and not settings.member_dealers:
            raise NoMemberDealers
        stored = new_table(
            work,
            allowed_terms(settings, caller, preset),
            caller.channel_id,
            place,
            member_deals=bool(member_deals),
            owner_id=player.id if private else None,
        )
    if stored.channel_id != caller.channel_id:
        # A private table is shown wherever it was last asked for.
        check_channel(work.guild.settings, caller)
        stored.channel_id, stored.table.channel_barred = caller.channel_id, False
    stored.parent_channel = caller.parent_id
    table = stored.table
    may_offer = table.bot_stands_in and work.guild.settings.member_dealers
    other_dealer = member_deals not in (None, table.member_deals) and not may_offer
    other_kind = preset not in (None, table.terms.preset) or other_dealer
    if private and other_kind:
        raise Rejected(
            say(
                "Your solo table plays {preset} rules, so nothing was bet. `/cashout` first to change them.",
                preset=preset_name(table.terms.preset),
            )
        )
    if other_kind or (table.full and not table.find_seat(player.id)):
        raise no_room(work, caller, stored, asked)
    if private and table.live_round:
        # The command only brings a dismissed hand back, even to a member who has begun a break.
        shown = _answer(work, stored, caller)
        return HandBroughtBack(shown.table, shown.step)
    orders: list[Command] = [Join(player)]
    if bet is not None and hold_bet and stored.message_id is None and not table.live_round:
        # A table accepts each interaction id once, so the real id is saved for the bet.
        seated = _answer(work, stored, replace(caller, cause=-caller.cause), *orders)
        held = Bet(player, amount_in_english(bet), for_round=seated.table.view.next_round)
        # So that a bet which is refused opens no table.
        _try_on_copy(work, caller, stored.id, held)
        return BetHeld(seated.table, seated.step, held)
    if bet is not None:
        orders.append(Bet(player, amount_in_english(bet)))
    return _answer(work, stored, caller, *orders)


def no_room(work: Work, caller: Caller, taken: StoredTable, asked: Asked) -> NoRoom:
    """Raising it undoes the trial, which refuses now whatever another table would refuse."""
    open_or_join(work, caller, "trial", asked)
    table, preset = taken.table, taken.table.terms.preset
    if table.full:
        text = say("This channel's table is full, so nothing was bet.")
    elif table.member_deals:
        text = say(
            "This channel's table plays {preset} rules with a member as dealer, so nothing was bet.",
            preset=preset_name(preset),
        )
    else:
        text = say(
            "This channel's table plays {preset} rules with the bot as dealer, so nothing was bet.",
            preset=preset_name(preset),
        )
    home = table_threads.home_of(work.connection, work.guild_id, caller.channel_id)
    return NoRoom(text, asked, home, None if table.full else taken.id)


def _try_on_copy(work: Work, caller: Caller, table_id: int, order: Command) -> None:
    """Raise whatever it would, and store nothing."""
    copy = _load(work.connection, caller, table_id)
    copy.table.chance = work.chance
    try:
        order.run(copy.table, Step(work.now, work.chips_at(copy, order).purse))
    except Broke as broke:
        raise with_offers(work, copy, caller.player, broke) from None


def new_table(
    work: Work,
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
    shoes = tables.take_next_shoes(work.connection, work.guild_id, place)
    stored = StoredTable(
        id=work.new_id(),
        guild_id=work.guild_id,
        channel_id=channel_id,
        place=place,
        owner_id=owner_id,
        tournament_id=tournament_id,
        house_id=work.guild.house_id,
        escrow_id=guilds.open_account(work.connection, work.guild_id, "escrow"),
        message_id=None,
        version=0,
        table=Table.open(
            terms, work.chance, work.now, member_deals=member_deals, shoes=shoes, players=players
        ),
    )
    work.tables[stored.id] = stored
    logs.note(table=stored.id)
    return stored


def allowed_terms(settings: HouseSettings, caller: Caller, preset: str | None) -> Terms:
    """The terms of a new game here, if the server allows one."""
    check_channel(settings, caller)
    if preset is not None and preset not in settings.allowed_presets:
        presets = listed(map(preset_name, settings.allowed_presets), "or")
        raise Rejected(say("This server doesn't offer those rules. Choose {presets}.", presets=presets))
    return settings.terms(preset)


def may_have_tables(settings: HouseSettings, channel_id: int, parent_id: int | None) -> bool:
    return not settings.channels or channel_id in settings.channels or parent_id in settings.channels


def check_channel(settings: HouseSettings, caller: Caller) -> None:
    if not may_have_tables(settings, caller.channel_id, caller.parent_id):
        raise Rejected(
            say(
                "Tables can't open here. Play in {channels}, or ask an admin to change `/house settings`.",
                channels=listed((f"<#{id_}>" for id_ in settings.channels[:5]), "or"),
            )
        )


async def play(casino: Casino, caller: Caller, table_id: int, order: Command) -> Change:
    return await _at_table(
        casino, caller, table_id, lambda work, stored: _answer(work, stored, caller, order)
    )


async def dealer_step(
    casino: Casino, caller: Caller, table_id: int, moment: int
) -> tuple[Change, HoleCard | None]:
    """Deal or reveal. After a deal, the dealer's own cards come too."""

    def job(work: Work, stored: StoredTable) -> tuple[Change, HoleCard | None]:
        change = _answer(work, stored, caller, DealerStep(caller.player, moment))
        face_down = (round_ := stored.table.live_round) and not round_.revealed
        return change, HoleCard.of(stored.table, caller.player.id) if face_down else None

    return await _at_table(casino, caller, table_id, job)


async def give_tell(
    casino: Casino, caller: Caller, table_id: int, tell: Tell, for_round: int
) -> tuple[Change, HoleCard]:
    def job(work: Work, stored: StoredTable) -> tuple[Change, HoleCard]:
        change = _answer(work, stored, caller, GiveTell(caller.player, tell, for_round))
        return change, HoleCard.of(stored.table, caller.player.id)

    return await _at_table(casino, caller, table_id, job)


async def _at_table(
    casino: Casino, caller: Caller, table_id: int, job: Callable[[Work, StoredTable], T]
) -> T:
    try:
        return await casino.transact(caller.guild_id, lambda work: job(work, work.table(table_id)))
    except (Busy, StorageError):
        # The move was not taken, so the hand must not time out for want of it.
        casino.jobs.after(RETRY_SECONDS, TableTimer(caller.guild_id, table_id), resume=True)
        raise


@writes
def cash_out(work: Work, caller: Caller) -> Change:
    """Leave this channel's table or, failing that, one's private table here."""
    table_id = tables.open_here(work.connection, work.guild_id, caller.channel_id, caller.player.id)
    if table_id is None:
        raise Rejected(say("You aren't at a table here. Open one with `/blackjack start`."))
    return work.run(work.table(table_id), CashOut(caller.player), cause=caller.cause)


@reads
def peek(connection: Connection, caller: Caller, table_id: int) -> HoleCard:
    return HoleCard.of(_load(connection, caller, table_id).table, caller.player.id)


@reads
def terms_of(connection: Connection, caller: Caller, table_id: int) -> tuple[Terms, bool]:
    table = _load(connection, caller, table_id).table
    return table.terms, table.member_deals


@reads
def own_place(connection: Connection, caller: Caller, table_id: int) -> OwnPlace:
    stored, player = _load(connection, caller, table_id), caller.player.id
    table = stored.table
    users = {player, *(each.player.id for each in table.seats)}
    found = members.find_members(connection, caller.guild_id, users)
    view = public_view(table, Purse({user_id: member.balance for user_id, member in found.items()}))
    seat = table.find_seat(player)
    return OwnPlace(
        member=found.get(player),
        seat=seat,
        settings=guilds.read_settings(connection, caller.guild_id),
        terms=table.terms,
        private=stored.owner_id is not None,
        deals=table.deals(player),
        needs_dealers=view.for_members,
        side_bet_number=view.side_bet_number,
        tonight=table.tonight(seat) if seat else 0,
    )


@writes
def check_may_offer(work: Work, caller: Caller) -> None:
    """To deal."""
    if not work.guild.settings.member_dealers:
        raise NoMemberDealers
    check_may_play(work.member(caller.player), work.now)
    check_not_too_new(work, caller)


@writes
def check_may_pass(work: Work, caller: Caller, table_id: int) -> None:
    """So that nobody is asked to confirm what will be refused."""
    _try_on_copy(work, caller, table_id, PassDeal(caller.player))


def _load(connection: Connection, caller: Caller, table_id: int) -> StoredTable:
    stored = tables.load(connection, table_id)
    if stored is None or stored.guild_id != caller.guild_id or stored.table.closed:
        raise Refused(Why.TABLE_CLOSED)
    if stored.owner_id not in (None, caller.player.id):
        raise Refused(Why.NOT_SEATED)
    return stored


@reads
def terms_here(connection: Connection, caller: Caller) -> tuple[Terms, bool]:
    """The terms of the table here or else of the server, and whether members deal there."""
    table_id = tables.open_here(connection, caller.guild_id, caller.channel_id, caller.player.id)
    if table_id and (stored := tables.load(connection, table_id)):
        return stored.table.terms, stored.table.member_deals
    return guilds.read_settings(connection, caller.guild_id).terms(), False


async def lose_channel(casino: Casino, guild_id: int, channel_id: int | None) -> None:
    await casino.transact_until_done(guild_id, lambda work: work.publish(ChannelLost(channel_id, guild_id)))


def note_message(work: Work, table_id: int, message_id: int) -> None:
    work.table(table_id).message_id = message_id
    tables.set_message(work.connection, table_id, message_id)


def _answer(work: Work, stored: StoredTable, caller: Caller, *orders: Command) -> Change:
    if stored.uses_bankrolls and any(_plays_against_members(stored.table, order) for order in orders):
        check_not_too_new(work, caller)
    work.answered = stored.id
    try:
        return work.run(stored, *orders, cause=caller.cause)
    except Broke as broke:
        raise with_offers(work, stored, caller.player, broke) from None


def _plays_against_members(table: Table, order: Command) -> bool:
    return isinstance(order, Join | Bet if table.member_deals else OfferToDeal)
