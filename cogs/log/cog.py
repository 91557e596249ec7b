"""The log channel. Mentions show names here, and ping nobody."""

from functools import partial

from bot.runtime.events import after_commit
from bot.runtime.language import LazyText, lazy, say
from bot.service import members
from bot.service.alerts import Alert, Alerted
from bot.service.events import ChannelLost, LogLine, SettingsChanged
from cogs.house.overview import changed_lines
from cogs.kit.feature import Feature
from cogs.kit.layout import CLOSED, DANGER, Layout
from cogs.kit.notices import post_notice
from cogs.log.section import LOG_CHANNEL

UNREACHABLE = Alert("log_unreachable", lazy("I could not post in the log channel. Check it under **Log**."))
# Of a list of changes. A message holds 4,000 characters.
_LONGEST = 3500


class LogChannel(Feature):
    @after_commit
    async def on_line(self, event: LogLine) -> None:
        await self._log(event.guild_id, event.text)

    @after_commit
    async def on_channel_lost(self, event: ChannelLost) -> None:
        if event.channel_id:
            await self._log(event.guild_id, partial(_loss, event), DANGER)

    @after_commit
    async def on_alert(self, event: Alerted) -> None:
        if event.alert is not UNREACHABLE:
            await self._log(event.guild_id, partial(event.alert.line, event.raised_at), DANGER)

    @after_commit
    async def on_settings(self, event: SettingsChanged) -> None:
        # The last log channel hears that it was replaced, so that none is turned off in silence.
        channels = {channel for each in (event.before, event.after) if (channel := each[LOG_CHANNEL])}
        if channels and event.admin_id and event.before != event.after:
            async with self.bot.languages.addressing(event.guild_id):
                who = say("{admin} changed the settings.", admin=f"<@{event.admin_id}>")
                text = "\n".join([who, *await changed_lines(event.before, event.after)])
            if len(text) > _LONGEST:
                text = text[:_LONGEST].rpartition("\n")[0] + "\n…"
            for channel_id in channels:
                await post_notice(
                    self.bot, event.guild_id, channel_id, Layout(text, colour=CLOSED), UNREACHABLE
                )

    async def _log(self, guild_id: int, line: LazyText, colour: int = CLOSED) -> None:
        # The lock keeps the lines in the order of what happened.
        async with self.casino.lock((LogChannel, guild_id)):
            if channel_id := (await members.settings(self.casino, guild_id))[LOG_CHANNEL]:
                async with self.bot.languages.addressing(guild_id):
                    notice = Layout(line(), colour=colour)
                await post_notice(self.bot, guild_id, channel_id, notice, UNREACHABLE)


def _loss(event: ChannelLost) -> str:
    return "⚠️ " + say("I could not keep a game on show in {channel}.", channel=f"<#{event.channel_id}>")
