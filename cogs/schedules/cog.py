"""The schedule's announcements."""

from collections.abc import Awaitable, Callable

from bot.runtime.events import after_commit
from bot.runtime.language import lazy, say
from bot.service import members
from bot.service.alerts import Alert, Alerted
from bot.service.events import SeasonEnded
from cogs.house.seasons import season_news
from cogs.house.winners import season_winners
from cogs.kit.feature import Feature
from cogs.kit.layout import CLOSED, Layout
from cogs.kit.notices import post_notice
from cogs.schedules.service import MISSED, SEASON_ENDED, GameNightOpened
from cogs.schedules.store import SCHEDULE

UNANNOUNCED = Alert(
    "season_unannounced", lazy("A new season began, but I could not announce it in the schedule's channel.")
)


class Announcements(Feature):
    @after_commit
    async def on_season(self, event: SeasonEnded) -> None:
        async def news() -> Layout:
            pictures = (await members.settings(self.casino, event.guild_id)).picture
            winners = await season_winners(event.guild_id, event.season, pictures=pictures)
            how = SEASON_ENDED(number=event.season.number)
            return season_news(event.season, winners, how, kept_bankrolls=event.kept_bankrolls)

        if event.admin_id is None:
            await self._announce(event.guild_id, news, UNANNOUNCED)

    @after_commit
    async def on_game_night(self, event: GameNightOpened) -> None:
        role_id, channel_id = event.schedule.role, event.schedule.channel
        if role_id and channel_id:
            async with self.bot.languages.addressing(event.guild_id):
                call = Layout(f"<@&{role_id}> " + say("The weekly tournament's sign-up has opened."))
            await post_notice(self.bot, event.guild_id, channel_id, call, None, role_to_ping=role_id)

    @after_commit
    async def on_alert(self, event: Alerted) -> None:
        async def apology() -> Layout:
            return Layout(f"{MISSED.text()} " + say("The schedule goes on."), colour=CLOSED)

        if event.alert is MISSED:
            await self._announce(event.guild_id, apology, None)

    async def _announce(
        self, guild_id: int, news: Callable[[], Awaitable[Layout]], on_failure: Alert | None
    ) -> None:
        if channel_id := (await members.settings(self.casino, guild_id))[SCHEDULE].channel:
            async with self.bot.languages.addressing(guild_id):
                notice = await news()
            await post_notice(self.bot, guild_id, channel_id, notice, on_failure)
