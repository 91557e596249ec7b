"""`/give`."""

import json

import pytest

from db.columns import DAY
from tests.support.graded_rounds import play
from tests.support.office import Office
from tests.support.stacking import LOSE, WIN


@pytest.fixture
async def club(club):
    await club.slash(club.bob, "balance")
    return club


async def give(club, amount, giver=None, to=None):
    result = await club.slash(giver or club.alice, "give", member=to or club.bob, amount=str(amount))
    return club.text(result.response)


async def test_winnings_go_to_a_friend_and_both_ledgers_name_the_other(club):
    office = Office(club)
    await play(club, club.alice, WIN, 150, "Stand")
    assert await give(club, 50) == "🎁 **Alice** gave 50 chips to **Bob**."
    assert (await club.chips(club.alice), await club.chips(club.bob)) == (1100, 1050)
    assert "**−50** gift to **Bob**" in await office.ledger(club.alice)
    ledger = await office.ledger(club.bob)
    assert "**+50** gift from **Alice**" in ledger and "**+50** from **Alice**" in ledger

    export = await office.export(club.bob)
    assert "Alice" not in json.dumps(export) and export["ledger"][0]["reason"] == "gift"
    assert (export["gifts"][0]["received"], export["account"]["handouts"]) == ("50", "1000")
    await office.delete(club.alice)
    assert "gift from a deleted member" in await office.ledger(club.bob)


async def test_starting_chips_dailies_and_top_ups_stay(club):
    await club.slash(club.alice, "daily")
    assert "You have 1,200 chips, and can give once you have 1,201 chips." in await give(club, 1)
    await play(club, club.alice, LOSE, "all", "Stand")
    await club.start(club.alice)
    await club.click(club.alice, "Top up")
    assert "can give once you have 101 chips" in await give(club, "all")
    # The 1,200 that were lost are no longer held against them.
    await play(club, club.alice, WIN, 30, "Stand")
    assert "up to 30 chips" in await give(club, 31)
    assert "gave 30 chips" in await give(club, "all")
    assert await club.chips(club.alice) == 100


async def test_a_member_who_is_short_is_told_what_they_need_and_can_then_give(club):
    await club.set_chips(club.alice, 660)
    assert "You have 660 chips, and can give once you have 1,001 chips." in await give(club, 1)
    await club.set_chips(club.alice, 1000.5)
    assert "You have 1,000.5 chips, and can give once you have 1,001 chips." in await give(club, 1)
    await club.set_chips(club.alice, 1001)
    assert "gave 1 chip" in await give(club, 1)


async def test_a_new_season_s_chips_stay(club):
    await club.set_chips(club.alice, 0)
    await club.slash(club.alice, "daily")
    await Office(club).new_season()
    assert "can give once you have 1,001 chips" in await give(club, 1)


async def test_the_cap_is_on_giving_and_on_getting_and_lasts_a_day(club):
    await club.set_house(gift_cap=200_00)
    for member in (club.alice, club.carol):
        await club.set_chips(member, 5000)
    await give(club, 150)
    assert "can give up to 50 chips now. The limit is 200" in await give(club, 51, to=club.carol)
    assert "can be given up to 50 chips" in await give(club, 51, club.carol)
    await give(club, "all", club.carol)
    assert "That member has reached the limit" in await give(club, 1, club.carol)
    await give(club, 50, to=club.carol)
    assert "You've reached the limit" in await give(club, 1, to=club.carol)
    assert await club.chips(club.bob) == 1200
    await club.restart(downtime=DAY)
    await give(club, "half")
    assert await club.chips(club.bob) == 1300


async def test_a_stake_is_not_given(club):
    await club.set_chips(club.alice, 5000)
    await club.start(club.carol)
    await club.start(club.alice, 4990)
    assert "up to 10 chips now. The rest are in play" in await give(club, 11)


async def test_a_refused_gift_moves_nothing_and_opens_no_account(club):
    office = Office(club)
    await club.set_chips(club.alice, 5000)
    for typed in ("0", "-5", "7.5"):
        assert "whole chips, from 1 up" in await give(club, typed)
    assert "not an amount" in await give(club, "lots")
    assert "yours already" in await give(club, 5, to=club.alice)
    no_account = await give(club, 5, to=club.carol)
    assert "can't be given chips" in no_account and await office.account(club.carol) is None
    await club.set_house(newcomer_days=7)
    assert "only after 7 days" in await give(club, 5)
    await club.set_house(newcomer_days=0, gift_cap=0)
    assert "turned gifts off" in await give(club, 5)
    await club.set_house(gift_cap=200_00)
    await office.take_break(club.bob, "day")
    assert await give(club, 5) == no_account
    assert "on a break" in await give(club, 5, club.bob, club.alice)
    assert (await club.chips(club.alice), await club.chips(club.bob)) == (5000, 1000)
