"""The top-up that comes with the refusal of a broke member's bet."""

import pytest

from db.columns import DAY
from tests.support.office import Office
from tests.support.stacking import LOSE


async def refused(club, command="blackjack start"):
    return (await club.slash(club.alice, command)).response


async def top_up_and_lose(club):
    await refused(club)
    await club.click(club.alice, "Top up")
    assert await club.chips(club.alice) == 100
    await club.set_chips(club.alice, 0)


@pytest.mark.parametrize("command", ["blackjack start", "blackjack solo"])
async def test_a_member_who_lost_everything_is_led_back_to_their_kind_of_table(club, command):
    club.stack(LOSE)
    await club.slash(club.alice, command, bet="all", rules="vegas")
    await club.click(club.alice, "Stand")
    closed = club.text(club.message_with("Play again", club.alice))
    assert "Sit down again" in closed and "Play again with" not in closed
    offer = await club.click(club.alice, "Play again")
    assert club.told(offer) == (
        "You have 0 chips, and the minimum bet is 1. Take a free top-up. `/daily` gives you more once a day."
    )
    await club.click(club.alice, "Top up 100")
    assert "You have **100 chips**.\n-# Top-ups left today: 2" in club.text(offer.response)
    table = (await club.click(club.alice, "Play", offer.response.message)).response
    assert "vegas" in club.text(table) and table.ephemeral == (command == "blackjack solo")
    assert "**+100** top-up" in await Office(club).ledger(club.alice)


async def test_there_are_three_a_day_even_for_one_who_deletes_their_data(club):
    office = Office(club)
    await club.set_chips(club.alice, 0)
    await top_up_and_lose(club)
    await top_up_and_lose(club)
    assert (await office.export(club.alice))["top_ups"][0]["taken"] == 2
    await office.delete(club.alice)
    spare = await refused(club)
    await top_up_and_lose(club)
    last = await refused(club)
    assert "had today's top-ups" in club.text(last) and club.rows(last) == [["Daily"]]
    assert "had today's top-ups" in club.told(await club.click(club.alice, "Top up", spare.message))
    await club.restart(downtime=DAY)
    await top_up_and_lose(club)


async def test_after_the_last_one_a_member_is_shown_the_best_way_on(club):
    await club.set_house(top_ups_a_day=1)
    await club.set_chips(club.alice, 0)
    await top_up_and_lose(club)
    told = club.text(await refused(club))
    assert "`/daily` gives you more" in told and "Practice" not in told
    await club.slash(club.alice, "daily")
    await club.set_chips(club.alice, 0)
    assert club.rows(await refused(club)) == [["Practice", "Challenge"]]
    await club.set_house(practice=False)
    assert club.rows(await refused(club)) == [["Challenge"]]


async def test_a_double_click_pays_once(club):
    await club.set_chips(club.alice, 0)
    offer = await refused(club)
    press = club.alice, club.id_of("Top up", offer)
    await club.clicks(press, press, message=offer.message, deliveries=2)
    assert await club.chips(club.alice) == 100


@pytest.mark.parametrize("parked", ["table", "tournament"])
async def test_parked_chips_count_as_theirs(club, parked):
    await club.set_chips(club.alice, 0)
    earlier = await refused(club)
    await club.set_chips(club.alice, 100)
    if parked == "table":
        await club.start(club.bob)
        await club.start(club.alice, "all")
    else:
        await club.slash(club.bob, "tournament create")
        await club.click(club.alice, "Join")
    assert club.buttons(await refused(club, "blackjack solo")) == {}
    told = club.told(await club.click(club.alice, "Top up", earlier.message))
    assert "**100 chips**, all in play" in told and await club.chips(club.alice) == 0


async def test_none_is_given_on_a_break_or_where_they_are_off(club):
    await club.set_chips(club.alice, 0)
    earlier = await refused(club)
    await club.set_house(top_ups_a_day=0)
    assert "top-up" not in club.text(await refused(club))
    assert "turned top-ups off" in club.told(await club.click(club.alice, "Top up", earlier.message))
    await club.set_house(top_ups_a_day=3)
    await Office(club).take_break(club.alice, "day")
    assert club.buttons(await refused(club)) == {}
    assert "on a break" in club.told(await club.click(club.alice, "Top up", earlier.message))
    assert await club.chips(club.alice) == 0


async def test_one_that_is_less_than_the_minimum_bet_offers_the_next(club):
    await club.set_house(min_bet=150_00)
    await club.set_chips(club.alice, 0)
    offer = await refused(club)
    for onward in ("Top up 100", "Play"):
        await club.click(club.alice, "Top up", offer.message)
        assert club.buttons(offer) == {onward: True}
    assert await club.chips(club.alice) == 200
