"""Short runs of the economy's benchmark."""

import pytest

from benchmarks.economy import after_import, play, share
from benchmarks.economy_evenings import share_that_meet_limit
from benchmarks.economy_farms import buy_roles, farm, lose_on_purpose, moved_in_an_evening
from benchmarks.economy_players import books_agree
from blackjack.chips import CHIP
from db.guilds import HouseSettings


@pytest.fixture(params=[1, 1000])
def scale(request):
    return request.param


@pytest.fixture
def settings(scale):
    return HouseSettings() if scale == 1 else after_import(HouseSettings())


async def test_the_quick_books_agree_with_the_service(settings):
    assert await books_agree(settings, seed=1, days=1)


async def test_a_casual_player_finishes_a_mission_on_most_days():
    people = await play(HouseSettings(), seed=1, servers=15, days=14, kinds=["casual"])
    assert share(people, "mission_days", "days") >= 0.9


async def test_eight_fresh_accounts_move_the_allowance_and_no_more(settings, scale):
    assert await moved_in_an_evening(settings, seed=1) == 3300 * CHIP * scale


@pytest.mark.parametrize("scheme", [lose_on_purpose, buy_roles])
async def test_spare_accounts_add_only_one_daily_on_each_further_day(scheme):
    counts = (await farm(HouseSettings(), 1, scheme, days=3, spares=5)).counts
    assert counts["dealt"] + counts["given"] == (3300 + 2 * 200) * CHIP
    assert counts["spent"] == (-5000 * CHIP if scheme is buy_roles else 0)


def test_honest_friends_seldom_meet_the_limit():
    assert share_that_meet_limit(HouseSettings(), seed=1, evenings=150) < 0.02
    assert share_that_meet_limit(HouseSettings(allowance_percent=100), seed=1, evenings=20) > 0.2
