"""Which language a member or a server is addressed in, and with which sign for its currency."""

from contextlib import suppress
from typing import NamedTuple

import discord

from bot.runtime.language import ENGLISH, nearest
from bot.runtime.signs import use_sign
from bot.service import members
from bot.service.casino import Casino
from db.errors import StorageError
from db.guilds import HouseSettings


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

    async def of_server(self, guild_id: int) -> str:
        """All that is written for a server asks this first, so it also puts the server's sign in use."""
        if guild_id not in self._chosen:
            with suppress(StorageError):
                settings = await members.settings(self._casino, guild_id)
                # A change may have been noted meanwhile.
                if guild_id not in self._chosen:
                    self.note(guild_id, settings)
        chosen = self._chosen.get(guild_id, _Choices())
        use_sign(chosen.sign)
        guild = self._client.get_guild(guild_id)
        usual = self.of_everyone or (guild.preferred_locale.value if guild else ENGLISH)
        return nearest(chosen.language or usual)
