"""The screens of `/house settings`: what matters most, and a page for each section."""

from collections.abc import Iterator
from functools import cache

from discord import ButtonStyle, SelectOption, ui

from bot import features
from bot.runtime.language import say, say_as
from bot.service import alerts
from bot.text import preset_name
from cogs.house.groups import group_sections
from cogs.house.rules import GAME, RULES, rule_warnings
from cogs.house.section import Section, SettingsRow, SettingsWarning, titled_line
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.reply import Reply
from db.guilds import HouseSettings

_ALERTS_SHOWN = 5
_OFTEN_CHANGED = ("presets", "chips")
_OF_TABLES = ("presets", "rules", "chips", "timers", "tables")


@cache
def sections() -> dict[str, Section]:
    declared = features.find(lambda value: isinstance(value, Section))
    return {section.key: section for section in (GAME, RULES, *group_sections(), *declared)}


async def changed_lines(before: HouseSettings, after: HouseSettings) -> list[str]:
    """The lines of the screen that differ, the old ones struck out."""
    lines = []
    for (title, old), (_, new) in zip(await _all_lines(before), await _all_lines(after), strict=True):
        if old != new:
            lines.append(f"**{title}**")
            lines += [f"~~{line}~~" for line in old if line not in new]
            lines += [line for line in new if line not in old]
    return lines


async def _all_lines(settings: HouseSettings) -> list[tuple[str, list[str]]]:
    rows = [hook.call(settings)[:2] for hook in SettingsRow.all()]
    return rows + [(section.title(), await section.lines(settings, None)) for section in sections().values()]


async def first_screen(reply: Reply, settings: HouseSettings) -> Layout:
    rows = [hook.call(settings) for hook in SettingsRow.all()]
    lines = [titled_line(title, shown) for title, shown, _ in rows]
    for section in sections().values():
        if summary := await section.summary(settings, reply):
            lines.append(titled_line(section.title(), summary))
    return await _screen(
        reply,
        settings,
        "\n".join(["### " + say("House settings"), *lines]),
        *(row(action) for _, _, action in rows),
        row(*(button(sections()[key].title(), "house", key) for key in _OFTEN_CHANGED)),
    )


async def page(reply: Reply, settings: HouseSettings, section: Section, seen: str) -> Layout:
    """`seen` is the fingerprint of the section's form."""
    change = button(say_as("button", "Change"), "house", section.key, style=ButtonStyle.primary)
    restore = say_as("button", "Restore {preset} rules", preset=preset_name(settings.preset))
    when = say("Open tables take up a change from their next round. Tournaments keep their terms.")
    return await _screen(
        reply,
        settings,
        "\n".join([f"### {section.title()}", *await section.lines(settings, reply)]),
        f"-# {when}" if section.key in _OF_TABLES else "",
        row(change, button(say_as("button", "Back"), "settings")),
        row(button(restore, "restore", seen)) if section is RULES and settings.rules else "",
    )


async def _screen(reply: Reply, settings: HouseSettings, *parts: str | Item) -> Layout:
    warnings = await rule_warnings(settings)
    warnings += [warning for hook in SettingsWarning.all() for warning in hook.call(settings)]
    raised = await alerts.recent(reply.bot.casino, reply.caller.guild_id, reply.bot.casino.clock.now())
    options = [
        SelectOption(label=each.title(), value=key, description=each.about())
        for key, each in sections().items()
    ]
    return Layout(
        *parts,
        "\n".join(f"⚠️ {warning}" for warning in warnings),
        "\n".join(alert.line(at) for alert, at in list(raised.items())[:_ALERTS_SHOWN]),
        row(ui.Select(custom_id="section", placeholder=say_as("form hint", "All settings"), options=options)),
    )


@SettingsWarning
def too_little_to_bet(settings: HouseSettings) -> Iterator[str]:
    if settings.starting_chips < settings.min_bet:
        yield say("New members start with less than the minimum bet.")
