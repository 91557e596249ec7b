"""A season that keeps the bankrolls."""

from cogs.schedules.times import next_month
from db import schema
from tests.support.stacking import WIN


async def reset_boards(club, office):
    await office.house("season")
    await club.click(club.admin, "Keep the bankrolls")
    return await club.click(club.admin, "Start season")


async def profit_board(club):
    return club.text((await club.slash(club.carol, "leaderboard", board="profit")).response)


async def test_the_winners_are_kept_and_a_dealt_hand_plays_on(club, office):
    await club.set_house(picture=False)
    await office.play(club.alice, 100, WIN)
    club.stack(WIN)
    await club.start(club.bob, 50)
    news = club.text((await reset_boards(club, office)).followups[0])
    assert "everyone keeps their bankroll" in news and "**Alice** · +100" in news
    assert "Nobody is here yet" in await profit_board(club)

    await club.click(club.bob, "Stand")
    assert (await club.chips(club.alice), await club.chips(club.bob)) == (1100, 1050)
    board = await profit_board(club)
    assert "**Bob** · +50" in board and "Alice" not in board


async def test_the_question_goes_both_ways_and_its_answer_ends_one_season(club, office):
    question = (await office.house("season")).response
    for label, becomes in (("Keep the", False), ("Reset bankrolls too", True), ("Keep the", False)):
        await club.click(club.admin, label)
        assert ("Every bankroll becomes" in club.text(question)) is becomes
    await office.new_season()
    assert "already ended" in club.told(await club.click(club.admin, "Start season 2", question))


async def test_limits_that_rest_on_the_bankrolls_stay(club, office):
    await club.set_chips(club.alice, 2000)
    for member in (club.bob, club.carol):
        await club.slash(member, "balance")
    await club.slash(club.alice, "give", member=club.bob, amount="100")
    await office.delete(club.carol)
    used = (await office.rows())[schema.allowances.name]
    await reset_boards(club, office)
    await club.slash(club.carol, "balance")
    assert used and (await office.rows())[schema.allowances.name] == used
    assert await club.chips(club.carol) == 0


async def test_the_schedule_can_do_it_each_month(club, office):
    await office.edit("seasons", on=["monthly", "keep"])
    assert "It resets the boards alone" in office.shown()
    await office.play(club.alice, 100, WIN)
    await club.restart(downtime=next_month("UTC", club.casino.clock.now()) - club.casino.clock.now())
    await club.wait(11)
    assert any("everyone keeps their bankroll" in club.text(message) for message in club.messages())
    assert await club.chips(club.alice) == 1100 and "Nobody is here yet" in await profit_board(club)
