"""What follows a server's daily."""

import pytest

from blackjack.chips import CHIP
from cogs.gifts.service import GIFT_CAP
from cogs.top_ups.service import TOP_UP_CHIPS
from cogs.tournament.rules.signup import read_buy_in, table_terms
from db.guilds import HouseSettings


def house(daily, start=1000):
    return HouseSettings(daily_chips=daily * CHIP, starting_chips=start * CHIP)


@pytest.mark.parametrize(
    ("settings", "amount", "scaled"),
    [
        (house(200), 1255, 1255),
        (house(200_000), 1250, 1_250_000),
        (house(333), 100, 160),
        (house(123_456), 250, 150_000),
        (house(1), 20, 1),
        (house(5000), 0, 0),
        (house(10**9), 10_000, 5 * 10**10),
        (house(0), 250, 250),
        (house(0, start=10**6), 250, 250_000),
        (house(0, start=0), 250, 250),
    ],
)
def test_a_scaled_amount_is_a_round_figure(settings, amount, scaled):
    assert settings.scaled(amount * CHIP) == scaled * CHIP


def test_limits_and_bets_follow_the_daily_but_a_tournaments_stacks_do_not():
    settings = house(200_000)
    assert settings[TOP_UP_CHIPS] == settings[GIFT_CAP] == 100_000 * CHIP
    assert settings.allowance == 3_300_000 * CHIP
    assert read_buy_in(None, 0, settings.terms()) == 100_000 * CHIP
    assert table_terms(settings.terms(), 10) == table_terms(HouseSettings().terms(), 10)


def test_amounts_that_a_release_stored_stay_as_they_are():
    settings = HouseSettings.from_json('{"daily_chips":20000000,"top_up_chips":5000,"gift_cap":0}')
    assert (settings[TOP_UP_CHIPS], settings[GIFT_CAP]) == (50 * CHIP, 0)


async def test_a_typed_amount_stays_and_an_empty_one_follows(office):
    await office.edit("extras", top_up_chips="100")
    await office.edit("chips", daily_chips="2000")
    await office.edit("extras", top_ups_a_day="2")
    assert "Top-up: 100\n" in office.shown() and "in chips: 1,000" in office.shown()
    await office.edit("extras", top_up_chips="")
    assert "Top-up: 1,000\n" in office.shown()


async def test_a_table_of_millions_offers_three_bets(club):
    await club.set_house(daily_chips=200_000 * CHIP, starting_chips=10**6 * CHIP)
    await club.start(club.alice)
    assert club.rows()[0] == ["10K", "50K", "100K", "Bet…"]
