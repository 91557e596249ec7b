"""All of a server's settings on one screen."""

from collections.abc import Iterator, Mapping

from discord import ui

from blackjack.chips import MAX_AMOUNT
from blackjack.coach import house_edge
from blackjack.rules import RuleSet
from bot.runtime.language import own_name, shipped
from bot.runtime.worker import COACH
from bot.service.house.status import Status
from cogs.house.forms import EXTRA_SWITCHES, RULE_SWITCHES, Part
from cogs.house.unattended_words import alert_line, role_lines, schedule_lines
from cogs.kit.layout import Layout, button, row
from cogs.kit.text import counted, listed, number
from cogs.table.words import rules_name
from db.guilds import HouseSettings

_ALERTS_SHOWN = 5
_HEADING = (
    "### House settings\n-# Open tables take up a change from their next round. Tournaments keep their terms."
)


async def house_edges(settings: HouseSettings) -> dict[str, float]:
    return {
        name: await COACH.run(house_edge, settings.terms(name).rules) for name in settings.allowed_presets
    }


async def changed_lines(before: HouseSettings, after: HouseSettings) -> list[str]:
    """The lines of the screen that differ, the old ones struck out."""
    old, new = [_sections(each, await house_edges(each), Status()) for each in (before, after)]
    lines = []
    for part in Part:
        if old[part] != new[part]:
            lines.append(f"**{part.title()}**")
            lines += [f"~~{line}~~" for line in old[part] if line not in new[part]]
            lines += [line for line in new[part] if line not in old[part]]
    return lines


def _sections(settings: HouseSettings, edges: Mapping[str, float], status: Status) -> dict[Part, list[str]]:
    terms = settings.terms()
    maximum = ", no maximum" if settings.max_bet == MAX_AMOUNT else f" to {number(settings.max_bet)}"
    daily = f"{number(settings.daily_chips)} daily" if settings.daily_chips else "no daily chips"
    channels = (
        listed(f"<#{channel}>" for channel in settings.channels) if settings.channels else "any channel"
    )
    others = [f"{name} ({edges[name]:.2%})" for name in settings.allowed_presets if name != settings.preset]
    return {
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
            *([own_name(settings.language)] if settings.language in shipped() else []),
        ],
        Part.EXTRAS: list(_extra_lines(settings)),
        Part.SCHEDULE: list(schedule_lines(settings.schedule, status.due)),
        Part.ROLES: role_lines(settings),
        Part.LOG: [f"In <#{settings.log_channel}>" if settings.log_channel else "No log channel"],
    }


def settings_screen(
    settings: HouseSettings, edges: Mapping[str, float], status: Status, rules_seen: str
) -> Layout:
    """`edges` holds the house edge of each allowed preset. `rules_seen` is the rules form's fingerprint."""
    sections = _sections(settings, edges, status)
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
        "\n".join(alert_line(*alert) for alert in list(status.alerts.items())[:_ALERTS_SHOWN]),
        "-# Choose what to change:",
        row(*edit[:3]),
        row(*edit[3:6]),
        row(*edit[6:]),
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
