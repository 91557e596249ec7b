"""What admins do to chips and tables. Each transfer names the admin who ordered it."""

from functools import partial
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, MAX_AMOUNT, Chips, whole
from blackjack.errors import Refused
from blackjack.seat import Player
from blackjack.table.commands import Abort
from bot.runtime.language import lazy, say
from bot.runtime.typed import amount_in_english
from bot.service.casino import reads, writes
from bot.service.errors import Rejected
from bot.service.events import AbortAsked, ChipsMoved, LogLine
from bot.service.house.settings import parse_fixed_amount
from bot.service.work import Caller, Work
from bot.text import chips, number, plain
from db import ledger, members, rivals, statements, tables
from db.ledger import Grant, Transfer
from db.members import Member
from db.rivals import Rival
from db.statements import Entry
from db.tables import StoredTable

MAX_REASON = 100
PAGE_SIZE = 10

_GAVE, _TOOK = lazy("{admin} gave {member} {chips}."), lazy("{admin} took {chips} from {member}.")
_NOT_TO_GIVE = lazy("No chips moved. Name whole chips from 1 to {most}, such as `500` or `1.5k`.")
_NOT_TO_TAKE = lazy("No chips moved. Name whole chips from 1 to {most}, such as `500`, `half` or `all`.")
_ALL_IN_PLAY = lazy("That member has no chips to take. Their {chips} in play can't be taken until settled.")
_LEAVING = lazy(
    "No chips moved. That member asked for their data to be deleted, and the chips would go with it."
)


class Adjustment(NamedTuple):
    moved: Chips
    balance: Chips
    in_play: Chips


class Cursor(NamedTuple):
    """Where a page of a statement ends: an entry, and the balance on its far side."""

    entry_id: int
    balance: Chips


class Statement(NamedTuple):
    member: Member
    # Newest first, each with the balance after it.
    lines: list[tuple[Entry, Chips]]
    newer: Cursor | None
    older: Cursor | None


@writes
def give(work: Work, caller: Caller, player: Player, typed: str, reason: str) -> Adjustment:
    try:
        amount = parse_fixed_amount(typed)
    except Refused:
        amount = 0
    if amount <= 0:
        raise Rejected(_NOT_TO_GIVE(most=number(MAX_AMOUNT)))
    member = work.member(player)
    if member.erase_asked_at is not None:
        raise Rejected(_LEAVING())
    return _adjust(work, caller, member, amount, reason)


@writes
def take(work: Work, caller: Caller, user_id: int, typed: str, reason: str) -> Adjustment:
    """Take free chips, or as many of them as there are. Stakes are never touched."""
    member = require_account(members.find_member(work.connection, work.guild_id, user_id))
    if not member.worth:
        raise Rejected(say("That member has no chips to take."))
    if not member.balance:
        raise Rejected(_ALL_IN_PLAY(chips=chips(member.in_play)))
    try:
        # Rounded up, so that `all` leaves no half chip behind.
        has = whole(member.balance + CHIP - 1)
        amount = parse_amount(amount_in_english(typed), has=has, most=has)
    except Refused:
        amount = 0
    if amount <= 0:
        raise Rejected(_NOT_TO_TAKE(most=number(MAX_AMOUNT)))
    return _adjust(work, caller, member, -min(amount, member.balance), reason)


@reads
def statement(
    connection: Connection, guild_id: int, account_id: int, past: Cursor | None = None, *, newer: bool = False
) -> Statement:
    """A page of a member's ledger: the latest, or the one that is older or `newer` than `past`."""
    member = require_account(statements.find_holder(connection, guild_id, account_id))
    if past and not statements.is_as_posted(connection, past.entry_id):
        # The balance beside it is unknown, now that the line has been folded.
        past, newer = None, False
    found = statements.read_entries(
        connection, account_id, past.entry_id if past else None, PAGE_SIZE + 1, newer=newer
    )
    entries, more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if not entries:
        return Statement(member, [], None, None)
    latest = past.balance if past else member.balance
    if newer:
        entries.reverse()
        latest += sum(entry.amount for entry in entries)
    *balances, earliest = accumulate((-entry.amount for entry in entries), initial=latest)
    return Statement(
        member,
        list(zip(entries, balances, strict=True)),
        newer=Cursor(entries[0].id, latest) if (more if newer else past) else None,
        older=Cursor(entries[-1].id, earliest) if newer or more else None,
    )


@reads
def net_with_members(connection: Connection, guild_id: int, account_id: int) -> tuple[Member, list[Rival]]:
    member = require_account(statements.find_holder(connection, guild_id, account_id))
    return member, rivals.read_rivals(connection, account_id)


@writes
def abort_in_channel(work: Work, caller: Caller, channel_id: int) -> Chips:
    """Abort a channel's table, and give the chips that went back."""
    found = work.open_tables(place=tables.channel_place(channel_id))
    if not found:
        for stored in work.open_tables(channel_id=channel_id):
            if not stored.uses_bankrolls:
                work.publish(AbortAsked(stored.id))
    return _abort(work, caller, found)


@writes
def abort_solo(work: Work, caller: Caller, user_id: int) -> Chips:
    member = members.find_member(work.connection, work.guild_id, user_id)
    return _abort(work, caller, work.open_tables(place=tables.solo_place(member.id)) if member else [])


def require_account(member: Member | None) -> Member:
    if member is None:
        raise Rejected(
            say("That member has no account here. One opens when they first play, or when you `/house give`.")
        )
    return member


def _abort(work: Work, caller: Caller, found: list[StoredTable]) -> Chips:
    if not found:
        raise Rejected(
            say("No table is open there. Name another `channel`, or a `member` for their solo table.")
        )
    stored = found[0]
    work.act_as_admin(caller.player)
    staked = stored.table.stakes().total()
    work.run(stored, Abort(caller.player.name), cause=caller.cause)
    work.publish(LogLine(work.guild_id, partial(_aborted, f"<@{caller.player.id}>", stored)))
    return staked


def _aborted(admin: str, stored: StoredTable) -> str:
    if stored.owner_id:
        return say("{admin} aborted the solo table of {member}.", admin=admin, member=f"<@{stored.owner_id}>")
    return say("{admin} aborted the table in {channel}.", admin=admin, channel=f"<#{stored.channel_id}>")


def _adjust(work: Work, caller: Caller, member: Member, amount: Chips, reason: str) -> Adjustment:
    # PostgreSQL's text cannot hold a NUL.
    note = " ".join(reason.replace("\0", " ").split())
    if not 0 < len(note) <= MAX_REASON:
        raise Rejected(say("Give a reason of 1 to {most} characters. No chips moved.", most=MAX_REASON))
    admin_id = work.act_as_admin(caller.player)
    transfer = Transfer(
        work.guild.house_id, member.id, amount, Grant.ADMIN, f"{caller.cause}:admin", admin_id, note
    )
    ledger.post(work.connection, work.guild_id, work.now, [transfer])
    work.publish(ChipsMoved(member.user_id))
    work.publish(LogLine(work.guild_id, partial(_adjusted, caller.player.id, member.user_id, amount, note)))
    return Adjustment(abs(amount), member.balance + amount, member.in_play)


def _adjusted(admin_id: int, user_id: int, amount: Chips, reason: str) -> str:
    did = _GAVE if amount > 0 else _TOOK
    line = did(admin=f"<@{admin_id}>", member=f"<@{user_id}>", chips=chips(abs(amount)))
    return f"{line}\n-# " + say("Reason: {reason}", reason=plain(reason))
