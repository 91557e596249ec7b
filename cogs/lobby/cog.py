"""Keeps each lobby's message in step with what is stored, whichever process changed that."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

import discord
from discord.ext import commands

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.events import after_commit
from bot.runtime.jobs import Job
from bot.runtime.language import lazy, spoken
from bot.service.alerts import Alert, alert_daily
from bot.service.casino import Casino
from bot.service.events import SeasonEnded, SettingsChanged, TableChanged
from bot.service.upcoming import UpcomingChanged
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout
from cogs.kit.message_registry import MAX_REPOSTS
from cogs.kit.next_steps import main_buttons
from cogs.kit.permissions import missing_to_post
from cogs.kit.reply import DISCORD_FAULTS, TOO_MANY_OLD_EDITS, UNKNOWN_MESSAGE, describe
from cogs.kit.surfaces import OLD_AFTER_SECONDS
from cogs.lobby import service
from cogs.lobby.message import lobby_text
from cogs.lobby.service import HOUR, LOBBY_CHANNEL, LobbyTimer, NameErased
from cogs.lobby.store import Posted

# The least time between two edits. Discord caps those of an old message.
EDIT_SECONDS, OLD_EDIT_SECONDS = 5, 30
RETRY_SECONDS = 60

NOT_ALLOWED = Alert(
    "lobby_not_allowed", lazy("The lobby needs **View Channel** and **Send Messages** in its channel.")
)
DELETED = Alert("lobby_deleted", lazy("I turned the lobby off, because its message kept being deleted."))
NO_CHANNEL = Alert("lobby_no_channel", lazy("I turned the lobby off, because its channel is gone."))

log = logs.Log(__name__)


@dataclass
class _Watch:
    """What this process knows of one lobby."""

    # None until it has drawn it. Only an edit tells whether it was deleted while the bot was away.
    message_id: int | None = None
    next_edit_at: float = 0
    # Of messages in a row that were deleted while they were new.
    deletions: int = 0


class Redraw(Job):
    async def run(self, casino: Casino) -> None:
        await casino.adapter(Lobby).redraw(self.guild_id)


class Lobby(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        # By server. One that has no lobby is not here, and costs no query.
        self._watched: defaultdict[int, _Watch] = defaultdict(_Watch)

    def redraw_lobby_soon(self, guild_id: int) -> None:
        wait = self._watched[guild_id].next_edit_at - self.casino.clock.now()
        self.casino.jobs.after(max(wait, EDIT_SECONDS), Redraw(guild_id), keep=True)

    def _changed(self, guild_id: int) -> None:
        if guild_id in self._watched:
            self.redraw_lobby_soon(guild_id)

    @after_commit
    async def on_settings(self, event: SettingsChanged) -> None:
        if event.before[LOBBY_CHANNEL] != event.after[LOBBY_CHANNEL]:
            await self.casino.jobs.run(Redraw(event.guild_id))
        else:
            self._changed(event.guild_id)

    @after_commit
    def on_table(self, event: TableChanged) -> None:
        self._changed(event.table.guild_id)

    @after_commit
    def on_upcoming(self, event: UpcomingChanged) -> None:
        self._changed(event.guild_id)

    @after_commit
    def on_season(self, event: SeasonEnded) -> None:
        self._changed(event.guild_id)

    @after_commit
    def on_erased(self, event: NameErased) -> None:
        self._changed(event.guild_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_return(self, guild: discord.Guild) -> None:
        if guild.id in self._watched:
            self._watched[guild.id].message_id = None
            self.redraw_lobby_soon(guild.id)

    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def on_access_changed(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        self._changed(changed.guild.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.guild_id or 0, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.guild_id or 0, event.message_ids)

    def _deleted(self, guild_id: int, message_ids: set[int]) -> None:
        if (watch := self._watched.get(guild_id)) and watch.message_id in message_ids:
            watch.message_id = None
            self.redraw_lobby_soon(guild_id)

    async def redraw(self, guild_id: int) -> None:
        # Watched even while the server is away, so that its return is noticed.
        watch, guild = self._watched[guild_id], self.bot.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return
        self.casino.jobs.after(HOUR - self.casino.clock.now() % HOUR, LobbyTimer(guild_id))
        try:
            await self._update(guild, watch)
        except discord.Forbidden:
            watch.next_edit_at = self.casino.clock.now() + RETRY_SECONDS
            await alert_daily(self.casino, guild_id, NOT_ALLOWED)
        except DISCORD_FAULTS as fault:
            self.bot.metrics.errors.labels("discord").inc()
            log.warning("The lobby could not be drawn: %s", describe(fault))
            self.casino.jobs.after(RETRY_SECONDS, Redraw(guild_id))

    async def _update(self, guild: discord.Guild, watch: _Watch) -> None:
        settings, posted = await service.find(self.casino, guild.id)
        channel_id = settings[LOBBY_CHANNEL]
        if posted and posted.channel_id != channel_id:
            watch.message_id, watch.deletions = None, 0
            await self._delete(posted)
            await service.replace_message(self.casino, guild.id, posted, None)
            posted = None
        if channel_id is None:
            del self._watched[guild.id]
            self.casino.jobs.at(None, LobbyTimer(guild.id))
        elif (channel := guild.get_channel_or_thread(channel_id)) is None:
            await self._turn_off(guild.id, channel_id, NO_CHANNEL)
        elif missing_to_post(channel, channel.permissions_for(guild.me)):
            watch.message_id = None
            await alert_daily(self.casino, guild.id, NOT_ALLOWED)
        else:
            await self._draw(guild, channel_id, posted, watch, daily=settings.daily_chips > 0)

    async def _draw(
        self, guild: discord.Guild, channel_id: int, posted: Posted | None, watch: _Watch, *, daily: bool
    ) -> None:
        room = await service.room(self.casino, guild.id)
        private = {thread.id for thread in guild.threads if thread.is_private()}
        room = replace(room, tables=[table for table in room.tables if table.channel_id not in private])
        async with self.bot.languages.addressing(guild.id):
            text = lobby_text(room)
            layout = Layout(text, *main_buttons(daily=daily))
            digest = sha256(f"{spoken()} {daily} {text}".encode()).hexdigest()
        if posted and (posted.message_id, posted.digest) == (watch.message_id, digest):
            return
        message_id = posted.message_id if posted and await self._edit(posted, layout) else None
        if posted and message_id is None:
            watch.deletions = 0 if self._is_old(posted.message_id) else watch.deletions + 1
            if watch.deletions > MAX_REPOSTS:
                await self._turn_off(guild.id, channel_id, DELETED)
                return
        message_id = message_id or (await self.bot.get_partial_messageable(channel_id).send(view=layout)).id
        watch.message_id = message_id
        watch.next_edit_at = self.casino.clock.now() + (OLD_EDIT_SECONDS if self._is_old(message_id) else 0)
        await self._keep_one(guild.id, posted, Posted(channel_id, message_id, digest))
        # This may have landed on top of a newer drawing by another process.
        self.redraw_lobby_soon(guild.id)

    async def _edit(self, posted: Posted, layout: Layout) -> bool:
        try:
            await self._message(posted).edit(view=layout)
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, TOO_MANY_OLD_EDITS):
                return False
            raise
        return True

    async def _keep_one(self, guild_id: int, old: Posted | None, new: Posted) -> None:
        """Store `new` and delete `old`. If that cannot be stored, it is `new` that goes."""
        spare: Posted | None = new
        try:
            if await service.replace_message(self.casino, guild_id, old, new):
                spare = old
        finally:
            if spare and not (old and old.message_id == new.message_id):
                await self._delete(spare)

    async def _turn_off(self, guild_id: int, channel_id: int, why: Alert) -> None:
        await service.turn_off(self.casino, guild_id, channel_id, why)
        self.redraw_lobby_soon(guild_id)

    async def _delete(self, posted: Posted) -> None:
        with suppress(discord.NotFound, discord.Forbidden):
            await self._message(posted).delete()

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(posted.channel_id).get_partial_message(posted.message_id)

    def _is_old(self, message_id: int) -> bool:
        posted_at = discord.utils.snowflake_time(message_id).timestamp()
        return self.casino.clock.now() - posted_at > OLD_AFTER_SECONDS
