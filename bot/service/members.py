"""What members ask away from the table: their bankroll and the daily chips."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from blackjack.chips import Chips
from bot.runtime.hooks import Hook
from bot.runtime.language import say
from bot.service.casino import Casino, reads, writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller, Work
from bot.text import countdown
from db import guilds, members
from db.guilds import HouseSettings
from db.ledger import Grant
from db.members import Member


@dataclass(frozen=True)
class Daily:
    amount: Chips
    balance: Chips
    next_at: int
    # Why it is more than the server's daily, if it is.
    note: str


class LargerDaily(Hook[[HouseSettings, Caller], Iterable[tuple[Chips, str]]]):
    """Dailies that a member has a right to, each with a sentence that says why. The largest is paid."""


settings = reads(guilds.read_settings)
# Looking someone up stores nothing about them.
find_account = reads(members.find_member)


@reads
def starting_chips(connection: Connection, guild_id: int, user_id: int) -> Chips:
    return members.starting_chips(connection, guild_id, user_id, guilds.read_settings(connection, guild_id))


async def own_account(casino: Casino, caller: Caller) -> Member:
    """It is written only to open it, or to take up a new name."""
    found = await find_account(casino, caller.guild_id, caller.player.id)
    if found and found.name == caller.player.name:
        return found
    return await casino.transact(caller.guild_id, lambda work: work.member(caller.player))


@writes
def daily(work: Work, caller: Caller) -> Daily:
    member, (amount, note) = work.member(caller.player), _daily_for(work.guild.settings, caller)
    check_may_play(member, work.now)
    if not amount:
        raise Rejected(say("This server has turned the daily chips off."))
    if next_at := work.next_daily(member):
        raise Rejected(say("You've had today's chips. The next come {when}.", when=countdown(next_at)))
    members.update_member(work.connection, member, daily_on=work.today)
    members.hand_out(work.connection, work.guild, member, amount, Grant.DAILY, caller.cause, work.now)
    work.publish(ChipsMoved(member.user_id))
    return Daily(amount, member.worth + amount, work.guild.settings.day_start(work.today + 1), note)


def _daily_for(house: HouseSettings, caller: Caller) -> tuple[Chips, str]:
    larger = (daily for hook in LargerDaily.all() for daily in hook.call(house, caller))
    return max([(house.daily_chips, ""), *larger], key=lambda daily: daily[0])


@writes
def set_reminders(work: Work, caller: Caller, *, on: bool) -> None:
    members.update_member(work.connection, work.member(caller.player), reminders_off=None if on else True)


@reads
def who_wants_reminders(connection: Connection, guild_id: int, user_ids: set[int]) -> set[int]:
    found = members.find_members(connection, guild_id, user_ids)
    return {user_id for user_id, member in found.items() if not member.reminders_off}
