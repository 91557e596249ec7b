"""The server's time zone, picked by a place that keeps the same time."""

from collections import Counter
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

import discord
from babel import Locale, dates
from babel.core import get_global
from discord import ui

from bot.runtime.language import lazy_as, say, say_as, spoken
from bot.service.errors import Rejected
from bot.text import countdown
from cogs.house.section import Exists, Section
from cogs.house.setup_step import SectionStep
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from db.guilds import HouseSettings

_TITLES = {
    "americas": lazy_as("form label", "The Americas"),
    "europe": lazy_as("form label", "Europe and Africa"),
    "asia": lazy_as("form label", "Asia"),
    "oceania": lazy_as("form label", "Australia and the Pacific"),
}
# A menu takes 25. Between them, these have every way in which a country sets its clocks.
_ZONES = {
    "americas": """
        America/Los_Angeles America/Denver America/Chicago America/New_York America/Phoenix America/Anchorage
        Pacific/Honolulu America/Adak America/Vancouver America/Toronto America/Halifax America/St_Johns
        America/Mexico_City America/Havana America/Puerto_Rico America/Bogota America/Lima America/Caracas
        America/Santiago Pacific/Easter America/Argentina/Buenos_Aires America/Sao_Paulo America/Noronha
        America/Miquelon America/Nuuk""",
    "europe": """
        Atlantic/Azores Atlantic/Cape_Verde UTC Europe/London Europe/Lisbon Africa/Accra Africa/Casablanca
        Europe/Madrid Europe/Paris Europe/Amsterdam Europe/Berlin Europe/Rome Europe/Stockholm Europe/Warsaw
        Africa/Lagos Europe/Athens Europe/Helsinki Europe/Kyiv Europe/Chisinau Africa/Cairo
        Africa/Johannesburg Europe/Istanbul Europe/Moscow Africa/Nairobi Europe/Samara""",
    "asia": """
        Asia/Jerusalem Asia/Gaza Asia/Beirut Europe/Istanbul Asia/Riyadh Asia/Tehran Asia/Dubai Asia/Kabul
        Asia/Karachi Asia/Yekaterinburg Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Yangon Asia/Bangkok
        Asia/Ho_Chi_Minh Asia/Jakarta Asia/Novosibirsk Asia/Shanghai Asia/Taipei Asia/Singapore Asia/Manila
        Asia/Seoul Asia/Tokyo Asia/Vladivostok""",
    "oceania": """
        Australia/Perth Australia/Eucla Australia/Darwin Australia/Adelaide Australia/Brisbane
        Australia/Sydney Australia/Lord_Howe Pacific/Noumea Pacific/Norfolk Pacific/Fiji Pacific/Auckland
        Pacific/Chatham Pacific/Tongatapu Pacific/Kiritimati Pacific/Pago_Pago Pacific/Honolulu
        Pacific/Marquesas Pacific/Gambier Pacific/Pitcairn""",
}
MENUS = {region: zones.split() for region, zones in _ZONES.items()}
OFFERED = {zone for zones in MENUS.values() for zone in zones}


class TimeZone(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        now, place = discord.utils.utcnow(), place_of(settings.time_zone, spoken())
        hint = say_as("form hint", "Now: {place}. Pick one place that has your time.", place=place)
        return [
            ui.Label(
                text=_TITLES[region](),
                description=None if index else hint,
                component=ui.Select(
                    custom_id=region,
                    options=[_option(zone, now) for zone in zones],
                    placeholder=say_as("form hint", "Choose…"),
                    required=False,
                    min_values=0,
                ),
            )
            for index, (region, zones) in enumerate(MENUS.items())
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        picked = {zone for zones in answers_in(reply).values() for zone in zones} or {settings.time_zone}
        if len(picked) > 1 or not picked <= {*OFFERED, settings.time_zone}:
            raise Rejected(say("Pick a place in just one of the menus."))
        return settings.changed(time_zone=picked.pop())

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        lines = [place_of(settings.time_zone, spoken())]
        if reply:
            tomorrow = settings.day_start(settings.day_at(reply.bot.casino.clock.now()) + 1)
            turns = say(
                "Days turn at midnight there. After a change, the present day still ends as it would have."
            )
            lines += [turns, say("The next day begins {when}.", when=countdown(tomorrow))]
        return lines

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        return await self.lines(settings, None)


SECTION = TimeZone("zone", lazy_as("form title", "Time zone"), lazy_as("option", "When days and weeks turn"))
STEP = SectionStep(SECTION)


@cache
def place_of(zone: str, language: str) -> str:
    """The country, with the city where that alone would not tell the zone."""
    code = _country_of(zone)
    if zone == "UTC" or (country := Locale.parse(language).territories.get(code)) is None:
        return zone
    if zone in OFFERED and Counter(map(_country_of, OFFERED))[code] == 1:
        return str(country)
    return f"{country} ({dates.get_timezone_location(zone, language, return_city=True)})"


def _country_of(zone: str) -> str:
    return str(get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone)))


def _option(zone: str, now: datetime) -> discord.SelectOption:
    offset = now.astimezone(ZoneInfo(zone)).strftime("%z")
    name = dates.get_timezone_name(zone, "long", locale=spoken(), zone_variant="generic")
    about = say_as("option", "GMT all year") if zone == "UTC" else f"UTC{offset[:3]}:{offset[3:]} · {name}"
    return discord.SelectOption(label=place_of(zone, spoken()), value=zone, description=about)
