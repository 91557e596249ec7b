"""The schedule's announcements."""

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


class ScheduleNews(Feature):
    @after_commit
    async def on_season(self, event: SeasonEnded) -> None:
        settings = await members.settings(self.casino, event.guild_id)
        if event.admin_id is None and (channel_id := settings[SCHEDULE].channel):
            async with self.bot.languages.addressing(event.guild_id):
                winners = await season_winners(event.guild_id, event.season, pictures=settings.picture)
                how = SEASON_ENDED(number=event.season.number)
                news = season_news(event.season, winners, how, kept_bankrolls=event.kept_bankrolls)
            await post_notice(self.bot, event.guild_id, channel_id, news, UNANNOUNCED)

    @after_commit
    async def on_game_night(self, event: GameNightOpened) -> None:
        guild = self.bot.get_guild(event.guild_id)
        role_id, channel_id = event.schedule.role, event.schedule.channel
        # The role may have been deleted since.
        if guild and role_id and guild.get_role(role_id) and channel_id:
            async with self.bot.languages.addressing(event.guild_id):
                call = Layout(f"<@&{role_id}> " + say("The weekly tournament's sign-up has opened."))
            await post_notice(self.bot, event.guild_id, channel_id, call, None, role_to_ping=role_id)

    @after_commit
    async def on_alert(self, event: Alerted) -> None:
        if event.alert is not MISSED:
            return
        if channel_id := (await members.settings(self.casino, event.guild_id))[SCHEDULE].channel:
            async with self.bot.languages.addressing(event.guild_id):
                apology = Layout(f"{MISSED.text()} " + say("The schedule goes on."), colour=CLOSED)
            await post_notice(self.bot, event.guild_id, channel_id, apology, None)
