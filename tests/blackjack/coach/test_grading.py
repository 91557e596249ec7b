import pytest

from blackjack.chips import CHIP
from blackjack.coach import grade, grading
from blackjack.errors import Malformed
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.rules import CLASSIC, PRESETS
from tests.blackjack.coach.figures import card, cards


def record(shoe, moves, *, bets=(100,), rules=CLASSIC):
    stakes = tuple(bet * CHIP for bet in bets)
    return Record(rules, stakes, (0,) * len(bets), tuple(cards(shoe)), tuple(map(Move, moves.split())))


def verdicts(decisions):
    return [(decision.seat, decision.best, decision.mistake) for decision in decisions]


def test_a_mistake_costs_the_value_given_up_on_that_seats_bet():
    first, second = grade(record("10 6 10 9 5 8 2", "stand hit", bets=(5, 100)))
    assert (first.mistake, first.cost) == (False, 0)
    assert (second.index, second.seat, second.cards, second.up) == (1, 1, tuple(cards("6 5")), card("10"))
    assert (second.move, second.best, second.mistake) == (Move.HIT, Move.DOUBLE, True)
    assert second.cost == round((0.178452 - 0.118582) * 100 * CHIP)


@pytest.mark.parametrize("move", ["hit", "stand"])
def test_where_the_chart_and_the_exact_cards_differ_both_are_right(move):
    _, decision = grade(record("10 10 4 8 2 9", f"hit {move}"))
    assert (decision.cards, decision.mistake, decision.cost) == (tuple(cards("10 4 2")), False, 0)


def test_chart_play_needs_no_expected_values(monkeypatch):
    monkeypatch.delattr(grading, "advise")
    decisions = grade(record("8 6 8 10 3 K 9 2", "split double stand"))
    assert [decision.mistake for decision in decisions] == [False] * 3


def test_a_move_that_the_player_could_not_pay_for_is_not_expected():
    hit_11 = record("6 6 5 10 9", "hit stand")
    assert verdicts(grade(hit_11))[0] == (0, Move.DOUBLE, True)
    assert verdicts(grade(hit_11, unaffordable={0}))[0] == (0, Move.HIT, False)
    assert verdicts(grade(record("6 6 5 10", "stand"), unaffordable={0})) == [(0, Move.HIT, True)]
    assert verdicts(grade(record("8 6 8 10", "stand"), unaffordable={0})) == [(0, Move.STAND, False)]


def test_a_pair_is_played_as_its_total_once_the_seat_is_full():
    decisions = grade(record("8 6 8 10 8 8 8 10", "split split stand stand stand"))
    assert not any(decision.mistake for decision in decisions)
    assert verdicts(grade(record("8 6 8 10 8 10", "split stand")))[1] == (0, Move.SPLIT, True)


def test_insuring_is_a_mistake_even_when_it_wins():
    insured, declined = grade(
        record("9 9 A 9 9 K", "insure decline", bets=(100, 100), rules=PRESETS["vegas"])
    )
    assert verdicts([insured, declined]) == [(0, Move.DECLINE, True), (1, Move.DECLINE, False)]
    assert insured.cost == round((213 - 2 * 96) / 309 * 50 * CHIP)


def test_a_natural_leaves_nothing_to_grade():
    assert grade(record("A 9 K 9", "")) == []


def test_an_illegal_move_is_refused():
    with pytest.raises(Malformed, match="illegal"):
        grade(record("10 9 6 9", "split"))
