"""The log channel, and the schedule's announcements. Mentions show names here, and ping nobody."""

from bot.runtime import logs
from bot.runtime.events import after_commit
from bot.service import members
from bot.service.alerts import Alerted, alert_daily
from bot.service.balances import BalancesImported
from bot.service.events import (
    AdminEndedGame,
    ChannelLost,
    ChipsAdjusted,
    SeasonEnded,
    SettingsChanged,
)
from bot.service.rewards import RoleMoved
from cogs.house.overview import changed_lines
from cogs.house.seasons import season_news
from cogs.house.unattended_words import alert_line
from cogs.kit.feature import Feature
from cogs.kit.layout import CLOSED, DANGER, Layout
from cogs.kit.reply import DISCORD_FAULTS, describe
from cogs.kit.text import chips, counted, plain
from db.alerts import Alert

log = logs.Log(__name__)


class LogChannel(Feature):
    @after_commit
    async def on_chips(self, event: ChipsAdjusted) -> None:
        admin, member, amount = f"<@{event.admin_id}>", f"<@{event.user_id}>", chips(abs(event.amount))
        did = (
            f"{admin} gave {member} {amount}."
            if event.amount > 0
            else f"{admin} took {amount} from {member}."
        )
        await self._log(event.guild_id, f"{did}\n-# Reason: {plain(event.reason)}")

    @after_commit
    async def on_game_ended(self, event: AdminEndedGame) -> None:
        admin, channel = f"<@{event.admin_id}>", f"<#{event.channel_id}>"
        if event.tournament:
            did = f"{admin} cancelled a tournament in {channel}."
        elif event.owner_id:
            did = f"{admin} aborted the solo table of <@{event.owner_id}>."
        else:
            did = f"{admin} aborted the table in {channel}."
        await self._log(event.guild_id, did)

    @after_commit
    async def on_import(self, event: BalancesImported) -> None:
        done = event.imported
        figures = f"{counted(done.members, 'member')} · {chips(done.total)} · {done.changed:,} changed"
        await self._log(event.guild_id, f"<@{event.admin_id}> imported balances.\n-# {figures}")

    @after_commit
    async def on_settings(self, event: SettingsChanged) -> None:
        # The last log channel hears that it was replaced, so that none is turned off in silence.
        channels = {channel for channel in (event.before.log_channel, event.after.log_channel) if channel}
        if channels and event.admin_id and event.before != event.after:
            changes = await changed_lines(event.before, event.after)
            text = "\n".join([f"<@{event.admin_id}> changed the settings.", *changes])
            for channel_id in channels:
                await self._post(
                    event.guild_id, channel_id, Layout(text, colour=CLOSED), Alert.LOG_UNREACHABLE
                )

    @after_commit
    async def on_season(self, event: SeasonEnded) -> None:
        number = event.season.number
        if event.admin_id:
            await self._log(event.guild_id, f"<@{event.admin_id}> ended season {number}.")
        else:
            told = f"Season {number} ended with the month."
            await self._announce(event.guild_id, season_news(event.season, told), Alert.SEASON_UNANNOUNCED)
            await self._log(event.guild_id, told)

    @after_commit
    async def on_role(self, event: RoleMoved) -> None:
        role, member = f"<@&{event.holding.role_id}>", f"<@{event.holding.user_id}>"
        await self._log(
            event.guild_id,
            f"🏅 {member} now has {role}." if event.given else f"{member} no longer has {role}.",
        )

    @after_commit
    async def on_channel_lost(self, event: ChannelLost) -> None:
        if event.channel_id:
            text = f"⚠️ I could not keep a game on show in <#{event.channel_id}>."
            await self._log(event.guild_id, text, DANGER)

    @after_commit
    async def on_alert(self, event: Alerted) -> None:
        if event.alert is Alert.TOURNAMENT_MISSED:
            sorry = "The weekly tournament was missed, because I was away at its time. The schedule goes on."
            await self._announce(event.guild_id, Layout(sorry, colour=CLOSED), None)
        if event.alert is not Alert.LOG_UNREACHABLE:
            await self._log(event.guild_id, alert_line(event.alert, event.raised_at), DANGER)

    async def _log(self, guild_id: int, text: str, colour: int = CLOSED) -> None:
        # In turn, so that the lines keep the order of what happened.
        async with self.casino.lock((LogChannel, guild_id)):
            channel_id = (await members.settings(self.casino, guild_id)).log_channel
            await self._post(guild_id, channel_id, Layout(text, colour=colour), Alert.LOG_UNREACHABLE)

    async def _announce(self, guild_id: int, news: Layout, failure: Alert | None) -> None:
        settings = await members.settings(self.casino, guild_id)
        await self._post(guild_id, settings.schedule.channel, news, failure)

    async def _post(
        self, guild_id: int, channel_id: int | None, layout: Layout, failure: Alert | None
    ) -> None:
        if channel_id is None:
            return
        try:
            await self.bot.get_partial_messageable(channel_id).send(view=layout)
        except DISCORD_FAULTS as fault:
            log.warning("A notice could not be posted: %s", describe(fault))
            if failure:
                await alert_daily(self.casino, guild_id, failure)
