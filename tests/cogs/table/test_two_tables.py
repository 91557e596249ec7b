"""One bankroll at two tables."""

import pytest

from tests.cogs.table.test_member_dealer import alice_deals
from tests.support.stacking import LOSE, WIN


@pytest.fixture
async def annex(club):
    channel = club.guild.create_text_channel("annex")
    await club.env.settle()
    return channel


async def test_a_win_at_one_table_enables_a_double_at_the_other(club, annex):
    club.stack(WIN, "5S 9D 6H 9C")
    await club.start(club.alice, 600, channel=annex)
    await club.start(club.alice, 400)
    assert not club.buttons()["Double"]
    await club.click(club.alice, "Stand", channel=annex)
    assert club.buttons()["Double"]
    assert "1,200 chips" in club.told(await club.click(club.alice, "More"))


async def test_chips_that_are_only_elsewhere_do_not_make_a_member_broke(club, annex):
    club.stack(LOSE)
    await club.start(club.alice, 10, channel=annex)
    await alice_deals(club)
    await club.bet(club.bob, 1)
    await club.click(club.alice, "Stand", channel=annex)
    assert "minimum" not in club.text(club.table(channel=annex)) and club.buttons(club.table(channel=annex))


async def test_cashing_out_twice_leaves_a_solo_hand_in_another_channel_alone(club, annex):
    club.stack("2S 9D 3H 9C")
    await club.slash(club.alice, "blackjack solo", channel=annex, bet="500")
    await club.start(club.alice)
    await club.slash(club.alice, "cashout")
    assert "aren't at a table" in club.told(await club.slash(club.alice, "cashout"))
    assert await club.in_play() == 500

    await club.slash(club.alice, "blackjack solo")
    assert "net −500" in club.told(await club.slash(club.alice, "cashout"))
