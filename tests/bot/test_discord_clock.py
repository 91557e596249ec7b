"""The host's clock is set back an hour in mid-play."""

import pytest

from tests.cogs.table.test_member_dealer import alice_deals
from tests.support.stacking import WIN


@pytest.mark.parametrize("bot_settings", [{"rate_limit": 10}])
async def test_nobody_is_too_fast_and_no_hand_is_stood(club):
    await alice_deals(club)
    club.stack(WIN)
    await club.bet(club.bob, 10)
    await club.click(club.alice, "Deal")
    club.env.backend.advance_clock(-3600)
    for _ in range(12):
        await club.wait(2)
        assert "990 chips" in club.told(await club.slash(club.bob, "balance"))
    assert club.buttons()["Stand"]


async def test_a_sign_up_closes_on_time(club, hall):
    await hall.create(starts_in="60s")
    await hall.join(club.alice, club.bob)
    club.env.backend.advance_clock(-3600)
    await club.wait(50)
    assert "2 of 49 players" in hall.text()
    await club.wait(15)
    assert "standings" in await hall.shown()
