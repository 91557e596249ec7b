"""All of a server's settings on one screen."""

from collections.abc import Iterator, Mapping

from discord import ui

from blackjack.chips import MAX_AMOUNT
from blackjack.rules import RuleSet
from cogs.house.forms import EXTRA_SWITCHES, RULE_SWITCHES, Part
from cogs.kit.layout import Layout, button, row
from cogs.kit.text import counted, listed, number
from cogs.table.words import rules_name
from db.guilds import HouseSettings

_HEADING = (
    "### House settings\n-# Open tables take up a change from their next round. Tournaments keep their terms."
)


def settings_screen(settings: HouseSettings, edges: Mapping[str, float], rules_seen: str) -> Layout:
    """`edges` holds the house edge of each allowed preset. `rules_seen` is the rules form's fingerprint."""
    terms = settings.terms()
    maximum = ", no maximum" if settings.max_bet == MAX_AMOUNT else f" to {number(settings.max_bet)}"
    daily = f"{number(settings.daily_chips)} daily" if settings.daily_chips else "no daily chips"
    channels = (
        listed(f"<#{channel}>" for channel in settings.channels) if settings.channels else "any channel"
    )
    others = [f"{name} ({edges[name]:.2%})" for name in settings.allowed_presets if name != settings.preset]
    sections = {
        Part.PRESETS: [
            f"Default: {rules_name(terms)}, house edge {edges[settings.preset]:.2%}",
            f"Members may choose {listed(others, 'or')}" if others else "Members can't choose another",
        ],
        Part.RULES: list(_rule_lines(terms.rules)),
        Part.CHIPS: [
            f"Bets from {number(settings.min_bet)}{maximum}",
            f"Start with {number(settings.starting_chips)} · {daily}",
        ],
        Part.TIMERS: [
            f"{settings.betting_seconds} s to bet",
            f"{settings.turn_seconds} s to move, {settings.alone_seconds} s when alone",
        ],
        Part.TABLES: [
            f"{'Picture' if settings.picture else 'Text only'} · hints {'on' if settings.hints else 'off'}",
            f"{'Paced' if settings.paced else 'Instant'} dealer",
            f"Reminders {'on' if settings.reminders else 'off'}",
            "Commitment on the table" if settings.commitment_line else "Commitment in More",
            "Members may deal" if settings.member_dealers else "Only the bot deals",
            f"Open in {channels}",
        ],
        Part.EXTRAS: list(_extra_lines(settings)),
    }
    edit = [button(part.title(), "house", part) for part in Part]
    warnings = "\n".join(f"⚠️ {warning}" for warning in _warnings(settings, edges))
    restore = (
        [row(button(f"Restore {settings.preset} rules", "restore", rules_seen))] if settings.rules else []
    )
    return Layout(
        _HEADING,
        *("\n".join([f"**{part.title()}**", *lines]) for part, lines in sections.items()),
        ui.Separator(),
        # Beside the buttons, where an admin is looking when a form closes.
        warnings,
        "-# Choose what to change:",
        row(*edit[:3]),
        row(*edit[3:]),
        *restore,
    )


def _rule_lines(rules: RuleSet) -> Iterator[str]:
    shuffle = f"at {rules.penetration}%" if rules.penetration else "every round"
    yield f"{counted(rules.decks, 'deck')}, shuffled {shuffle}"
    yield f"Pays {rules.blackjack_pays} · up to {rules.max_hands} hands"
    yield from _switch_lines(RULE_SWITCHES, rules)


def _extra_lines(settings: HouseSettings) -> Iterator[str]:
    top_ups = f"{counted(settings.top_ups_a_day, 'top-up')} of {number(settings.top_up_chips)} a day"
    yield top_ups if settings.tops_up else "No top-ups"
    yield f"Gifts of up to {number(settings.gift_cap)} a day" if settings.gift_cap else "No gifts"
    if settings.newcomer_days:
        yield f"Newcomers play against members after {counted(settings.newcomer_days, 'day')}"
    yield from _switch_lines(EXTRA_SWITCHES, settings)


def _switch_lines(switches: Mapping[str, str], holder: object) -> Iterator[str]:
    for state, heading in ((True, "On"), (False, "Off")):
        names = [
            name[0].lower() + name[1:]
            for key, name in switches.items()
            if bool(getattr(holder, key)) is state
        ]
        if names:
            yield f"*{heading}:* {', '.join(names)}"


def _warnings(settings: HouseSettings, edges: Mapping[str, float]) -> Iterator[str]:
    for name, edge in edges.items():
        if edge < 0:
            yield (
                f"**{rules_name(settings.terms(name))}** favours the player by {-edge:.2%}: "
                "best play wins chips from the house."
            )
    if settings.terms().rules.penetration:
        yield (
            "A deep shoe can be counted, and a counter who raises their bets beats the house. "
            "Keep the maximum bet low, or shuffle every round."
        )
    if settings.starting_chips < settings.min_bet:
        yield "New members start with less than the minimum bet."
    if settings.tops_up and settings.top_up_chips < settings.min_bet:
        yield "A top-up is less than the minimum bet."
