"""The audit's figures, on honest shoes and on rigged ones."""

import json

import pytest

from blackjack.rules import CLASSIC, RuleSet
from blackjack.shuffle_audit import audit_shoes
from tests.support.dealing import deal, hit_below_17, stand


@pytest.mark.parametrize(
    ("rules", "seats", "policy"),
    [(CLASSIC, 1, hit_below_17), (CLASSIC, 7, stand), (RuleSet(decks=1, penetration=90), 3, hit_below_17)],
)
def test_honest_shoes_pass_however_badly_they_are_played(rules, seats, policy):
    audit = audit_shoes(deal(rules, 400, seats=seats, policy=policy))
    assert audit.failures == [] and audit.rounds > 300
    assert all(figure.can_tell and not figure.unusual for figure in audit.figures)
    assert sum(figure.seen for figure in audit.ranks.values()) == audit.cards
    assert sum(figure.expected for figure in audit.ranks.values()) == pytest.approx(audit.cards)


def test_naturals_are_expected_at_the_known_rate():
    naturals = audit_shoes(deal(CLASSIC, 100, seats=2, policy=stand)).player_naturals
    chance = 2 * (24 / 312) * (96 / 311)
    assert naturals.expected == pytest.approx(200 * chance)
    assert naturals.variance == pytest.approx(200 * chance * (1 - chance))


def test_a_house_that_picks_its_shoes_is_flagged_though_each_verifies():
    def suits_the_house(records):
        cards = json.loads(*records.values())["cards"]
        return cards[1][0] in "A1JQK" and "A" not in cards[0] + cards[2]

    audit = audit_shoes(shoe for shoe in deal(CLASSIC, 1200) if suits_the_house(shoe[1]))
    assert audit.failures == []
    assert audit.player_naturals.unusual and audit.dealer_naturals.unusual and audit.player_net.unusual


def test_a_few_lucky_rounds_raise_no_alarm():
    lucky = [shoe for shoe in deal(CLASSIC, 100) if audit_shoes([shoe]).player_naturals.seen][:2]
    audit = audit_shoes(lucky)
    assert audit.player_naturals.seen == 2
    assert not any(figure.unusual for figure in audit.figures)


def test_a_damaged_shoe_is_a_failure_and_the_rest_are_still_checked():
    shoes = deal(CLASSIC, 4)
    shoes[0][0].shoe.secret = "not hex"
    shoes[1][1].clear()
    shoes[2][1][3] = "{"
    audit = audit_shoes(shoes)
    assert (len(audit.failures), audit.rounds) == (3, 1)
