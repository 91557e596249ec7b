"""The log channel in `/house settings`."""

from bot.runtime.language import lazy_as, say, say_as
from cogs.house.fields import channel_field, check_channel, picked_id
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from db.guilds import HouseSettings
from db.settings import Setting

LOG_CHANNEL = Setting[int | None]("log_channel", int | None, None)


class LogSection(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        label, nowhere = say_as("form label", "Log channel"), say_as("form hint", "No log")
        hint = say_as(
            "form hint",
            "Admins' actions with their reasons, seasons, and what I could not do. It pings nobody.",
        )
        return [channel_field(label, hint, nowhere, settings[LOG_CHANNEL], exists)]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        if channel_id := picked_id(reply, "channel"):
            check_channel(reply, channel_id)
        return settings.changed(log_channel=channel_id)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        channel_id = settings[LOG_CHANNEL]
        return [say("In {channel}", channel=f"<#{channel_id}>") if channel_id else say("No log channel")]


SECTION = LogSection("log", lazy_as("form title", "Log"), lazy_as("option", "A record of admins' actions"))
