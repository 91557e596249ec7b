"""`/house`: what a server's admins can do."""

from bot.client import Holecard
from cogs.house.abort import Aborts
from cogs.house.books import Books
from cogs.house.seasons import Seasons
from cogs.house.settings import House


async def setup(bot: Holecard) -> None:
    for feature in (House, Books, Aborts, Seasons):
        await bot.add_cog(feature(bot))
