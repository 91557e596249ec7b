"""Keeps the grader running, and lets the cogs that show grades bring them up to date."""

from bot.client import Holecard
from bot.service.grading import Grader
from cogs.kit.feature import Feature


class Grading(Feature):
    async def cog_load(self) -> None:
        self._grader = Grader(self.casino)
        await self._grader.resume(self.bot.settings.owns)

    async def catch_up(self, guild_id: int) -> bool:
        """Whether all of the server's rounds are now graded. A busy or failing database makes it False."""
        return await self._grader.catch_up(guild_id)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Grading(bot))
