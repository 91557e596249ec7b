from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack.coach import advise, advise_insurance
from blackjack.coach.composition import shoe_without
from blackjack.coach.dealer_odds import Dealer, chance_of_natural, standing_chances
from blackjack.coach.draws import draws_within
from blackjack.coach.values import solve
from blackjack.errors import Malformed
from blackjack.moves import Move
from blackjack.rules import CLASSIC, PRESETS, RuleSet
from tests.blackjack.coach.figures import REFERENCE_RULES, card, cards, reference, rules_of

POSITIONS = reference("action_ev")
VEGAS = PRESETS["vegas"]


def name(row):
    return f"{row['hand']} v {row['up']}, {row['decks']} decks"


@pytest.mark.parametrize("row", POSITIONS, ids=name)
def test_stand_hit_and_double_match_the_analyser(row):
    ev = advise(rules_of(row), cards(row["hand"]), card(row["up"])).ev
    ev.pop(Move.SPLIT, None)
    expected = {move: float(row[move]) for move in (Move.STAND, Move.HIT, Move.DOUBLE) if row[move]}
    assert ev == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("row", [row for row in POSITIONS if row["split_2_hands"]], ids=name)
def test_splits_match_the_analyser(row):
    def split(max_hands):
        rules = rules_of(row).changed({"max_hands": max_hands})
        return advise(rules, cards(row["hand"]), card(row["up"])).ev[Move.SPLIT]

    once = float(row["split_2_hands"])
    tolerance = 5e-4 if row["decks"] == "1" else 5e-5
    assert split(2) == pytest.approx(once, abs=tolerance)
    assert split(3) == pytest.approx(max(once, float(row["split_3_hands"] or once)), abs=tolerance)


def test_the_dealers_totals_match_the_analyser():
    for row in reference("dealer_outcomes"):
        rules, up = rules_of(row), card(row["up"]).points
        shoe = shoe_without(rules.decks, [up])
        [[chances]] = standing_chances(Dealer(rules.hit_soft_17, up), shoe, draws_within(0))
        if row["given_no_natural"] == "true":
            chances = chances / (1 - chance_of_natural(shoe, up))
        assert list(chances) == pytest.approx([float(row[f"p{total}"]) for total in range(17, 22)], abs=1e-8)


def test_surrender_is_worth_half_the_bet_and_only_as_the_first_move():
    advice = advise(VEGAS, cards("10 6"), card("K"))
    assert (advice.best, advice.ev[Move.SURRENDER]) == (Move.SURRENDER, -0.5)
    assert set(advise(VEGAS, cards("10 4 2"), card("K")).ev) == {Move.HIT, Move.STAND}
    assert Move.SURRENDER not in advise(VEGAS, cards("10 6"), card("K"), hands=2, from_split=True).ev


def test_only_the_moves_on_offer_are_advised():
    assert advise(CLASSIC, cards("6 5"), card("6")).best is Move.DOUBLE
    advice = advise(CLASSIC, cards("6 5"), card("6"), legal=[Move.HIT, Move.STAND])
    assert (advice.best, set(advice.ev)) == (Move.HIT, {Move.HIT, Move.STAND})


def test_unlike_tens_split_only_where_the_rules_say():
    assert Move.SPLIT not in advise(CLASSIC, cards("K Q"), card("6")).ev
    assert advise(VEGAS, cards("K Q"), card("6")).ev == advise(VEGAS, cards("K K"), card("6")).ev


def test_a_resplit_is_worth_less_as_the_room_for_hands_runs_out():
    def split(rules, hands):
        return advise(rules, cards("8 8"), card("6"), hands=hands, from_split=hands > 1).ev.get(Move.SPLIT)

    assert split(VEGAS, 1) > split(VEGAS, 2) > split(VEGAS, 3) == split(VEGAS.changed({"max_hands": 2}), 1)
    assert split(VEGAS, 4) is None


@pytest.mark.parametrize(
    ("changes", "moves"),
    [
        ({}, "stand hit double split"),
        ({"double_after_split": False}, "stand hit split"),
        ({"hit_split_aces": False}, "stand split"),
        ({"resplit_aces": False}, "stand hit double"),
    ],
)
def test_split_aces_get_the_moves_that_the_rules_leave_them(changes, moves):
    advice = advise(CLASSIC.changed(changes), cards("A A"), card("6"), hands=2, from_split=True)
    assert list(advice.ev) == moves.split()


def test_each_freedom_for_split_aces_adds_to_their_value():
    def split(**changes):
        return advise(REFERENCE_RULES.changed(changes), cards("A A"), card("6")).ev[Move.SPLIT]

    assert split() < split(resplit_aces=True) < split(hit_split_aces=True)
    assert split(hit_split_aces=True) < split(hit_split_aces=True, resplit_aces=True)


def test_21_can_only_stand_and_is_a_natural_only_unsplit():
    assert advise(CLASSIC, cards("A K"), card("A")).ev == {Move.STAND: 1.5}
    assert advise(RuleSet(blackjack_pays="6:5"), cards("A K"), card("5")).ev == {Move.STAND: 1.2}
    [(move, value)] = advise(CLASSIC, cards("A K"), card("5"), hands=2, from_split=True).ev.items()
    assert move is Move.STAND
    assert 0.8 < value < 1


def test_the_chance_to_bust():
    assert advise(CLASSIC, cards("A 7"), card("9")).bust_chance == 0
    assert advise(CLASSIC, cards("10 2"), card("5")).bust_chance == pytest.approx(95 / 309)
    # The hole card is one of the 34 cards that are not tens, so the 15 tens lie among the other 48.
    assert advise(RuleSet(decks=1), cards("10 2"), card("A")).bust_chance == pytest.approx(15 / 48)


def test_insurance_is_declined_even_with_the_best_cards_for_it():
    advice = advise_insurance(VEGAS.changed({"decks": 1}), cards("5 4"))
    assert advice.ev == pytest.approx({Move.DECLINE: 0, Move.INSURE: (2 * 16 - 33) / 49 / 2})
    assert (advice.best, advice.bust_chance) == (Move.DECLINE, 0)


def test_a_hand_from_two_shoes_may_hold_more_copies_than_one_has():
    advice = advise(RuleSet(decks=1), cards("A A A A A 2"), card("A"))
    assert all(-1 < value < 1 for value in advice.ev.values())


@pytest.mark.parametrize(("hand", "legal"), [("10", None), ("10 6 9", None), ("10 6", [Move.SPLIT])])
def test_a_hand_with_no_move_is_refused(hand, legal):
    with pytest.raises(Malformed):
        advise(CLASSIC, cards(hand), card("5"), legal=legal)


def test_threads_agree_and_one_answer_cannot_spoil_the_next():
    def ask(_):
        ev = advise(CLASSIC, cards("2 2"), card("3")).ev
        return ev.pop(Move.SPLIT), ev.pop(Move.HIT)

    solve.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1
