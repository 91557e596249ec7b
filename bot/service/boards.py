"""The leaderboards, kept to those who are still in the server."""

from collections.abc import Iterable

from sqlalchemy import Connection

from bot.runtime.events import in_transaction
from bot.service.casino import Casino
from bot.service.events import RoundSettled
from bot.service.platform import MOST_LOOKED_UP
from bot.service.work import Caller, Work
from db import boards, members, tallies
from db.boards import PAGE_SIZE, Board, Page, Place

# One look-up is half for a board's members and half for its best leavers, with a place for whoever asks.
_HALF = (MOST_LOOKED_UP - 1) // 2
_MOST_LOOK_UPS = 5


async def page(casino: Casino, caller: Caller, board: Board, *, this_week: bool, number: int) -> Page:
    period = tallies.week_of(casino.clock.now()) if this_week else tallies.SEASON
    await check_who_is_here(casino, caller.guild_id, board, period, number, also=[caller.player.id])

    def job(connection: Connection) -> Page:
        member = members.find_member(connection, caller.guild_id, caller.player.id)
        return boards.read_page(
            connection, caller.guild_id, board, period, number, member.id if member else None
        )

    return await casino.read(job)


async def leaders(casino: Casino, guild_id: int, board: Board) -> list[Place]:
    """All who share first place this season."""
    await check_who_is_here(casino, guild_id, board)
    return await casino.read(lambda link: boards.read_top(link, guild_id, board, tallies.SEASON, 1))


async def check_who_is_here(
    casino: Casino,
    guild_id: int,
    board: Board,
    period: str = tallies.SEASON,
    page: int = 0,
    also: Iterable[int] = (),
) -> None:
    """Note who has left around a page, and who is back. If Discord does not say, the notes stand."""
    # Those just above the page decide where it starts.
    first = max(page - 1, 0) * PAGE_SIZE

    def noted_as_gone(connection: Connection) -> dict[int, bool]:
        listed = boards.read_users(connection, guild_id, board, period, range(first, first + _HALF))
        leavers = boards.read_users(connection, guild_id, board, period, range(_HALF), leavers=True)
        asked = members.find_members(connection, guild_id, list(also)).values()
        notes = dict.fromkeys(listed, False) | dict.fromkeys(leavers, True)
        return notes | {member.user_id: True for member in asked if member.left_at is not None}

    for _ in range(_MOST_LOOK_UPS):
        notes = await casino.read(noted_as_gone)
        here = await casino.platform.who_is_here(guild_id, notes) if notes else None
        if here is None:
            return
        left = [user for user, gone in notes.items() if not gone and user not in here]
        back = [user for user, gone in notes.items() if gone and user in here]
        if left or back:
            await _note(casino, guild_id, left, back)
        if len(left) <= _HALF - 2 * PAGE_SIZE:
            # Enough of those who were looked up remain to fill the page.
            return


@in_transaction
def welcome_back(work: Work, event: RoundSettled) -> None:
    back = [user for user, member in event.members.items() if member.left_at is not None]
    boards.note_leaving(work.connection, work.guild_id, back, None)


async def _note(casino: Casino, guild_id: int, left: list[int], back: list[int]) -> None:
    def job(work: Work) -> None:
        boards.note_leaving(work.connection, guild_id, left, int(work.now))
        boards.note_leaving(work.connection, guild_id, back, None)

    await casino.transact(guild_id, job)
