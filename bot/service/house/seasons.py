"""Starting a new season."""

from blackjack.errors import Refusal
from bot.service.casino import Casino
from bot.service.events import SeasonEnding
from bot.service.work import Caller, Work
from db import seasons
from db.seasons import PastSeason


class SeasonAlreadyEnded(Refusal):
    pass


async def current(casino: Casino, guild_id: int) -> int:
    return await casino.read(lambda connection: seasons.current(connection, guild_id))


async def past(casino: Casino, guild_id: int, number: int | None = None) -> PastSeason | None:
    return await casino.read(lambda connection: seasons.read_past(connection, guild_id, number))


async def end(casino: Casino, caller: Caller, number: int) -> PastSeason:
    """Refund every open stake, then reset. A confirmation names its season, so that it ends only one."""

    def job(work: Work) -> PastSeason:
        if number != seasons.current(work.connection, work.guild_id):
            raise SeasonAlreadyEnded
        admin_id = work.act_as_admin(caller.player)
        work.publish(SeasonEnding(caller.player.name))
        seasons.end(work.connection, work.guild, number, work.now, admin_id, caller.cause)
        ended = seasons.read_past(work.connection, work.guild_id, number)
        assert ended is not None
        return ended

    return await casino.transact(caller.guild_id, job)
