"""Scores, tells, passing the deal and the recap."""

import pytest

from tests.cogs.table.test_member_dealer import alice_deals, deal
from tests.cogs.table.test_shared_table import TWO_SEATS, deal_two
from tests.support.stacking import WIN

# Bob's 20 loses to 6, 10 and 5.
BAD_BEAT = "10S 6D 10H 10C 5S"


async def dealt_round(club, shoe, tell):
    await deal(club, shoe)
    await club.click(club.alice, tell)
    before = club.text()
    await club.click(club.bob, "Stand")
    await club.click(club.alice, "Reveal")
    return before, club.text()


@pytest.mark.parametrize("rounds", [2, 3])
async def test_each_result_keeps_score_and_three_rounds_earn_a_recap(club, rounds):
    await deal_two(club)
    for number in range(rounds):
        if number:
            club.stack(TWO_SEATS)
            await club.click(club.alice, "Rebet")
            await club.click(club.bob, "Rebet")
        await club.click(club.alice, "Stand")
        await club.click(club.bob, "Stand")
    assert f"**Bob** {1000 - 50 * rounds}" in club.text()
    assert f"Tonight you are at **−{50 * rounds}**" in club.told(await club.click(club.bob, "More"))
    await club.click(club.bob, "Cash out")
    await club.click(club.alice, "Cash out")
    if rounds < 3:
        assert "night" not in club.text() and club.buttons() == {}
        return
    assert "That's the night: 3 rounds\n🥇 **Alice** · +300\n`#2` **Bob** −150" in club.text()
    assert "podium.webp" in club.files(club.table()) and "🥇" not in club.text(alt=False)
    await club.click(club.bob, "Play again")
    recap, table = club.messages()
    assert "That's the night" in club.text(recap) and "**Bob** 850 chips" in club.text(table)


async def test_bluffs_are_called_after_the_reveal_and_counted(club):
    await alice_deals(club)
    before, after = await dealt_round(club, WIN, "😏")
    assert "**Alice** looks confident" in before and "bluff" not in before and "wasn't bluffing" in after
    before, after = await dealt_round(club, WIN, "None")
    assert "gives nothing away" in before and "bluff" not in after
    before, after = await dealt_round(club, BAD_BEAT, "😏")
    assert "**Alice** looks confident" in before and "bluff" not in before and "was bluffing!" in after
    await club.wait(301)
    assert (
        "**Alice** −100 · 🎭 1 bluff" in club.text() and "Worst beat: **Bob**, 20 against 21" in club.text()
    )
    assert "1 bluff as dealer" in club.told(await club.slash(club.alice, "stats"))


async def test_friends_who_each_typed_the_command_can_pass_the_deal_after_a_question(club):
    club.chance.random.dealer = "Alice"
    for member in (club.alice, club.bob, club.carol):
        await club.start(member, dealer="member")
        await club.click(member, "Yes, offer")
    await club.click(club.bob, "Pick dealer")
    club.chance.random.dealer = "Carol"
    await club.click(club.alice, "Pass")
    assert "**Alice** deals" in club.text()
    await club.click(club.alice, "Yes")
    assert "**Carol** deals" in club.text() and "**Alice** was picked" not in club.text()


async def test_a_dealer_with_no_successor_keeps_the_deal_and_the_bot_gives_it_back(club):
    await club.start(club.alice, dealer="member")
    await club.click(club.alice, "Yes, offer")
    for member in (club.bob, club.carol):
        await club.start(member)
    await club.click(club.bob, "Pick dealer")
    await club.click(club.alice, "Pass")
    assert "you keep the deal" in club.text(club.messages(club.alice)[-1])
    await club.slash(club.alice, "cashout")
    assert "The bot deals" in club.text() and "picked to deal" not in club.text()
    await club.click(club.carol, "Offer")
    await club.click(club.carol, "Yes, offer")
    assert "**Carol** deals" in club.text() and "The bot deals" not in club.text()


async def test_a_score_kept_for_the_recap_is_exported_and_deleted(club, office):
    await deal_two(club)
    await club.click(club.alice, "Stand")
    await club.click(club.bob, "Stand")
    await club.slash(club.bob, "cashout")
    (table,) = (await office.export(club.bob))["tables"]
    assert [score["net"] for score in table["scores"]] == ["-50"]
    await office.delete(club.bob)
    assert await office.traces(club.bob) == set()
