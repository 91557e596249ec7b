"""Early bets, the podium and Play again."""

from tests.support.hall import shoe


async def test_an_early_bet_stays_private_and_is_staked_in_turn(club, hall):
    await hall.begin(club.alice, club.bob, club.carol)
    first, second, third = hall.seats()
    assert "Tap your bet early" in club.text()
    assert "Bet up to 500" in club.told(await hall.stake(third, 501))
    await hall.stake(third, 77)
    assert "**333** is set for your turn" in club.told(await hall.stake(third, 333))
    assert f"**{third.name}** is ready" in club.text() and "333" not in club.text()
    assert hall.turn() == (first, True)

    await hall.stake(first, 10)
    assert "already placed" in club.told(await hall.stake(first, 20))
    await club.restart()
    club.stack(shoe("LLW"))
    await hall.stake(second, 10)
    for member in (first, second, third):
        await hall.stand(member)
    assert f"`1` {third.name} · 1,333" in await hall.shown()
    assert "is ready" not in club.text() and hall.turn() == (second, True)


async def test_early_bets_follow_the_least_bet_of_a_player_who_is_late(club, hall):
    await hall.begin(club.alice, club.bob)
    late, early = hall.seats()
    club.stack(shoe("WW"))
    await hall.stake(early, 200)
    await club.wait(30)
    for member in (late, early):
        await hall.stand(member)
    assert f"`1` {early.name} · 1,200\n`2` {late.name} · 1,010" in await hall.shown()


async def test_the_result_is_a_podium_with_the_prizes(club, hall):
    await hall.win(club.alice, club.bob, rounds=1, buy_in="100")
    await hall.shown()
    [picture] = club.files(hall.message()).values()
    assert len(picture) < 60_000 and "1. Alice · +200 chips. 2. Bob." in hall.text()


async def test_without_pictures_the_podium_is_text(club, hall):
    await club.set_house(picture=False)
    await hall.win(club.alice, club.bob, rounds=1, buy_in="100")
    assert "🥇 **Alice** · +200 chips\n🥈 **Bob**\n" in await hall.shown() and not club.files(hall.message())


async def test_play_again_opens_one_sign_up_on_the_same_terms_and_charges_nobody(club, hall):
    await hall.win(club.alice, club.bob, rounds=1, buy_in="250", rules="vegas")
    await hall.shown()
    result = hall.message()
    for member in (club.bob, club.alice, club.bob):
        await club.click(member, "Play again", result)
    assert [message.id for message in hall.messages()[:-1]] == [result.id]
    assert "buy-in **250**" in hall.text() and await club.in_play() == 0
    details = await hall.details()
    assert "for 1 round" in details and "vegas" in details.lower() and "hosted by Bob" in details
