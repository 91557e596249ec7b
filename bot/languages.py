"""Which language a member or a server is addressed in."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.runtime.language import ENGLISH, nearest
from bot.service import members
from db.database import StorageError

if TYPE_CHECKING:
    from bot.client import Holecard


class Languages:
    def __init__(self, bot: "Holecard") -> None:
        self._bot = bot
        # What each server's admins chose, kept so that a drawing takes no read.
        self.chosen: dict[int, str | None] = {}
        # For the demo, whose simulated Discord has only English clients.
        self.of_everyone: str | None = None

    def of_member(self, interaction: discord.Interaction["Holecard"]) -> str:
        return self.of_everyone or nearest(interaction.locale.value)

    async def of_server(self, guild_id: int) -> str:
        if guild_id not in self.chosen:
            with suppress(StorageError):
                settings = await members.settings(self._bot.casino, guild_id)
                self.chosen.setdefault(guild_id, settings.language)
        guild = self._bot.get_guild(guild_id)
        usual = self.of_everyone or (guild.preferred_locale.value if guild else ENGLISH)
        return nearest(self.chosen.get(guild_id) or usual)
