import pytest
import simcord

from cogs.kit.feature import Feature, on_click
from tests.support.club import new_bot


async def test_a_route_that_is_taken_stops_the_start(sqlite_url):
    class Rival(Feature):
        @on_click("hint")
        async def hint(self, reply): ...

    bot = new_bot(sqlite_url, None, None)
    bot.features.append(Rival(bot))
    with pytest.raises(ValueError, match="two handlers have the route 'hint'"):
        async with simcord.run(bot):
            pass
    await bot.casino.database.close()
