"""Members' accounts."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from blackjack.chips import Chips
from blackjack.seat import Player
from db import ledger, member_rows, tombstones
from db.guilds import Guild, HouseSettings, open_account
from db.ledger import Grant, Transfer
from db.schema import accounts


class Member(NamedTuple):
    id: int
    user_id: int
    name: str
    balance: Chips
    worth: Chips
    daily_on: int | None
    break_until: int | None
    erase_asked_at: int | None = None
    left_at: int | None = None
    reminders_off: bool | None = None
    handouts: Chips | None = None

    @property
    def in_play(self) -> Chips:
        return self.worth - self.balance


_FIND = select(*accounts.c[Member._fields]).where(
    accounts.c.guild_id == bindparam("guild"), accounts.c.user_id.in_(bindparam("users"))
)


def find_members(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Member]:
    """Those of the users who have an account, by user id."""
    if not user_ids:
        return {}
    rows = connection.execute(_FIND, {"guild": guild_id, "users": list(user_ids)})
    return {member.user_id: member for member in map(Member._make, rows)}


def find_member(connection: Connection, guild_id: int, user_id: int) -> Member | None:
    return find_members(connection, guild_id, [user_id]).get(user_id)


def starting_chips(connection: Connection, guild_id: int, user_id: int, settings: HouseSettings) -> Chips:
    """What a new account would get: nothing, for someone who deleted one this season."""
    return 0 if tombstones.is_from_this_season(connection, guild_id, user_id) else settings.starting_chips


def open_member(connection: Connection, guild: Guild, player: Player, now: float) -> Member:
    """A new account."""
    chips = starting_chips(connection, guild.id, player.id, guild.settings)
    daily_on, break_until, kept = tombstones.take(connection, guild.id, player.id)
    known: dict[str, Any] = {"daily_on": daily_on, "break_until": break_until, "handouts": chips}
    account_id = open_account(
        connection, guild.id, "member", user_id=player.id, name=player.name, worth=0, **known
    )
    member_rows.restore(connection, guild.id, account_id, player.id, kept or {})
    start = Transfer(guild.house_id, account_id, chips, Grant.START, f"start:{account_id}")
    ledger.post(connection, guild.id, now, [start])
    return Member(account_id, player.id, player.name, balance=chips, worth=chips, **known)


def hand_out(
    connection: Connection,
    guild: Guild,
    member: Member,
    amount: Chips,
    why: str,
    cause: int | str,
    now: float,
) -> None:
    """Free chips, which cannot be given away. Earlier ones that have been lost no longer count."""
    gift = Transfer(guild.house_id, member.id, amount, why, f"{cause}:{why}")
    ledger.post(connection, guild.id, now, [gift])
    update_member(connection, member, handouts=min(member.handouts or 0, member.worth) + amount)


def update_member(connection: Connection, member: Member, **values: object) -> None:
    """Set a member's name or dates. Chips go through the ledger."""
    connection.execute(update(accounts).where(accounts.c.id == member.id).values(**values))
