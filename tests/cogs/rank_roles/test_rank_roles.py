import discord
import pytest

from cogs.rank_roles.service import RANK_ROLES
from cogs.roles.service import SETTLE_SECONDS
from tests.cogs.ranks.test_ranks import set_points
from tests.support.stacking import NATURAL


@pytest.fixture
async def roles(club):
    """Two that the admin and the bot may give."""
    made = club.guild.create_role("Novice"), club.guild.create_role("Veteran")
    club.may_manage_roles()
    await club.env.settle()
    return made


def held(club, member):
    everyones = club.env.backend.get_guild(club.guild.id).roles
    return {everyones[role].name for role in club.env.backend.get_member(club.guild.id, member.id).role_ids}


async def test_a_member_holds_the_role_of_their_highest_rank_that_has_one(club, office, profiles, roles):
    for member, points in (club.alice, 11), (club.bob, 900), (club.carol, 0):
        await set_points(club, member, points)
    await office.edit("ranks", rank=["1"], role=[roles[0]])
    await office.edit("ranks", rank=["3"], role=[roles[1]])
    assert f"Copper: <@&{roles[0].id}>\nSilver: <@&{roles[1].id}>" in office.shown()
    assert [held(club, each) for each in (club.alice, club.bob, club.carol)] == [
        {"Novice"},
        {"Veteran"},
        set(),
    ]

    assert "rank of **Silver**" in await profiles.play(club.alice, NATURAL)
    await club.wait(SETTLE_SECONDS + 1)
    assert held(club, club.alice) == {"Veteran"}

    await office.edit("ranks", rank=["3"], role=[])
    assert held(club, club.alice) == held(club, club.bob) == {"Novice"}


async def test_a_role_that_was_earned_just_before_a_restart_is_given(club, office, profiles, roles):
    await office.edit("ranks", rank=["1"], role=[roles[0]])
    await profiles.play(club.alice, NATURAL)
    await club.restart()
    await club.wait(5 * SETTLE_SECONDS)
    assert held(club, club.alice) == {"Novice"}


async def test_a_deletion_takes_it_back_and_so_does_turning_ranks_off(club, office, roles):
    for member in club.alice, club.bob:
        await set_points(club, member, 1)
    await office.edit("ranks", rank=["1"], role=[roles[0]])
    await office.delete(club.alice)
    assert (held(club, club.alice), held(club, club.bob)) == (set(), {"Novice"})
    await office.edit("extras", on=[])
    assert held(club, club.bob) == set() and "Ranks are off" in await office.page("ranks")


async def test_it_passes_the_checks_of_a_reward_role(club, office, roles):
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    await club.env.settle()
    assert "moderation powers" in club.told(await office.edit("ranks", rank=["1"], role=[mods]))
    assert (await office.settings())[RANK_ROLES] == {}
