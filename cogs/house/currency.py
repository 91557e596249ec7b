"""The sign that stands after amounts."""

import re
import unicodedata

import discord

from bot.runtime.language import lazy_as, say, say_as
from bot.service.errors import Rejected
from bot.text import plain
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item, field
from cogs.kit.reply import DISCORD_FAULTS, Reply
from db.guilds import HouseSettings

_NAMED_EMOJI = re.compile(r"(?:<a?)?:(?P<name>\w+):(?:(?P<id>\d+)>)?")
# The longest emoji is 10 code points, of which 4 show.
_MOST_CODE_POINTS, _MOST_SHOWN = 10, 5
# Accents, joiners and skin tones, which take no room of their own.
_ATTACHED = ("Mn", "Me", "Cf", "Sk")


class Currency(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        hint = say_as("form hint", "Such as 🪙, $ or this server's :emoji:. Leave it empty for none.")
        typed = _NAMED_EMOJI.sub(r":\g<name>:", settings.currency_sign).strip("\u2068\u2069")
        label = say_as("form label", "Sign")
        return [field("sign", label, hint=hint, default=typed or None, required=False, max_length=64)]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        typed = reply.fields.get("sign", "").strip()
        if named := _NAMED_EMOJI.fullmatch(typed):
            return settings.changed(currency_sign=await _own_emoji(reply, named["name"], named["id"]))
        return settings.changed(currency_sign=typed and _symbol(typed))

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        sign = settings.currency_sign
        return [say("Amounts are followed by {sign}", sign=sign) if sign else say("Amounts have no sign")]


SECTION = Currency(
    "currency", lazy_as("form title", "Currency"), lazy_as("option", "An emoji or a symbol beside amounts")
)


def _symbol(typed: str) -> str:
    # Text that runs right to left is isolated. Any that needs more than that could ping or format.
    sign = plain(typed)
    shown = sum(unicodedata.category(character) not in _ATTACHED for character in typed)
    if len(typed) > _MOST_CODE_POINTS or shown > _MOST_SHOWN:
        raise Rejected(say("A sign is one emoji, or at most five characters."))
    if sign.strip("\u2068\u2069") != typed or any(each.isdigit() or each.isspace() for each in typed):
        raise Rejected(say("A sign can't have digits, spaces or marks that Discord reads, like `*` or `@`."))
    return sign


async def _own_emoji(reply: Reply, name: str, id_: str | None) -> str:
    guild = reply.bot.get_guild(reply.caller.guild_id)
    try:
        # Without the intent for expressions, none are cached.
        emojis = await guild.fetch_emojis() if guild else []
    except DISCORD_FAULTS:
        raise Rejected(say("Discord did not give me this server's emojis. Try again.")) from None
    wanted = (each for each in emojis if (str(each.id) == id_ if id_ else each.name == name))
    if emoji := discord.utils.find(discord.Emoji.is_usable, wanted):
        return str(emoji)
    raise Rejected(
        say("This server has no such emoji that I may use. For a standard one, paste the emoji itself.")
    )
