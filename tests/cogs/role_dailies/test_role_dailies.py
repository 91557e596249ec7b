import pytest

from blackjack.chips import CHIP
from cogs.role_dailies.service import ROLE_DAILIES


@pytest.fixture
def roles(club):
    return [club.guild.create_role(name) for name in ("Regular", "Booster")]


async def test_the_highest_role_counts_and_is_named(club, office, roles):
    regular, booster = roles
    await office.edit("dailies", **{"150": [regular, booster], "300": [booster]})
    assert f"300 a day (×1.5) · <@&{regular.id}>\n600 a day (×3) · <@&{booster.id}>" in office.shown()
    both = club.guild.add_member(club.env.create_user("Bea"), roles=roles)
    told = club.told(await club.slash(both, "daily"))
    assert "your daily 600 chips. You have **1,600 chips**" in told and f"having <@&{booster.id}>" in told
    assert "You've had today's chips" in club.told(await club.slash(both, "daily"))
    assert (await office.account(both)).handouts == 1600 * CHIP

    told = club.told(await club.slash(club.alice, "daily"))
    assert "your daily 200 chips" in told and "having" not in told


async def test_it_follows_the_daily_and_is_off_with_it(club, office, roles):
    member = club.guild.add_member(club.env.create_user("Bea"), roles=roles)
    await office.edit("dailies", **{"125": roles})
    await office.edit("chips", daily_chips="0")
    assert "The daily is off, so no role gets a larger one." in office.shown()
    assert "turned the daily chips off" in club.told(await club.slash(member, "daily"))
    await office.edit("chips", daily_chips="1m")
    await club.slash(member, "daily")
    assert await club.chips(member) == 1_251_000


async def test_the_form_leaves_out_a_deleted_role(club, office):
    await club.set_house(role_dailies={1234: 200})
    await office.edit("dailies")
    assert (await office.settings())[ROLE_DAILIES] == {}
