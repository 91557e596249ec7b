"""The commands in each language, a server's change of language, and a word that two languages dispute."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Place

from bot.runtime.events import after_commit
from bot.runtime.language import catalogue, nearest, own_name, say
from bot.runtime.typed import TwoMeanings
from bot.service.events import SettingsChanged
from cogs.kit.feature import Feature
from cogs.kit.refusals import explain

# A command keeps its English name, by which the messages, the docs and friends in other languages know it.
CONTEXTS = {
    Place.command_description: "description",
    Place.group_description: "description",
    Place.parameter_description: "description",
    Place.parameter_name: "option name",
    Place.choice_name: "choice",
}


def kind_of(context: app_commands.TranslationContextTypes) -> str | None:
    """Its context in commands.po. A context menu's name is read and never typed, so it is translated."""
    return "menu" if isinstance(context.data, app_commands.ContextMenu) else CONTEXTS.get(context.location)


@explain.register
def _(refusal: TwoMeanings) -> str:
    yours, servers = own_name(refusal.languages[0]), own_name(refusal.languages[-1])
    return say(
        "`{word}` means one thing in your language ({yours}) and another in this server's ({servers}). "
        "Type digits alone, like `5000`.",
        word=refusal.word,
        yours=yours,
        servers=servers,
    )


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if not (kind := kind_of(context)):
            return None
        said = catalogue(nearest(locale.value), "commands").pgettext(kind, string.message)
        return None if said == string.message else said


class Language(Feature):
    async def cog_load(self) -> None:
        await self.bot.tree.set_translator(CommandTranslator())

    @after_commit
    def on_settings(self, event: SettingsChanged) -> None:
        self.bot.languages.note(event.guild_id, event.after)
