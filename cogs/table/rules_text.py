"""Rules as members meet them: the presets to choose from, and a set in plain words."""

from collections.abc import Iterator

from discord import app_commands

from blackjack.rules import PRESETS, RuleSet
from blackjack.side_bet import SIDE_BETS
from cogs.kit.text import counted

# For a command with a `rules` option.
offer_presets = app_commands.choices(rules=[app_commands.Choice(name=name, value=name) for name in PRESETS])


def rule_lines(rules: RuleSet) -> Iterator[str]:
    shuffle = f"once {rules.penetration}% is dealt" if rules.penetration else "after every round"
    yield f"{counted(rules.decks, 'deck')}, shuffled {shuffle}."
    yield f"A blackjack, 21 on your first two cards, pays {rules.blackjack_pays}."
    yield "Other wins pay 1:1. A tie is a push: your bet comes back."
    soft_17 = "hits" if rules.hit_soft_17 else "stands on"
    yield f"The dealer draws to 17, {soft_17} soft 17, and checks for blackjack before you move."
    yield f"Double on any two cards, {'also' if rules.double_after_split else 'but not'} after a split."
    pairs = (
        "two cards of one value (K-Q too)"
        if rules.split_unlike_tens
        else "two cards of one rank (K-K, not K-Q)"
    )
    yield f"Split {pairs}, up to {rules.max_hands} hands. 21 after a split is a plain 21."
    yield (
        f"Split aces {'may hit' if rules.hit_split_aces else 'take one card each'}, "
        f"and {'may' if rules.resplit_aces else 'may not'} be split again."
    )
    if rules.insurance:
        yield "Against an ace, insurance costs half your bet and pays 2:1 if the dealer has blackjack."
    if rules.surrender:
        yield "Surrender as your first move to get half your bet back."
    if rules.side_bet:
        offered = SIDE_BETS[rules.side_bet_name]
        pays = ", ".join(f"{line.title} {line.value}:1" for line in offered.pay_table)
        yield offered.rule.format(pays=pays)
