"""What each achievement asks of a round."""

import pytest

from cogs.achievements import rules as achievements
from cogs.achievements import words
from tests.support.profiles import performance

DEALER = None
# The seat that earns it, the number of seats, the cards as dealt and the moves.
EARNED = {
    "natural": (0, 1, "AS 9D KH 9C", ""),
    "suited": (0, 1, "AH 9D KH 9C", ""),
    "original": (0, 1, "JC 9D AS 9C", ""),
    "standoff": (0, 1, "AS KD KH AC", ""),
    "five_cards": (0, 1, "2S 9D 3H 9C 2D 4C 9S", "hit hit hit stand"),
    "sevens": (0, 1, "7S 9D 7H 9C 7D", "hit"),
    "run": (0, 1, "8S 9D 6H 9C 7D", "hit"),
    "bullseye": (0, 1, "5S 9D 6H 9C KD", "double"),
    "twin_aces": (0, 1, "AS 9D AH 9C KD QD", "split"),
    "hat_trick": (0, 1, "8S 7D 8H KC 8D KS KH KD", "split split stand stand stand"),
    "bad_beat": (0, 1, "KS 5D QH 4C 5S 7S", "stand"),
    "hit_16": (0, 1, "KS KD 6H 9C KH", "hit"),
    "hit_12": (0, 1, "KS 2D 2H 9C KH", "hit"),
    "stand_12": (0, 1, "KS 5D 2H KC KH", "stand"),
    "hit_soft_18": (0, 1, "AS 9D 7H 9C 2H", "hit stand"),
    "double_11": (0, 1, "5S KD 6H 9C 2D", "double"),
    "split_8s": (0, 1, "8S KD 8H 9C KS KH", "split stand stand"),
    "split_9s": (0, 1, "9S 8D 9H 9C KS KH", "split stand stand"),
    "surrender": (0, 1, "KS KD 6H 9C", "surrender"),
    "no_insurance": (0, 1, "KS AD QH 8C", "decline stand"),
    "dealer": (DEALER, 1, "KS 9D QH 9C", "stand"),
    "busy_dealer": (DEALER, 3, "KS KS KS 9D QH QH QH 9C", "stand stand stand"),
    "dealers_natural": (DEALER, 1, "KS KD QH AC", ""),
    "sweep": (DEALER, 2, "KS KS KD 9H 9H QC", "stand stand"),
    "all_win": (2, 3, "KS KS KS 9D QH QH QH 9C", "stand stand stand"),
}


def earned(*round_, **options):
    return set(achievements.earned_in(performance(*round_, **options)))


@pytest.mark.parametrize("key", EARNED)
def test_an_achievement_is_earned_by_its_round(key):
    assert key in earned(*EARNED[key])


def test_an_ordinary_round_earns_none():
    assert earned(0, 1, "KS 9D QH 9C", "stand") == set()
    assert earned(DEALER, 2, "KS KS KD 9H QH QC", "stand stand") == {"dealer"}


def test_every_key_has_its_words_and_its_round():
    milestones = "full_day", "teamwork", "contender", "prize", "champion"
    assert set(words.ACHIEVEMENTS) == {*achievements.OF_A_ROUND, *milestones}
    assert set(achievements.OF_A_ROUND) - set(EARNED) == {"bluff", "winning_bluff"}


def test_a_wrong_move_earns_nothing_however_well_it_ends():
    # Hitting 14 against a 6 makes three sevens. Hitting 16 was right, and hitting 17 then was not.
    for round_ in (0, 1, "7S 6D 7H KC 7D KS", "hit"), (0, 1, "KS KD 6H 9C AH 4S", "hit hit"):
        assert earned(*round_) == set()
