"""What a tournament pays, and what its result says."""

import pytest

from tests.support.hall import shoe


@pytest.fixture(autouse=True)
async def no_pictures(club):
    await club.set_house(picture=False)


async def test_four_split_the_pool_through_a_restart(club, hall, office):
    await hall.begin(club.alice, club.bob, club.carol, club.admin, rounds=1, buy_in="25")
    seats = first, second, third, last = hall.seats()
    club.stack(shoe("WWPL"))
    await hall.stake(first, 20)
    await club.restart(downtime=600)
    for member in seats[1:]:
        await hall.stake(member, 10)
    for member in seats:
        await hall.stand(member)

    podium = f"🥇 **{first.name}** · +70 chips\n🥈 **{second.name}** · +30 chips"
    assert podium in await hall.shown()
    assert [await club.chips(member) for member in seats] == [1045, 1005, 975, 975]

    # A tournament is play, for the stats and the boards.
    assert "1 tournament played\nBankroll **975 chips**" in club.told(await club.slash(last, "stats"))
    assert f"🥉 **{third.name}** · 975 chips" in club.text((await club.slash(last, "leaderboard")).response)

    # Each loss of 25 is shared 45 to 5.
    assert f"**−22.5** to **{first.name}**\n**−2.5** to **{second.name}**\n" in await office.ledger(last)
    assert f"**+22.5** from **{last.name}**" in (ledger := await office.ledger(first))
    assert "**+70** prize" in ledger and "**−25** buy-in" in ledger


async def test_a_tie_for_second_shares_its_prize(club, hall):
    await hall.begin(club.alice, club.bob, club.carol, club.admin, rounds=1, buy_in="25")
    seats = first, second, third, last = hall.seats()
    await hall.round(*zip(seats, [10] * 4, "WPPL", strict=True))
    places = f"`1` {first.name} · 1,010\n`2` {second.name} · 1,000\n`2` {third.name} · 1,000\n`4` {last.name}"
    assert f"play-off 1** · starting\n{places} · 990" in await hall.shown()
    for _ in range(2):
        await hall.round((second, 10, "P"), (third, 10, "P"))
        await hall.round((third, 10, "P"), (second, 10, "P"))
    assert "Those still tied share their prizes" in await hall.shown() and "Play-off 2" in hall.text()
    assert [await club.chips(member) for member in seats] == [1045, 990, 990, 975]


async def test_the_result_says_why_those_who_went_out_rank_as_they_do(club, hall):
    await hall.begin(club.alice, club.bob, club.carol)
    first, second, third = hall.seats()
    await hall.round((first, 500, "L"), (second, 500, "L"), (third, 10, "P"))
    await hall.round((second, 495, "L"), (third, 10, "P"), (first, 250, "L"))
    await hall.round((third, 10, "P"), (first, 250, "L"))
    ranks = f"`2` {first.name} · out in round 3 with 0\n-# `3` {second.name} · out in round 2 with 5"
    assert ranks in await hall.shown() and "rank by rounds lasted, then by chips left" in hall.text()


async def test_one_that_every_entrant_quits_is_refunded_and_is_not_played(club, hall, office):
    await hall.begin(club.alice, club.bob)
    seats = hall.seats()
    club.stack(shoe("WL"))
    for member in seats:
        await hall.stake(member, 10)
    for member in seats:
        await hall.take_break(member)
    for member in seats:
        await hall.stand(member)
    assert "Every player withdrew. Every buy-in went back" in await hall.shown()
    assert [await club.chips(member) for member in seats] == [1000, 1000]
    assert "haven't finished a round" in club.told(await club.slash(club.alice, "stats"))
    assert "other members" not in await office.ledger(club.alice)
