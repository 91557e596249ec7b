"""Starting a new season."""

from collections.abc import Iterable
from functools import partial

from blackjack.chips import Chips
from blackjack.table.commands import PlayOut
from bot.runtime.hooks import Hook
from bot.runtime.language import lazy, say
from bot.service import boards, grading
from bot.service.casino import Casino, reads, writes
from bot.service.errors import Rejected
from bot.service.events import LogLine, SeasonEnded, SeasonEnding
from bot.service.house.settings import ChangedMeanwhile
from bot.service.work import Caller, Work
from db import seasons
from db.boards import Board
from db.seasons import PastSeason

current = reads(seasons.current)
past = reads(seasons.read_past)


class Playing(Hook[[Work], Iterable[int]]):
    """The users in a feature's games that are under way, which the season's end will settle."""


async def settle_boards(casino: Casino, guild_id: int) -> None:
    """Call this before `end`, so that the last rounds count for skill, and nobody who has left wins."""
    await grading.grade_all(casino, guild_id)
    # Settling their games can lift any of them onto a podium, or drop them and lift whoever is next.
    playing = await casino.transact(guild_id, _playing, never_shed=True)
    await boards.check_members(casino, guild_id, playing)
    await boards.check_top(casino, guild_id, list(Board), seasons.PODIUM + len(playing))


def _playing(work: Work) -> list[int]:
    seated = {seat.player.id for stored in work.open_tables() for seat in stored.table.seats}
    return sorted(seated.union(*(feature.call(work) for feature in Playing.all())))


@writes
def end(
    work: Work,
    caller: Caller,
    number: int,
    starting_chips: Chips | None = None,
    *,
    keep_bankrolls: bool = False,
) -> PastSeason:
    """A confirmation names its season, so that it ends only one."""
    if number != seasons.current(work.connection, work.guild_id):
        raise Rejected(say("That season has already ended, so this did nothing."))
    if starting_chips not in (None, work.guild.settings.starting_chips):
        raise ChangedMeanwhile
    return turn_over(work, caller, keep_bankrolls=keep_bankrolls)


def turn_over(work: Work, caller: Caller | None, *, keep_bankrolls: bool = False) -> PastSeason:
    """With no caller, it is the schedule's doing."""
    number = seasons.current(work.connection, work.guild_id)
    # A refund would undo a bad hand. These payouts are not the admin's doing, so they come first.
    for stored in () if keep_bankrolls else work.open_tables():
        if stored.table.live_round:
            work.run(stored, PlayOut())
    account_id = work.act_as_admin(caller.player) if caller else None
    if not keep_bankrolls:
        work.publish(SeasonEnding())
    seasons.end(work.connection, work.guild, number, work.now, account_id, caller.cause if caller else 0)
    if not keep_bankrolls:
        seasons.reset_bankrolls(work.connection, work.guild, number, work.now, account_id)
    ended = seasons.read_past(work.connection, work.guild_id, number)
    assert ended is not None
    if caller:
        line = partial(lazy("{admin} ended season {number}."), admin=f"<@{caller.player.id}>", number=number)
        work.publish(LogLine(work.guild_id, line))
    work.publish(SeasonEnded(work.guild_id, ended, caller.player.id if caller else None, keep_bankrolls))
    return ended
