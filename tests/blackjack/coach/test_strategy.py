import pytest

from blackjack.coach import UP_CARDS, chart, chart_move
from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.rules import CLASSIC, PRESETS
from tests.blackjack.coach.figures import REFERENCE_RULES, card, cards, reference, rules_of

FILLER_ROWS = {("hard", "4"), ("soft", "12")}


def letters(rules):
    return {(row.kind, row.hand): row.letters for row in chart(rules).rows}


@pytest.mark.parametrize("surrender", [False, True])
@pytest.mark.parametrize("hit_soft_17", [False, True])
def test_the_six_deck_chart_is_the_published_one(hit_soft_17, surrender):
    rules = REFERENCE_RULES.changed({"hit_soft_17": hit_soft_17, "surrender": surrender})
    published = {
        (row["kind"], row["hand"]): tuple(row[up] for up in UP_CARDS)
        for row in reference("basic_strategy")
        if rules_of(row) == rules
    }
    computed = letters(rules)
    assert list(computed) == list(published)
    assert {row for row in published if computed[row] != published[row]} <= FILLER_ROWS


def test_the_presets_with_six_decks_play_by_the_published_charts():
    assert letters(CLASSIC) == letters(REFERENCE_RULES)
    assert letters(PRESETS["vegas"]) == letters(
        REFERENCE_RULES.changed({"hit_soft_17": True, "surrender": True})
    )


def test_the_chart_follows_the_rules():
    single_deck = letters(PRESETS["single-deck"])
    assert single_deck["hard", "9"][UP_CARDS.index("2")] == "Dh"
    assert "P" not in single_deck["pair", "4"]


@pytest.mark.parametrize(
    ("hand", "up", "legal", "move"),
    [
        ("A 7", "4", "hit stand double", "double"),
        ("A 3 4", "4", "hit stand", "stand"),
        ("8 8", "A", "hit stand double split surrender", "surrender"),
        ("8 8", "A", "hit stand double split", "split"),
        ("8 8", "A", "hit stand double", "hit"),
        ("8 8", "6", "hit stand", "stand"),
        ("K Q", "6", "hit stand double split", "stand"),
        ("A A", "K", "stand split", "split"),
        ("A A", "K", "stand", "stand"),
    ],
)
def test_the_chart_gives_its_first_legal_choice(hand, up, legal, move):
    offered = [Move(name) for name in legal.split()]
    assert chart(PRESETS["vegas"]).move(Hand(cards(hand)), card(up), offered) == move
    assert chart_move(PRESETS["vegas"], Hand(cards(hand)), card(up), offered) == move
