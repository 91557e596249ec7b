"""The Discord client: it loads the cogs, takes up the stored tables and registers the commands."""

import asyncio
import hashlib
import importlib
import json
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.shoe import Chance
from bot.metrics import Metrics
from bot.runtime import logs
from bot.runtime.clock import Clock
from bot.runtime.events import is_subscriber
from bot.runtime.gate import Gate
from bot.runtime.jobs import ALL_SERVERS, StoredJobs
from bot.service.assembly import COGS, assemble, defined_in
from bot.settings import Settings
from db.database import Database
from db.once import once

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)
# A connection that took longer than this to come up kept players from their turn.
SLOW_CONNECT_SECONDS = 10

log = logs.Log(__name__)


class DiscordClock:
    """The clock that discord.py reads, which a simulated Discord controls."""

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()

    def call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)


class Holecard(commands.Bot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        chance: Chance | None = None,
        clock: Clock | None = None,
        **options: Any,
    ) -> None:
        self.metrics = Metrics()
        # Tracing costs a little on every call, so it waits for someone to read the count.
        if settings.metrics_port:
            options["http_trace"] = self.metrics.trace()
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are only counted, to tell that a table was buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **options,
        )
        self.settings = settings
        # Loaded by name, because cogs import this module.
        kinds = [kind for kind in defined_in(COGS) if isinstance(kind, commands.CogMeta)]
        self.features: list[Any] = [kind(self) for kind in kinds]
        platform = importlib.import_module("cogs.core.platform").DiscordPlatform(self)
        listeners = [method for cog in self.features for method in cog.methods(is_subscriber)]
        self.casino = assemble(database, clock or DiscordClock(), platform, chance, listeners)
        self.gate = Gate(settings.rate_limit)
        self.metrics.open_tables.set_function(lambda: len(self.casino.open_tables))
        # Several cogs add subcommands to these.
        self.blackjack = app_commands.Group(name="blackjack", description="Play blackjack")
        self.house = app_commands.Group(
            name="house",
            description="Run this server's blackjack",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._resumed_at = 0.0
        self._cut_off = False
        self.tree.error(self._log_command_error)

    @property
    def connected(self) -> bool:
        """Whether Discord's events are arriving."""
        return self.is_ready() and self.ws.open

    def is_connected_to(self, guild_id: int) -> bool:
        return not self._cut_off

    async def setup_hook(self) -> None:
        self.tree.add_command(self.blackjack)
        self.tree.add_command(self.house)
        for cog in self.features:
            await self.add_cog(cog)
        assert self.application_id is not None
        log.info("Invite the bot: %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))
        await self._sync_commands(shared=self.casino.database.shared)
        # Before the first click can arrive, so that none meets a deadline from before the downtime.
        await self._resume()

    async def on_disconnect(self) -> None:
        self._cut_off = True

    async def on_resumed(self) -> None:
        self._cut_off = False

    async def on_ready(self) -> None:
        self._cut_off = False
        log.info("Ready as %s in %d servers", self.user, len(self.guilds))
        if self.casino.clock.now() - self._resumed_at > SLOW_CONNECT_SECONDS:
            await self._resume()
        if self.casino.database.shared:
            # The process that this one replaces had the events to itself until now.
            await self.casino.jobs.run(StoredJobs(ALL_SERVERS))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.discord_guild_id:
            await self._sync_commands()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def _log_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        logs.begin(server=interaction.guild_id, interaction=interaction.id)
        log.error("A command did not reach its handler", exc_info=error)

    async def _resume(self) -> None:
        await self.casino.resume()
        self._resumed_at = self.casino.clock.now()

    async def _sync_commands(self, *, shared: bool = False) -> None:
        """Where the database is `shared`, the first of the processes that start together does it for all."""
        guild = discord.Object(self.settings.discord_guild_id) if self.settings.discord_guild_id else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        sync = partial(self.tree.sync, guild=guild)
        try:
            if shared:
                listed = [command.to_dict(self.tree) for command in self.tree.get_commands(guild=guild)]
                wanted = json.dumps([self.application_id, self.settings.discord_guild_id, listed])
                version = hashlib.sha256(wanted.encode()).hexdigest()
                await once(self.casino.database, "commands", version, self.casino.clock.now(), sync)
            else:
                await sync()
        except discord.Forbidden:
            log.warning(
                "The bot is not in the server DISCORD_GUILD_ID names. Its commands appear once invited"
            )
        except discord.HTTPException as error:
            log.warning("Discord did not take the list of commands, and keeps the last one: %s", error)


class ShardedHolecard(Holecard, commands.AutoShardedBot):
    @property
    def connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def is_connected_to(self, guild_id: int) -> bool:
        shard = self.get_shard(self.settings.shard_of(guild_id))
        return shard is not None and not shard.is_closed()


def make_bot(
    settings: Settings, database: Database, chance: Chance | None = None, clock: Clock | None = None
) -> Holecard:
    if settings.shard_count is None:
        return Holecard(settings, database, chance, clock)
    return ShardedHolecard(
        settings, database, chance, clock, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    )
