"""Titles, boards and achievements are for those who really played."""

from collections import deque

import pytest

from cogs.tournament.rules.delay import DAY, MINUTE
from tests.support.hall import shoe

RULE = "For a title, the winner and 3 others must each play 5 rounds in earnest."
LIMIT = "at most one title a week"


@pytest.fixture(autouse=True)
async def no_pictures(club):
    await club.set_house(picture=False)


@pytest.fixture
def others(club):
    return club.bob, club.carol, club.admin


async def titles(club):
    return club.text((await club.slash(club.bob, "leaderboard", board="titles")).response)


async def test_the_sign_up_says_what_a_title_takes(club, hall):
    await hall.create(rounds=4)
    details = await hall.details()
    assert "fewer than 5 rounds gives no title" in details and LIMIT not in details
    await hall.create(club.bob, buy_in="free")
    details = await hall.details()
    assert RULE in details and LIMIT in details
    await hall.create(club.admin)
    details = await hall.details()
    assert RULE in details and LIMIT not in details


async def test_four_rounds_or_three_players_are_too_few(club, hall, others):
    await hall.win(club.alice, *others, rounds=4)
    assert "A tournament of fewer than 5 rounds" in await hall.shown()
    await hall.win(club.alice, *others[:2])
    assert RULE in await hall.shown() and "Nobody is here" in await titles(club)


async def test_members_tournaments_give_one_a_week_whatever_is_deleted(club, hall, office, others):
    await hall.win(club.alice, *others)
    assert "A title goes to **Alice**." in await hall.shown() and "**Alice** · 1 title" in await titles(club)
    assert "champion" in {row.key for row in (await office.rows())["achievements"]}

    await hall.delete_data(club.alice)
    await hall.win(club.alice, *others)
    assert "A title goes" not in await hall.shown() and LIMIT in hall.text() and RULE not in hall.text()
    assert "Nobody is here" in await titles(club)
    await hall.win(club.alice, *others, host=club.admin)
    assert "**Alice** · 1 title" in await titles(club)

    await club.restart(downtime=7 * DAY)
    await hall.win(club.alice, *others)
    assert "**Alice** · 2 titles" in await titles(club)


async def test_forfeits_hand_over_the_pool_and_nothing_else(club, hall, office, others):
    await hall.begin(club.alice, *others)
    for member in others:
        await hall.take_break(member)
    assert "Alice wins" in await hall.shown() and f"3 players withdrew.\n-# {RULE}" in hall.text()
    rows = await office.rows()
    assert await club.chips(club.alice) == 1300 and rows["tallies"] == rows["achievements"] == []


async def test_those_who_never_move_have_not_played_even_with_blackjacks(club, hall, office, others):
    await hall.begin(club.alice, *others, rounds=5, buy_in="free")
    club.stack(*["AS AS AS AS 9D KH KH KH KH 10C"] * 9)
    await club.wait(30 * MINUTE)
    assert "4 players share the tournament" in hall.text() and RULE in hall.text()
    assert (await office.rows())["achievements"] == []
    await office.new_season()
    assert "Nobody played" in club.text(club.messages()[-1])


@pytest.mark.parametrize("odd_one", ["idles", "idles and wins", "busts", "draws to a soft 17"])
async def test_each_of_the_four_has_to_play(club, hall, others, odd_one):
    await hall.begin(club.alice, *others, rounds=5, buy_in="free")
    seats = deque(hall.seats())
    winner = club.bob if odd_one == "idles and wins" else club.alice
    for _ in range(5):
        cards = shoe(*("W" if seat is winner else "L" for seat in seats)).split()
        if odd_one == "draws to a soft 17":
            place = seats.index(club.bob)
            cards[place], cards[place + 5] = "AS", "6H"
        club.stack(" ".join([*cards, "KS"]))
        for member in seats:
            await hall.stake(member, 10)
        for member in seats:
            if member is club.bob and odd_one.startswith("idles"):
                await club.wait(31)
            elif member is club.bob:
                await club.click(member, "Hit", club.table())
            if hall.turn() == (member, False):
                await hall.stand(member)
        seats.rotate(-1)
    assert f"{winner.name} wins the tournament" in await hall.shown()
    assert ("A title goes to" in hall.text()) == (odd_one == "draws to a soft 17")
