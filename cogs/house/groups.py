"""The sections that follow from the declared numbers and switches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

import discord
from discord import ChannelType, ui

from bot import features
from bot.runtime.language import LazyText, declared_text, lazy_as, own_name, say, say_as, shipped
from bot.service.house.settings import parse_number
from bot.text import listed, number
from cogs.house.fields import any_of, as_typed, menu_of, number_field, switch_lines
from cogs.house.section import Exists, Section
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from db.guilds import HouseSettings
from db.scale import ScaledAmount
from db.settings import Amount, Group, Number, Switch

T = TypeVar("T")

# Discord's limits.
_MAX_FIELDS, _MAX_BOXES, _MAX_CHANNELS = 5, 10, 25
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]
_TITLES = {
    Group.CHIPS: lazy_as("form title", "Chips"),
    Group.TIMERS: lazy_as("form title", "Timers"),
    Group.TABLES: lazy_as("form title", "Tables"),
    Group.EXTRAS: lazy_as("form title", "Extras"),
}
_ABOUT = {
    Group.CHIPS: lazy_as("option", "Bet limits and free chips"),
    Group.TIMERS: lazy_as("option", "Time to bet and to move"),
    Group.TABLES: lazy_as("option", "Hints, channels, language"),
    Group.EXTRAS: lazy_as("option", "What else members may use"),
}
_ABOVE_SWITCHES = {
    Group.TABLES: lazy_as("form label", "At the table"),
    Group.EXTRAS: lazy_as("form label", "Members may use"),
}


class Field(Protocol):
    def control(self, settings: HouseSettings, exists: Exists) -> Item: ...

    def read(self, reply: Reply) -> dict[str, object]: ...

    def lines(self, settings: HouseSettings) -> list[str]: ...


@dataclass
class NumberField:
    setting: Number

    def control(self, settings: HouseSettings, exists: Exists) -> Item:
        if not isinstance(self.setting, ScaledAmount):
            return number_field(self.setting, settings[self.setting])
        amount = number(self.setting.default_in(settings))
        empty = say_as("form hint", "{amount}, which follows the daily", amount=amount)
        return number_field(self.setting, settings.chosen(self.setting), required=False, placeholder=empty)

    def read(self, reply: Reply) -> dict[str, object]:
        typed = "".join(answers_in(reply).get(self.setting.key, []))
        follows_daily = isinstance(self.setting, ScaledAmount) and not typed.strip()
        return {self.setting.key: None if follows_daily else parse_number(self.setting, typed)}

    def lines(self, settings: HouseSettings) -> list[str]:
        setting = self.setting
        if (value := as_typed(setting, settings[setting])) is None:
            value = say("no limit")
        elif setting.percent:
            value = say("{number}%", number=value)
        elif isinstance(setting, Amount):
            value = number(settings[setting])
        return [say("{setting}: {value}", setting=declared_text("form label", setting.label), value=value)]


@dataclass
class Switches:
    name: str
    label: LazyText
    switches: Sequence[Switch]

    def control(self, settings: HouseSettings, exists: Exists) -> Item:
        return any_of(self.name, self.label(), *self._state(settings))

    def read(self, reply: Reply) -> dict[str, object]:
        return {switch.key: switch.key in answers_in(reply).get(self.name, []) for switch in self.switches}

    def lines(self, settings: HouseSettings) -> list[str]:
        return switch_lines(*self._state(settings))

    def _state(self, settings: HouseSettings) -> tuple[dict[str, str], list[str]]:
        labels = {switch.key: declared_text("option", switch.label) for switch in self.switches}
        return labels, [switch.key for switch in self.switches if settings[switch]]


class Channels:
    def control(self, settings: HouseSettings, exists: Exists) -> Item:
        menu: Item = ui.ChannelSelect(
            custom_id="channels",
            channel_types=_CHANNEL_TYPES,
            placeholder=say_as("form hint", "Any channel"),
            required=False,
            min_values=0,
            max_values=_MAX_CHANNELS,
            default_values=[discord.Object(channel) for channel in settings.channels if exists(channel)],
        )
        hint = say_as("form hint", "With their threads. Pick none to allow any channel.")
        return ui.Label(
            text=say_as("form label", "Channels that may have tables"), description=hint, component=menu
        )

    def read(self, reply: Reply) -> dict[str, object]:
        return {"channels": tuple(map(int, answers_in(reply).get("channels", [])))}

    def lines(self, settings: HouseSettings) -> list[str]:
        if not settings.channels:
            return [say("Open in any channel")]
        # Translators: Where tables may open.
        return [say("Open in {channels}", channels=listed(f"<#{channel}>" for channel in settings.channels))]


class Language:
    def control(self, settings: HouseSettings, exists: Exists) -> Item:
        names = {"discord": say_as("option", "The server's language in Discord")}
        names |= {name: own_name(name) for name in shipped()}
        label = say_as("form label", "Language of public messages")
        hint = say_as("form hint", "A private reply follows the member's own language.")
        return menu_of("language", label, names, settings.language or "discord", hint)

    def read(self, reply: Reply) -> dict[str, object]:
        chosen = answers_in(reply).get("language", [])
        return {"language": next((name for name in chosen if name in shipped()), None)}

    def lines(self, settings: HouseSettings) -> list[str]:
        return [own_name(settings.language)] if settings.language in shipped() else []


class GroupSection(Section):
    """A group that outgrows one form goes on in a second, such as "Extras 2"."""

    def __init__(self, group: Group, page: int, fields: Sequence[Field]) -> None:
        suffix = str(page + 1) if page else ""
        super().__init__(f"{group}{suffix}", lambda: f"{_TITLES[group]()} {suffix}".strip(), _ABOUT[group])
        self._fields = fields

    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        return [field.control(settings, exists) for field in self._fields]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        changes = {key: value for field in self._fields for key, value in field.read(reply).items()}
        return settings.changed(**changes)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        return [line for field in self._fields for line in field.lines(settings)]

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        if self.key != Group.CHIPS:
            return []
        start, daily = number(settings.starting_chips), number(settings.daily_chips)
        return [say("{start} to start, {daily} a day", start=start, daily=daily)]


def group_sections() -> Iterator[Section]:
    for group in Group:
        for page, fields in enumerate(_in_parts(list(_fields_of(group)), _MAX_FIELDS)):
            yield GroupSection(group, page, fields)


def _fields_of(group: Group) -> Iterator[Field]:
    switches = [switch for switch in _declared(Switch) if switch.group is group]
    for part, some in enumerate(_in_parts(switches, _MAX_BOXES)):
        yield Switches(f"on{part or ''}", _ABOVE_SWITCHES.get(group, _TITLES[group]), some)
    for setting in _declared(Number):
        if setting.group is group:
            yield NumberField(setting)
    if group is Group.TABLES:
        yield from (Channels(), Language())


def _declared(kind: type[T]) -> list[T]:
    """The core's first."""
    return [each for each in vars(HouseSettings).values() if isinstance(each, kind)] + features.declared(kind)


def _in_parts(items: list[T], most: int) -> list[list[T]]:
    return [items[first : first + most] for first in range(0, len(items), most)]
