"""How a member stands."""

from dataclasses import dataclass

from sqlalchemy import Connection

from blackjack.seat import Player
from bot.runtime.language import say
from bot.service.casino import Casino, reads
from bot.service.errors import Rejected
from bot.service.members import find_account, own_account
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller
from db import guilds, history
from db.guilds import HouseSettings
from db.members import Member
from db.tallies import Tally


@dataclass(frozen=True)
class Profile:
    guild_id: int
    member: Member
    settings: HouseSettings
    # None before their first round.
    totals: Tally | None


async def own_profile(casino: Casino, caller: Caller) -> Profile:
    member = await own_account(casino, caller)
    check_may_play(member, casino.clock.now())
    return await read_profile(casino, caller.guild_id, member)


async def player_named(casino: Casino, caller: Caller, user_id: int) -> Player:
    """Whose profile a button turns."""
    if user_id == caller.player.id:
        return caller.player
    if member := await find_account(casino, caller.guild_id, user_id):
        return Player(user_id, member.name)
    raise Rejected(say("That member has no profile here."))


@reads
def read_profile(connection: Connection, guild_id: int, member: Member) -> Profile:
    settings = guilds.read_settings(connection, guild_id)
    return Profile(guild_id, member, settings, history.read_totals(connection, member.id))
