"""The forms that edit a server's settings, and what their answers mean."""

import hashlib
import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any

import discord
from discord import ChannelType, ui

from blackjack.amounts import MAX_TYPED
from blackjack.chips import MAX_AMOUNT
from blackjack.rules import CHOICES, PRESETS, RuleValue
from blackjack.side_bet import SIDE_BETS
from bot.runtime.language import own_name, say_as, shipped
from bot.service.house.settings import BOUNDS, Edit, OutOfBounds, parse_setting, with_presets, with_rules
from cogs.house import unattended_forms
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item, custom_id, field, form
from cogs.kit.refusals import explain
from cogs.kit.reply import Reply
from db.guilds import HouseSettings


class Part(StrEnum):
    PRESETS = "presets"
    RULES = "rules"
    CHIPS = "chips"
    TIMERS = "timers"
    TABLES = "tables"
    EXTRAS = "extras"
    SCHEDULE = "schedule"
    ROLES = "roles"
    LOG = "log"


RULE_SWITCHES = {
    "hit_soft_17": "Dealer hits soft 17",
    "double_after_split": "Double after a split",
    "split_unlike_tens": "Split unlike tens (K-Q)",
    "hit_split_aces": "Hit split aces",
    "resplit_aces": "Split aces again",
    "insurance": "Insurance",
    "surrender": "Late surrender",
    "side_bet": f"{' or '.join(SIDE_BETS)} side bet",
}
_TABLE_SWITCHES = {
    "picture": "Draw the table as a picture",
    "hints": "Offer the Hint button",
    "member_dealers": "Let members deal",
}
EXTRA_SWITCHES = {
    "drill": "Drill",
    "practice": "Practice table",
    "achievements": "Achievements",
    "missions": "Missions",
    "shop": "Shop",
}
# A field of their own, which a form that the first release opened does not have.
_SHOW_SWITCHES = {
    "paced": "Turn the dealer's cards one by one",
    "reminders": "Mention a player who is slow to move",
    "commitment_line": "Show the shuffle's commitment",
}
# Each number's label, and what its hint adds to the bounds.
_NUMBERS = {
    "min_bet": ("Minimum bet", ""),
    "max_bet": ("Maximum bet", "Leave it empty for no maximum."),
    "starting_chips": ("Starting bankroll", "For new members, and for a new season."),
    "daily_chips": ("Daily chips", "0 turns /daily off."),
    "top_up_chips": ("Top-up", "For a member who can't make the minimum bet."),
    "top_ups_a_day": ("Top-ups a day", "0 turns them off."),
    "gift_cap": ("Gifts a day, in chips", "The most that a member gives, or gets. 0 turns /give off."),
    "newcomer_days": (
        "Days that a newcomer waits",
        "After joining the server, before they can deal or stake against a member.",
    ),
    "betting_seconds": ("Seconds to bet", "Counted from a round's first bet."),
    "turn_seconds": ("Seconds to move", "Then the hand stands."),
    "alone_seconds": ("Seconds to move when alone", ""),
    "decks": ("Decks", ""),
    "max_hands": ("Hands after splitting", ""),
    "penetration": ("Percent dealt before a shuffle", "0 shuffles every round. A deep shoe can be counted."),
}
_NUMBERS_IN = {
    Part.RULES: ("decks", "penetration", "max_hands"),
    Part.CHIPS: ("min_bet", "max_bet", "starting_chips", "daily_chips"),
    Part.TIMERS: ("betting_seconds", "turn_seconds", "alone_seconds"),
    Part.EXTRAS: ("top_up_chips", "top_ups_a_day", "gift_cap", "newcomer_days"),
}
# Parts with fields and a reader of their own.
_OWN_FORMS = {
    Part.SCHEDULE: (unattended_forms.schedule_fields, unattended_forms.read_schedule),
    Part.ROLES: (unattended_forms.role_fields, unattended_forms.read_roles),
    Part.LOG: (unattended_forms.log_fields, unattended_forms.read_log),
}
_MAX_CHANNELS = 25
_CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


@explain.register
def _(refusal: OutOfBounds) -> str:
    return (
        f"Nothing was changed. **{_NUMBERS[refusal.key][0]}** takes a whole number from {_span(refusal.key)}."
    )


