"""The Discord client: it loads the cogs, resumes the stored tables and registers the commands."""

from collections import defaultdict
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from blackjack.coach import chart
from blackjack.rules import CLASSIC
from blackjack.shoe import Chance
from bot import command_list, features
from bot.connection import Connection
from bot.discord_clock import DiscordClock
from bot.languages import Languages
from bot.metrics import Metrics
from bot.runtime import logs
from bot.runtime.clock import Clock
from bot.runtime.events import is_subscriber
from bot.runtime.gate import Gate
from bot.runtime.jobs import ALL_SERVERS
from bot.runtime.worker import COACH
from bot.service.casino import Casino, StoredJobs
from bot.service.platform import Platform
from bot.service.privacy import folding
from bot.settings import Settings
from bot.time_limit import outlast_global_limit
from db.database import Database

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
)

log = logs.Log(__name__)


def invite_link(client: discord.Client) -> str:
    assert client.application_id is not None
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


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
        self.discord_clock = DiscordClock()
        trace = self.discord_clock.trace()
        trace.on_request_end.extend([self.metrics.count_rate_limit, outlast_global_limit])
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are only counted, to tell that a table was buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            http_trace=trace,
            activity=discord.Game("/blackjack start"),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **options,
        )
        self.settings = settings
        # A class that others extend is a base class, not a cog to load.
        kinds = [kind for kind in features.subclasses(commands.Cog) if not kind.__subclasses__()]
        self.features: list[Any] = [cast(Any, kind)(self) for kind in kinds]
        (platform,) = features.find(lambda value: isinstance(value, type) and Platform in value.__bases__)
        listeners = [method for cog in self.features for method in cog.methods(is_subscriber)]
        self.casino = Casino(database, clock or self.discord_clock, platform(self), chance, listeners)
        self.casino.adapters += self.features
        self.languages = Languages(self, self.casino)
        self.gate = Gate(settings.rate_limit)
        self.metrics.open_tables.set_function(lambda: len(self.casino.open_tables))
        # Several cogs add subcommands to these.
        self.blackjack = app_commands.Group(
            name="blackjack", description="Play blackjack", extras=command_list.PERSONAL_PLAY
        )
        self.house = app_commands.Group(
            name="house",
            description="Run this server's blackjack",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._connections: defaultdict[int, Connection] = defaultdict(lambda: Connection(self.casino.clock))
        self._resumed_shards: set[int] = set()
        self.tree.error(self._log_command_error)

    @property
    def connected(self) -> bool:
        """Whether Discord's events are arriving."""
        return self.is_ready() and self.ws.open

    def connection(self, guild_id: int) -> Connection:
        return self._connections[self.settings.shard_of(guild_id)]

    @property
    def connections(self) -> list[Connection]:
        return list(self._connections.values())

    def may_ask_gateway(self, guild_id: int) -> bool:
        """False while the shard's requests are used up, and discord.py would hold one back."""
        return not self.is_ws_ratelimited()

    async def load_features(self) -> None:
        self.tree.add_command(self.blackjack)
        self.tree.add_command(self.house)
        for cog in self.features:
            await self.add_cog(cog)

    async def setup_hook(self) -> None:
        await self.load_features()
        log.info("Invite the bot: %s", invite_link(self))
        command_list.offer_personal_play(self, self.settings)
        await command_list.register(self, self.settings.discord_guild_id, self.casino)
        if self.casino.database.shared:
            # Computed now, or the first settlement would compute it while other processes wait on its lock.
            await COACH.run(chart, CLASSIC)

    async def on_connect(self) -> None:
        if self.settings.shard_count is None:
            await self.on_shard_connect(0)

    async def on_resumed(self) -> None:
        if self.settings.shard_count is None:
            await self.on_shard_resumed(0)

    async def on_disconnect(self) -> None:
        if self.settings.shard_count is None:
            await self.on_shard_disconnect(0)

    async def on_shard_connect(self, shard: int) -> None:
        """Stored timers start again only now that clicks can arrive."""
        self._connections[shard].opened()
        if shard not in self._resumed_shards:
            self._resumed_shards.add(shard)
            await self.casino.resume(lambda guild_id: self.settings.shard_of(guild_id) == shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connections[shard].opened()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connections[shard].closed()

    async def on_ready(self) -> None:
        log.info("Ready as %s. Servers: %d", self.user, len(self.guilds))
        if days := self.settings.keep_days:
            self.casino.jobs.after(folding.START_SECONDS, folding.Folding(ALL_SERVERS, days), keep=True)
        if self.casino.database.shared:
            # The process that this one replaces may have moved play on meanwhile.
            await self.casino.jobs.run(StoredJobs(ALL_SERVERS))
        if self.settings.discord_guild_id is None:
            # The oldest, which are those that `holecard doctor` looks at.
            oldest = sorted(guild.id for guild in self.guilds)[: command_list.SERVERS_SEARCHED]
            await command_list.remove_spare(self, oldest)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.connection(guild.id).server_arrived(guild.id)
        await self.connection(guild.id).try_probe(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if guild.id == self.settings.discord_guild_id:
            await command_list.register(self, guild.id)
        await self.on_guild_available(guild)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        listed_in = cast(dict[str, Any], interaction.data).get("guild_id")
        if listed_in and self.settings.discord_guild_id is None:
            await command_list.remove_spare(self, [int(listed_in)])

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def _log_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        logs.begin(server=interaction.guild_id, interaction=interaction.id)
        log.error("A command did not reach its handler", exc_info=error)


class ShardedHolecard(Holecard, commands.AutoShardedBot):
    @property
    def connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def may_ask_gateway(self, guild_id: int) -> bool:
        shard = self.get_shard(self.settings.shard_of(guild_id))
        return shard is not None and not shard.is_ws_ratelimited()


def make_bot(
    settings: Settings, database: Database, chance: Chance | None = None, clock: Clock | None = None
) -> Holecard:
    if settings.shard_count is None:
        return Holecard(settings, database, chance, clock)
    return ShardedHolecard(
        settings, database, chance, clock, shard_count=settings.shard_count, shard_ids=settings.shard_ids
    )
