"""Fetches avatars in the background, and keeps those that were used last."""

from collections import OrderedDict
from dataclasses import dataclass
from functools import partial
from io import BytesIO

import discord
from PIL import Image, ImageOps

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.worker import Worker
from bot.time_limit import time_limit
from cogs.avatars import service
from cogs.kit.reply import DISCORD_FAULTS, describe
from cogs.picture.palette import INK
from db.errors import StorageError

SIDE = 128
# Discord is asked for `SIDE`, so these leave it ample room.
MAX_BYTES, MAX_SIDE = 256 * 1024, 512
# One takes 18 kB at most.
MOST_KEPT = 1000
MOST_AT_ONCE = 16
FETCH_SECONDS = 5
# After this long one is fetched again when it is next wanted: sooner if it failed.
FRESH_SECONDS, RETRY_SECONDS = 3600, 60

_SHRINKER = Worker("avatars")
_FAULTS = (*DISCORD_FAULTS, StorageError, ValueError, SyntaxError, Image.DecompressionBombError)

log = logs.Log(__name__)


@dataclass
class _Entry:
    # Discord's name for the picture. None if they have none, or it is not known yet.
    key: str | None
    stale_at: float
    picture: bytes | None


class AvatarCache:
    def __init__(self, bot: Holecard) -> None:
        self._bot = bot
        # By server and user, the most recently used last.
        self._entries: OrderedDict[tuple[int, int], _Entry] = OrderedDict()
        self._fetching = 0

    def at_hand(self, guild_id: int, user_id: int) -> bytes | None:
        entry = self._entries.get((guild_id, user_id))
        return entry.picture if entry else None

    def notice(self, guild_id: int, user: discord.User | discord.Member) -> None:
        """An interaction names its member's avatar, so they need not be looked up."""
        entry = self._fresh(guild_id, user.id)
        if entry is None or entry.key != _key_of(user):
            self._start(guild_id, user.id, user)

    def want(self, guild_id: int, user_id: int) -> None:
        if self._fresh(guild_id, user_id) is None and self._bot.get_guild(guild_id):
            self._start(guild_id, user_id, None)

    def forget(self, user_id: int, guild_id: int | None = None) -> None:
        """In one server, or in all. A fetch that is under way fills an entry that nothing reads."""
        for guild, user in list(self._entries):
            if user == user_id and guild_id in (guild, None):
                del self._entries[guild, user]

    def _fresh(self, guild_id: int, user_id: int) -> _Entry | None:
        if (entry := self._entries.get((guild_id, user_id))) is None:
            return None
        self._entries.move_to_end((guild_id, user_id))
        return entry if entry.stale_at > self._bot.casino.clock.now() else None

    def _start(self, guild_id: int, user_id: int, user: discord.User | discord.Member | None) -> None:
        casino = self._bot.casino
        if self._fetching >= MOST_AT_ONCE or casino.backlog.busy:
            return
        old = self._entries.get((guild_id, user_id))
        known = old.key if old else None
        key = _key_of(user) if user else known
        # The old picture serves meanwhile, unless it is known to have been replaced.
        kept = old.picture if old and key == known else None
        entry = self._entries[guild_id, user_id] = _Entry(key, casino.clock.now() + FRESH_SECONDS, kept)
        if len(self._entries) > MOST_KEPT:
            self._entries.popitem(last=False)
        if key or user is None:
            self._fetching += 1
            casino.tasks.spawn(partial(self._fill, entry, guild_id, user_id, user))

    async def _fill(
        self, entry: _Entry, guild_id: int, user_id: int, user: discord.User | discord.Member | None
    ) -> None:
        try:
            user = user or await self._look_up(guild_id, user_id)
            entry.key = _key_of(user) if user else None
            if user and entry.key and not await service.is_hidden(self._bot.casino, guild_id, user_id):
                async with time_limit(FETCH_SECONDS):
                    content = await user.display_avatar.replace(size=SIDE, format="png").read()
                entry.picture = await _SHRINKER.run(shrink, content)
            else:
                entry.picture = None
        except _FAULTS as fault:
            log.info("An avatar could not be fetched: %s", describe(fault))
            entry.stale_at = self._bot.casino.clock.now() + RETRY_SECONDS
        finally:
            self._fetching -= 1

    async def _look_up(self, guild_id: int, user_id: int) -> discord.Member | None:
        """None if they have left."""
        guild = self._bot.get_guild(guild_id)
        try:
            async with time_limit(FETCH_SECONDS):
                return await guild.fetch_member(user_id) if guild else None
        except discord.NotFound:
            return None


def _key_of(user: discord.User | discord.Member) -> str | None:
    """Initials tell members apart better than Discord's default avatars do."""
    return None if user.display_avatar == user.default_avatar else user.display_avatar.key


def shrink(content: bytes) -> bytes:
    """A small square PNG of our own making, so that no drawing ever opens a stranger's file."""
    if len(content) > MAX_BYTES:
        raise ValueError("too many bytes")
    with Image.open(BytesIO(content), formats=["PNG"]) as original:
        if max(original.size) > MAX_SIDE:
            raise ValueError("too many pixels")
        square = ImageOps.fit(original.convert("RGBA"), (SIDE, SIDE))
    opaque = Image.new("RGB", square.size, INK)
    opaque.paste(square, mask=square)
    file = BytesIO()
    opaque.quantize().save(file, "PNG")
    return file.getvalue()
