"""The leaderboards, kept to those who are still in the server, under their present names."""

from collections.abc import Collection, Sequence
from functools import partial

from sqlalchemy import Connection

from bot.service.casino import Casino
from bot.service.platform import MOST_LOOKED_UP
from bot.service.work import Caller, Work
from db import boards, guilds, members
from db.boards import PAGE_SIZE, Board, Page, Place
from db.days import week_of
from db.tallies import SEASON

# One look-up is half for a board's members and half for its best leavers, with a place for whoever asks.
_HALF = (MOST_LOOKED_UP - 1) // 2
_MOST_LOOK_UPS = 5


async def current_week(casino: Casino, guild_id: int) -> str:
    settings = await casino.read(partial(guilds.read_settings, guild_id=guild_id))
    return week_of(settings.day_at(casino.clock.now()))


async def page(casino: Casino, caller: Caller, board: Board, *, this_week: bool, number: int) -> Page:
    guild_id = caller.guild_id
    period = await current_week(casino, guild_id) if this_week else SEASON
    await _check_page(casino, caller, board, period, number)

    def job(connection: Connection) -> Page:
        member = members.find_member(connection, guild_id, caller.player.id)
        return boards.read_page(connection, guild_id, board, period, number, member.id if member else None)

    return await casino.read(job)


async def leaders(casino: Casino, guild_id: int, board: Board) -> list[Place]:
    """All who share first place this season."""
    await check_top(casino, guild_id, [board], 1)
    return await casino.read(lambda link: boards.read_top(link, guild_id, board, SEASON, 1))


async def check_top(casino: Casino, guild_id: int, of_boards: Collection[Board], ranks: int) -> None:
    """Before a prize: make sure that this season's first places go to those who are in the server."""

    def contenders(connection: Connection, depth: int) -> set[int]:
        users: set[int] = set()
        for board in of_boards:
            top = boards.read_top(connection, guild_id, board, SEASON, depth)
            leavers = boards.read_scores(connection, guild_id, board, SEASON, range(_HALF), leavers=True)
            users |= {place.user_id for place in top}
            users |= {user for user, score in leavers.items() if len(top) < depth or score >= top[-1].score}
        return users

    asked: set[int] = set()
    while users := sorted(await casino.read(partial(contenders, depth=ranks)) - asked):
        asked.update(users)
        if not await check_members(casino, guild_id, users):
            return
        # Others have moved up. Looking ever deeper gets past a long run of leavers in a few requests.
        ranks *= 2


async def check_members(casino: Casino, guild_id: int, users: Sequence[int]) -> int:
    """Note which of them are in the server, and count those newly found to have left."""
    left = 0
    for start in range(0, len(users), MOST_LOOKED_UP):
        left += await _look_up(casino, guild_id, users[start : start + MOST_LOOKED_UP], required=True)
    return left


async def _check_page(casino: Casino, caller: Caller, board: Board, period: str, page: int) -> None:
    # Those just above the page decide where it starts.
    guild_id, first = caller.guild_id, max(page - 1, 0) * PAGE_SIZE

    def around(connection: Connection) -> set[int]:
        listed = boards.read_scores(connection, guild_id, board, period, range(first, first + _HALF))
        leavers = boards.read_scores(connection, guild_id, board, period, range(_HALF), leavers=True)
        return {*listed, *leavers, caller.player.id}

    for _ in range(_MOST_LOOK_UPS):
        left = await _look_up(casino, guild_id, await casino.read(around), required=False)
        if left <= _HALF - 2 * PAGE_SIZE:
            # Enough of those who were looked up remain to fill the page.
            return


async def _look_up(casino: Casino, guild_id: int, users: Collection[int], *, required: bool) -> int:
    """Note who has left, is back or has a new name, and count the first. With no answer, the notes stand."""
    known = await casino.read(lambda connection: members.find_members(connection, guild_id, users))
    here = await casino.platform.who_is_here(guild_id, known, required=required) if known else None
    if here is None:
        return 0
    left = [user for user, member in known.items() if member.left_at is None and user not in here]
    back = [user for user, member in known.items() if member.left_at is not None and user in here]
    renamed = {user: name for user, name in here.items() if user in known and name != known[user].name}

    def note(work: Work) -> None:
        boards.note_leaving(work.connection, guild_id, left, int(work.now))
        boards.note_leaving(work.connection, guild_id, back, None)
        boards.rename(work.connection, guild_id, renamed)

    if left or back or renamed:
        await casino.transact(guild_id, note)
    return len(left)