def settings_form(part: Part, settings: HouseSettings, exists: Callable[[int], bool]) -> ui.Modal:
    """Filled in with the settings as they are, but for channels and roles that no longer `exist`."""
    rules = settings.terms().rules
    fields = [_number(key, rules if part is Part.RULES else settings) for key in _NUMBERS_IN.get(part, ())]
    if part is Part.PRESETS:
        hint = "A new default starts from its own rules."
        fields += [
            _one_of("preset", "Default rules", PRESETS, settings.preset, hint),
            _any_of("on", "Members may also choose", {name: name for name in PRESETS}, settings.presets),
        ]
    elif part is Part.RULES:
        fields += [
            _one_of("blackjack_pays", "Blackjack pays", CHOICES["blackjack_pays"], rules.blackjack_pays),
            _switches("In play", RULE_SWITCHES, rules),
        ]
    elif part is Part.TABLES:
        fields += [
            _switches("At the table", _TABLE_SWITCHES, settings),
            _switches("During play", _SHOW_SWITCHES, settings, "show"),
            _channels(settings.channels, exists),
            _language(settings.language),
        ]
    elif part is Part.EXTRAS:
        fields += [_switches("Members may use", EXTRA_SWITCHES, settings)]
    elif part in _OWN_FORMS:
        fields += _OWN_FORMS[part][0](settings, exists)
    title = f"Rules of {settings.preset}" if part is Part.RULES else part.title()
    return form(title, custom_id("saved", part, _fingerprint(title, fields)), *fields)


def fingerprint_of(modal: ui.Modal) -> str:
    """It differs once any value that the form shows has changed."""
    return modal.custom_id.rpartition(":")[2]


def read_form(part: Part, reply: Reply) -> Edit:
    """The edit that a form asks for. It touches only the settings that the form showed."""
    if part in _OWN_FORMS:
        return _OWN_FORMS[part][1](reply)
    typed, chosen = reply.fields, answers_in(reply)
    ticked = chosen.get("on", [])
    values: dict[str, Any] = {
        key: parse_setting(key, typed.get(key, "")) for key in _NUMBERS_IN.get(part, ())
    }
    if part is Part.PRESETS:
        return lambda settings: with_presets(settings, typed["preset"], ticked)
    if part is Part.RULES:
        values |= {key: key in ticked for key in RULE_SWITCHES} | {"blackjack_pays": typed["blackjack_pays"]}
        return lambda settings: with_rules(settings, values)
    if part is Part.TABLES:
        values |= {key: key in ticked for key in _TABLE_SWITCHES}
        values |= {key: key in chosen["show"] for key in _SHOW_SWITCHES if "show" in chosen}
        values["channels"] = tuple(map(int, chosen.get("channels", [])))
        if "language" in chosen:
            values["language"] = next((name for name in chosen["language"] if name in shipped()), None)
    if part is Part.EXTRAS:
        values |= {key: key in ticked for key in EXTRA_SWITCHES}
    return lambda settings: replace(settings, **values)


def _fingerprint(title: str, fields: list[Item]) -> str:
    shown = json.dumps([title, *(item.to_component_dict() for item in fields)])
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def _span(key: str) -> str:
    return f"{BOUNDS[key].least:,} to {BOUNDS[key].most:,}"


def _number(key: str, holder: object) -> Item:
    (label, hint), value = _NUMBERS[key], getattr(holder, key)
    optional = key == "max_bet"
    shown = None if optional and value == MAX_AMOUNT else f"{value // BOUNDS[key].scale:,}"
    hint = f"{_span(key)}. {hint}".strip()
    return field(key, label, hint=hint, default=shown, required=not optional, max_length=MAX_TYPED)


def _one_of(name: str, label: str, values: Collection[RuleValue], now: str, hint: str | None = None) -> Item:
    options = [discord.RadioGroupOption(label=str(value), default=value == now) for value in values]
    return ui.Label(text=label, description=hint, component=ui.RadioGroup(custom_id=name, options=options))


def _any_of(name: str, label: str, labels: Mapping[str, str], ticked: Collection[str]) -> Item:
    options = [
        discord.CheckboxGroupOption(label=text, value=value, default=value in ticked)
        for value, text in labels.items()
    ]
    boxes: Item = ui.CheckboxGroup(
        custom_id=name, options=options, required=False, min_values=0, max_values=len(options)
    )
    return ui.Label(text=label, component=boxes)


def _switches(label: str, labels: Mapping[str, str], holder: object, name: str = "on") -> Item:
    return _any_of(name, label, labels, [key for key in labels if getattr(holder, key)])


def _channels(channels: Collection[int], exists: Callable[[int], bool]) -> Item:
    menu: Item = ui.ChannelSelect(
        custom_id="channels",
        channel_types=_CHANNEL_TYPES,
        placeholder="Any channel",
        required=False,
        min_values=0,
        max_values=_MAX_CHANNELS,
        default_values=[discord.Object(channel) for channel in channels if exists(channel)],
    )
    hint = "With their threads. Pick none to allow any channel."
    return ui.Label(text="Channels that may have tables", description=hint, component=menu)


def _language(now: str | None) -> Item:
    names = {"discord": say_as("option", "The server's language in Discord")}
    names |= {name: own_name(name) for name in shipped()}
    options = [
        discord.SelectOption(label=label, value=name, default=name == (now or "discord"))
        for name, label in names.items()
    ]
    return ui.Label(
        text=say_as("form label", "Language of public messages"),
        description=say_as("form hint", "A private reply follows the member's own language."),
        component=ui.Select(custom_id="language", options=options),
    )
