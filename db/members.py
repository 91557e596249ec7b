"""Members' accounts."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select, update

from blackjack.chips import Chips
from blackjack.seat import Player
from db import ledger, tombstones
from db.guilds import Guild, HouseSettings, open_account
from db.ledger import Grant, Transfer
from db.prepared import Prepared
from db.schema import accounts
from db.tombstones import Tombstone

DAY = 86_400


class Member(NamedTuple):
    id: int
    user_id: int
    name: str
    balance: Chips
    worth: Chips
    daily_on: int | None
    challenge_on: int | None
    break_until: int | None
    erase_asked_at: int | None
    left_at: int | None = None
    reminders_off: bool | None = None
    handouts: Chips | None = None
    top_up_on: int | None = None
    top_ups: int | None = None
    gifts_on: int | None = None
    gifts_given: Chips | None = None
    gifts_received: Chips | None = None
    looks: str | None = None
    mission_on: int | None = None

    @property
    def in_play(self) -> Chips:
        return self.worth - self.balance


@lru_cache(maxsize=32)
def _find(count: int) -> Prepared:
    """An expanding IN would be compiled again at every click."""
    users = [bindparam(f"user{number}", type_=accounts.c.user_id.type) for number in range(count)]
    query = select(*(accounts.c[name] for name in Member._fields))
    return Prepared(query.where(accounts.c.guild_id == bindparam("guild"), accounts.c.user_id.in_(users)))


def find_members(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Member]:
    """Those of the users who have an account, by user id."""
    if not user_ids:
        return {}
    users = {f"user{number}": user_id for number, user_id in enumerate(user_ids)}
    rows = _find(len(users)).rows(connection, {"guild": guild_id, **users})
    return {member.user_id: member for member in map(Member._make, rows)}


def find_member(connection: Connection, guild_id: int, user_id: int) -> Member | None:
    return find_members(connection, guild_id, [user_id]).get(user_id)


def next_members(
    connection: Connection, guild_id: int, after: int, most: int
) -> tuple[ColumnElement[bool], int | None]:
    """What picks some members by account, as they lie on disk, and the last. None if there are no more."""
    # A deleted member's account has no user.
    members = (accounts.c.guild_id == guild_id) & (accounts.c.id > after) & accounts.c.user_id.is_not(None)
    last: int | None = connection.scalar(
        select(accounts.c.id).where(members).order_by(accounts.c.id).offset(most - 1).limit(1)
    )
    return members & (accounts.c.id <= last) if last else members, last


def starting_chips(connection: Connection, guild_id: int, user_id: int, settings: HouseSettings) -> Chips:
    """What a new account would get: nothing, for someone who deleted one this season."""
    return 0 if tombstones.is_from_this_season(connection, guild_id, user_id) else settings.starting_chips


def open_member(connection: Connection, guild: Guild, player: Player, now: float) -> Member:
    """A new account."""
    chips = starting_chips(connection, guild.id, player.id, guild.settings)
    tombstone = tombstones.take(connection, guild.id, player.id)
    known = {**(tombstone or Tombstone(None, None, None))._asdict(), "handouts": chips}
    account_id = open_account(
        connection, guild.id, "member", user_id=player.id, name=player.name, worth=0, **known
    )
    start = Transfer(guild.house_id, account_id, chips, Grant.START, f"start:{account_id}")
    ledger.post(connection, guild.id, now, [start])
    return Member(account_id, player.id, player.name, chips, chips, erase_asked_at=None, **known)


def hand_out(
    connection: Connection, guild: Guild, member: Member, amount: Chips, why: Grant, cause: int, now: float
) -> None:
    """Free chips, which cannot be given away. Earlier ones that have been lost no longer count."""
    ledger.post(
        connection, guild.id, now, [Transfer(guild.house_id, member.id, amount, why, f"{cause}:{why}")]
    )
    update_member(connection, member, handouts=min(member.handouts or 0, member.worth) + amount)


def update_member(connection: Connection, member: Member, **values: object) -> None:
    """Set a member's name or dates. Chips go through the ledger."""
    connection.execute(update(accounts).where(accounts.c.id == member.id).values(**values))
