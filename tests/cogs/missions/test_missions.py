from fractions import Fraction

import pytest

from blackjack.chips import CHIP
from blackjack.seat import Player
from cogs.missions import rules as missions
from cogs.missions import store as stored
from db.columns import DAY
from tests.support.stacking import WIN

pytestmark = pytest.mark.missions

SOFT_WIN = "AS 9D 9H 9C", "Stand"
REWARD, SHARE = Fraction(missions.REWARD, CHIP), Fraction(missions.GOAL_REWARD, CHIP)


async def wait_for(club, *keys):
    """Until the start of a day with these missions."""
    now = club.env.now().timestamp()
    days = range(int(now // DAY) + 1, int(now // DAY) + 31)
    day = next(d for d in days if {*keys} <= {each.key for each in missions.of_day(club.guild.id, d)})
    await club.wait(day * DAY + 60 - now)
    return day


@pytest.fixture(autouse=True)
async def day(club):
    await club.set_house(picture=False)
    return await wait_for(club, "soft_hands", "shared_win")


async def take_challenge(club, member):
    """With the first move on offer each time. Gives the result."""
    page = (await club.learn(member, "Challenge")).response
    while "Share" not in club.buttons(page):
        await club.wait(1)
        await club.click(member, next(iter(club.buttons(page))), page)
    return club.text(page)


async def test_a_reward_is_paid_at_once_and_the_table_shows_it(club, profiles, office):
    result = await profiles.play(club.alice, *SOFT_WIN)
    assert "🎯 **Alice** finished a mission and got 50 chips. See `/profile`." in result and "1,060" in result
    assert "🎯" not in await profiles.play(club.alice, *SOFT_WIN)
    assert "✅ Play a soft hand right **1/1**" in await profiles.read(club.alice, "Missions")
    assert await club.chips(club.alice) == 1020 + REWARD
    assert (await office.ledger(club.alice)).count("mission reward") == 1
    await club.wait(DAY)
    assert "✅" not in await profiles.read(club.alice, "Missions")


async def test_ten_wrong_rounds_finish_a_mission_and_the_profile_shows_how_far_it_is(club, profiles):
    for played in range(10):
        assert f"Today: 0 of 3 missions · Play rounds **{played}/10**" in await profiles.read(club.alice)
        result = await profiles.play(club.alice, "KS KD QH 9C KH", "Hit")
    assert "finished a mission" in result and await club.chips(club.alice) == 900 + REWARD
    assert "Today: 1 of 3 missions · Play a soft hand right **0/1**" in await profiles.read(club.alice)


async def test_a_hint_costs_no_mission_and_no_achievement(club, profiles):
    await profiles.play(club.alice, "AS 9D 7H 9C 2H")
    table = club.table(club.alice)
    for move in ("Hint", "Hit", "Hint", "Stand"):
        await club.click(club.alice, move, table)
    assert "finished a mission" in club.text(table) and "earned **Not Enough**" in club.text(table)


async def test_a_public_table_tells_of_all_who_finished_once_the_dealer_has_played(club, paced):
    club.stack("KS KH 6D QS QH 6C KD")
    await club.start(club.alice)
    await club.click(club.bob, "Join")
    for member in club.alice, club.bob:
        await club.bet(member, 10)
    for member in club.alice, club.bob:
        await club.click(member, "Stand")
    assert "🎯" not in club.text() and "1,060" not in club.text()
    await club.wait(5)
    assert "**Alice** and **Bob** each finished a mission and got 50 chips" in club.text()
    assert club.text().count("1,060") == 2


async def test_rewards_follow_the_daily_and_cannot_be_given_away(club, profiles, office):
    await club.set_house(daily_chips=200_000 * CHIP)
    assert "got 50,000 chips" in await profiles.play(club.alice, *SOFT_WIN)
    assert "Each pays 50,000 chips" in await profiles.read(club.alice, "Missions")
    await profiles.play(club.bob, WIN, "Stand")
    await club.slash(club.alice, "give", member=club.bob, amount="all")
    assert await club.chips(club.alice) == 51_000


async def test_the_challenge_pays_once_whatever_the_score(club, office, profiles):
    assert "Today's challenge, in `/learn`, pays 50 chips" in await profiles.read(club.alice)
    for _ in range(2):
        assert "You got 50 chips" in await take_challenge(club, club.alice)
    assert await club.chips(club.alice) == 1050 and "challenge reward" in await office.ledger(club.alice)
    assert "Today's challenge" not in await profiles.read(club.alice)


async def test_the_challenge_pays_nothing_on_a_break_or_with_missions_off(club, office):
    await club.slash(club.alice, "balance")
    await office.take_break(club.alice, "day")
    assert "chips" not in await take_challenge(club, club.alice)
    await club.set_house(missions=False)
    assert "chips" not in await take_challenge(club, club.bob)
    assert await club.chips(club.alice) == await club.chips(club.bob) == 1000


async def test_two_missions_that_one_round_finishes_are_told_as_two(club, profiles):
    for _ in range(9):
        await profiles.play(club.alice, "KS KD QH 9C KH", "Hit")
    assert "finished 2 missions and got 100 chips" in await profiles.play(club.alice, *SOFT_WIN)
    assert await club.chips(club.alice) == 920 + 2 * REWARD


async def test_a_hand_that_the_timer_stood_counts_for_nothing(club, profiles):
    await profiles.play(club.alice, SOFT_WIN[0])
    await club.wait(125)
    assert await club.chips(club.alice) == 1010
    assert "soft hand right **0/1**" in await profiles.read(club.alice, "Missions")


async def test_the_goal_pays_all_who_helped_sooner_or_later(club, profiles, day):
    def bob_did_all_but_one(work):
        bob = work.member(Player(club.bob.id, "Bob"))
        for number in range(missions.GOAL - 1):
            stored.finish(work.connection, work.guild_id, bob.id, day, str(number), 0)

    await club.casino.transact(club.guild.id, bob_did_all_but_one)
    assert f"**{missions.GOAL - 1}/{missions.GOAL}**" in await profiles.read(club.alice, "Missions")
    assert "The week's goal is reached" in await profiles.play(club.alice, *SOFT_WIN)
    assert "Finish a mission this week" in await profiles.read(club.carol, "Missions")
    assert "goal" not in await profiles.play(club.carol, *SOFT_WIN)
    for member, gain in (club.alice, 10 + REWARD), (club.bob, 0), (club.carol, 10 + REWARD):
        assert "with your help" in await profiles.read(member, "Missions")
        assert await club.chips(member) == 1000 + gain + SHARE
        assert "Teamwork" in await profiles.read(member)


async def test_deleting_ones_data_earns_no_reward_again(club, profiles, office, day):
    await profiles.play(club.alice, *SOFT_WIN)
    await office.delete(club.alice)
    await club.slash(club.alice, "balance")
    await office.delete(club.alice)
    await club.slash(club.alice, "daily")
    assert "🎯" not in await profiles.play(club.alice, *SOFT_WIN)
    assert await club.chips(club.alice) == 210
    refused = await club.click(club.alice, "Missions", await profiles.open(club.alice))
    assert f"New ones come <t:{(missions.monday_of(day) + 7) * DAY}:" in club.told(refused)
    await club.wait(7 * DAY)
    assert "Today's missions" in await profiles.read(club.alice, "Missions")


async def test_a_stand_made_by_cashing_out_counts_for_nothing(club, profiles):
    await profiles.play(club.alice, SOFT_WIN[0])
    await club.slash(club.alice, "cashout")
    assert await club.chips(club.alice) == 1010
    assert "soft hand right **0/1**" in await profiles.read(club.alice, "Missions")


async def test_finishing_all_three_is_a_days_work(club, profiles, day):
    def did_the_others(work):
        others = {each.key: each.target for each in missions.of_day(work.guild_id, day)} | {"soft_hands": 0}
        stored.advance(
            work.connection, work.guild_id, work.member(Player(club.alice.id, "Alice")).id, day, others
        )

    await club.casino.transact(club.guild.id, did_the_others)
    told = await profiles.play(club.alice, *SOFT_WIN)
    assert "🏅 **Alice** earned **Day's Work**. 🎯 **Alice** finished a mission" in told
