"""The sections of `/house settings` for the presets and the default preset's rules."""

from blackjack.coach import house_edge
from blackjack.rules import CHOICES, PRESETS, RuleSet, RuleValue
from blackjack.side_bet import SIDE_BETS
from bot.runtime.language import LazyText, lazy, lazy_as, say, say_as, say_count
from bot.runtime.worker import COACH
from bot.service.house.settings import parse_number, with_presets, with_rules
from bot.text import listed, percent, preset_name
from cogs.house.fields import any_of, number_field, one_of, switch_lines
from cogs.house.section import Exists, Section
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from cogs.table.words import rules_name
from db.guilds import HouseSettings
from db.settings import Number


def _rule(key: str, label: str, hint: str = "", *, percent: bool = False) -> Number:
    """It is stored among the rules, and is a setting only for its field."""
    least, most = int(CHOICES[key][0]), int(CHOICES[key][-1])
    return Number(key, label, default=least, least=least, most=most, hint=hint, group=None, percent=percent)


_NUMBERS = (
    _rule("decks", "Decks"),
    _rule(
        "penetration",
        "Percent dealt before a shuffle",
        "0 shuffles every round. A deep shoe can be counted.",
        percent=True,
    ),
    _rule("max_hands", "Hands after splitting"),
)
_SWITCHES: dict[str, LazyText] = {
    "hit_soft_17": lazy_as("option", "Dealer hits soft 17"),
    "double_after_split": lazy_as("option", "Double after a split"),
    "split_unlike_tens": lazy_as("option", "Split unlike tens (K-Q)"),
    "hit_split_aces": lazy_as("option", "Hit split aces"),
    "resplit_aces": lazy_as("option", "Split aces again"),
    "insurance": lazy_as("option", "Insurance"),
    "surrender": lazy_as("option", "Late surrender"),
    "side_bet": lambda: say_as("option", "{names} side bet", names=listed(SIDE_BETS, "or")),
}
_FAVOURS_PLAYER = lazy("**{rules}** favours the player by {edge}: best play wins chips from the house.")
_COUNTABLE = lazy(
    "A deep shoe can be counted, and a counter who raises their bets beats the house. "
    "Keep the maximum bet low, or shuffle every round."
)


class Presets(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        hint = say_as("form hint", "A new default starts from its own rules.")
        names = {name: preset_name(name) for name in PRESETS}
        return [
            one_of("preset", say_as("form label", "Default rules"), names, settings.preset, hint),
            any_of("on", say_as("form label", "Members may also choose"), names, settings.presets),
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        return with_presets(settings, reply.fields["preset"], answers_in(reply).get("on", []))

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        edges = {name: percent(edge, 2) for name, edge in (await _house_edges(settings)).items()}
        rules, edge = rules_name(settings.terms()), edges.pop(settings.preset)
        default = say("Default: {rules}, house edge {edge}", rules=rules, edge=edge)
        if others := [f"{preset_name(name)} ({edge})" for name, edge in edges.items()]:
            return [default, say("Members may choose {presets}", presets=listed(others, "or"))]
        # Translators: Another preset of rules.
        return [default, say("Members can't choose another")]

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        edge = percent(await COACH.run(house_edge, settings.terms().rules), 2)
        return [say("{rules}, house edge {edge}", rules=rules_name(settings.terms()), edge=edge)]


class Rules(Section):
    def form_title(self, settings: HouseSettings) -> str:
        return say_as("form title", "Rules of {preset}", preset=preset_name(settings.preset))

    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        rules, pays = settings.terms().rules, say_as("form label", "Blackjack pays")
        odds = {str(each): str(each) for each in CHOICES["blackjack_pays"]}
        return [
            *(number_field(number, getattr(rules, number.key)) for number in _NUMBERS),
            one_of("blackjack_pays", pays, odds, rules.blackjack_pays),
            # Translators: Above the rules that are in force.
            any_of("on", say_as("form label", "In play"), *_switches(rules)),
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        typed, ticked = reply.fields, answers_in(reply).get("on", [])
        values: dict[str, RuleValue] = {"blackjack_pays": typed["blackjack_pays"]}
        values |= {number.key: parse_number(number, typed.get(number.key, "")) for number in _NUMBERS}
        return with_rules(settings, values | {key: key in ticked for key in _SWITCHES})

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        rules = settings.terms().rules
        hands = say_count("up to {count} hand", "up to {count} hands", rules.max_hands)
        # Translators: What a blackjack pays, such as 3:2.
        pays = say("Pays {odds}", odds=rules.blackjack_pays)
        return [_shoe_line(rules), f"{pays} · {hands}", *switch_lines(*_switches(rules))]


GAME = Presets("presets", lazy_as("form title", "Game"), lazy_as("option", "Which blackjack is played"))
RULES = Rules("rules", lazy_as("form title", "Rules"), lazy_as("option", "Decks, splits and payouts"))


async def _house_edges(settings: HouseSettings) -> dict[str, float]:
    return {
        name: await COACH.run(house_edge, settings.terms(name).rules) for name in settings.allowed_presets
    }


def _switches(rules: RuleSet) -> tuple[dict[str, str], list[str]]:
    labels = {key: label() for key, label in _SWITCHES.items()}
    return labels, [key for key in labels if getattr(rules, key)]


def _shoe_line(rules: RuleSet) -> str:
    if rules.penetration:
        decks, share = rules.decks, percent(rules.penetration / 100)
        return say_count(
            "{count} deck, shuffled at {share}", "{count} decks, shuffled at {share}", decks, share=share
        )
    return say_count("{count} deck, shuffled every round", "{count} decks, shuffled every round", rules.decks)


async def rule_warnings(settings: HouseSettings) -> list[str]:
    warnings = [
        _FAVOURS_PLAYER(rules=rules_name(settings.terms(name)), edge=percent(-edge, 2))
        for name, edge in (await _house_edges(settings)).items()
        if edge < 0
    ]
    return [*warnings, _COUNTABLE()] if settings.terms().rules.penetration else warnings
