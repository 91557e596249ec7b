"""Which language a member or a server is addressed in, and with which sign for its currency."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import discord

from bot.runtime.language import ENGLISH, also_understanding, nearest, speaking
from bot.runtime.signs import using_sign
from bot.service import members
from bot.service.casino import Casino
from db.errors import StorageError
from db.guilds import HouseSettings
from db.personal import is_personal


class _Choices(NamedTuple):
    language: str | None = None
    sign: str = ""


class Languages:
    def __init__(self, client: discord.Client, casino: Casino) -> None:
        self._client, self._casino = client, casino
        # What each server's admins chose, cached so that drawing a table runs no query.
        self._chosen: dict[int, _Choices] = {}
        # For the demo, whose simulated Discord has only English clients.
        self.of_everyone: str | None = None

    def of_member(self, interaction: discord.Interaction) -> str:
        return self.of_everyone or nearest(interaction.locale.value)

    def note(self, guild_id: int, settings: HouseSettings) -> None:
        self._chosen[guild_id] = _Choices(settings.language, settings.currency_sign)

    @asynccontextmanager
    async def addressing(self, guild_id: int, members_language: str | None = None) -> AsyncIterator[None]:
        """Write with a server's sign, and in its language unless this is for one member."""
        chosen = _Choices(members_language) if is_personal(guild_id) else await self._chosen_by(guild_id)
        guild = self._client.get_guild(guild_id)
        usual = self.of_everyone or (guild.preferred_locale.value if guild else ENGLISH)
        servers = nearest(chosen.language or usual)
        with speaking(members_language or servers), also_understanding(servers), using_sign(chosen.sign):
            yield

    async def _chosen_by(self, guild_id: int) -> _Choices:
        if guild_id not in self._chosen:
            with suppress(StorageError):
                settings = await members.settings(self._casino, guild_id)
                # A change may have been noted meanwhile.
                if guild_id not in self._chosen:
                    self.note(guild_id, settings)
        return self._chosen.get(guild_id, _Choices())
