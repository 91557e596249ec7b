"""The commands in each language, and a server's change of language."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.runtime.events import after_commit
from bot.runtime.language import catalogue, nearest
from bot.service.events import SettingsChanged
from cogs.kit.feature import Feature

# A command keeps its English name, by which the messages, the docs and friends in other languages know it.
CONTEXTS = {
    Place.command_description: "description",
    Place.group_description: "description",
    Place.parameter_description: "description",
    Place.parameter_name: "option name",
    Place.choice_name: "choice",
}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in CONTEXTS:
            return None
        said = catalogue(nearest(locale.value), "commands").pgettext(
            CONTEXTS[context.location], string.message
        )
        return None if said == string.message else said


class Language(Feature):
    async def cog_load(self) -> None:
        await self.bot.tree.set_translator(CommandTranslator())

    @after_commit
    def on_settings(self, event: SettingsChanged) -> None:
        self.bot.languages.chosen[event.guild_id] = event.after.language
