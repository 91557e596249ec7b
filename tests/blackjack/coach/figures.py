"""Reading the reference figures, and writing cards without their suits."""

import csv
from pathlib import Path

from blackjack.cards import Card, parse_card
from blackjack.rules import CHOICES, RuleSet

REFERENCE_RULES = RuleSet(hit_split_aces=False, resplit_aces=False)


def reference(name: str) -> list[dict[str, str]]:
    with (Path(__file__).parent / "reference" / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def rules_of(row: dict[str, str]) -> RuleSet:
    def read(text: str) -> bool | int | str:
        return int(text) if text.isdigit() else {"true": True, "false": False}.get(text, text)

    return REFERENCE_RULES.changed({key: read(text) for key, text in row.items() if key in CHOICES})


def card(rank: str) -> Card:
    return parse_card(f"{rank}S")


def cards(ranks: str) -> list[Card]:
    return [card(rank) for rank in ranks.split()]
