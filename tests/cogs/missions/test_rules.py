"""What each mission asks of a round."""

import pytest

from cogs.missions import rules as missions
from cogs.missions import words
from db.guilds import HouseSettings
from db.personal import books_of
from tests.support.profiles import performance


def steps(*round_, **options):
    played = performance(*round_, **options)
    return {each.key: int(each.feat(played)) for each in missions.ALL if each.feat(played)}


def test_every_mission_has_its_name():
    assert set(words.NAMES) == {each.key for each in missions.ALL}


def test_every_day_has_a_mission_that_a_dozen_wrong_rounds_finish():
    wrong = performance(0, 1, "KS KD QH 9C KH", "hit")
    for guild_id in (7, books_of(7)):
        for day in range(30):
            assert any(12 * each.feat(wrong) >= each.target for each in missions.of_day(guild_id, day))


def test_the_missions_and_the_challenge_come_to_one_daily():
    assert HouseSettings().daily_chips == 3 * missions.REWARD + missions.CHALLENGE_REWARD


def test_a_wrong_move_is_only_a_round_played_however_well_it_ends():
    assert steps(0, 1, "7S 6D 7H KC 7D KS", "hit") == {"played": 1}


def test_a_right_move_counts_though_a_wrong_one_follows():
    assert steps(0, 1, "KS KD 6H 9C AH 4S", "hit hit") == dict.fromkeys(
        ("played", "hits", "stiff_hits", "against_tens"), 1
    )


def test_a_soft_hand_is_played_right_only_if_all_its_moves_are():
    assert "soft_hands" not in steps(0, 1, "AS KD 2H 9C 2S", "hit stand")


@pytest.mark.parametrize("cards", ["AS 9D KH 9C", "9S KD 7H AC"])
def test_a_blackjack_on_either_side_is_a_round_without_a_mistake(cards):
    assert steps(0, 1, cards, "") == {"played": 1, "rounds": 1}


@pytest.mark.parametrize(
    ("cards", "moves"), [("4S KD 5H 9C 7S", "hit stand"), ("4S KD 5H 9C 7S KH", "hit hit")]
)
def test_the_coachs_best_move_and_the_charts_are_both_right(cards, moves):
    """On 4, 5, 7 against a 10 the chart hits, and the coach stands."""
    counted = steps(0, 1, cards, moves)
    assert (counted["rounds"], counted["against_tens"]) == (1, 2)


def test_a_double_that_cannot_be_paid_for_is_no_mistake():
    round_ = 0, 1, "5S 6D 6H KC KH KS", "hit"
    assert "rounds" not in steps(*round_) and "rounds" in steps(*round_, unaffordable=[0])


def test_company_and_a_shared_win_ask_for_no_right_move():
    assert steps(0, 2, "2S KS 6D 3H QH KC KD", "stand stand") == {"played": 1, "company": 1, "shared_win": 1}


@pytest.mark.parametrize("bet", [1, 1_000_000])
def test_missions_count_right_moves_whatever_the_bet(bet):
    assert steps(0, 1, "AS KD 5H 9C KH 4S", "hit hit stand", bet=bet) == {
        **{"played": 1, "rounds": 1, "hits": 2, "stands": 1, "stiff_hits": 1},
        **{"soft_hands": 1, "long_rounds": 1, "against_tens": 3},
    }
    assert steps(1, 2, "KS KS 6D QH 3H KC KD", "stand stand", bet=bet) == dict.fromkeys(
        ("played", "rounds", "stands", "stiff_stands", "company", "shared_win"), 1
    )


def test_a_personal_bankroll_gets_three_missions_that_need_no_company():
    for day in range(30):
        keys = {each.key for each in missions.of_day(books_of(7), day)}
        assert len(keys - {"company", "shared_win"}) == 3
