"""Who is on the boards."""

import discord
import pytest

from bot.service import boards
from db.boards import Board
from db.members import DAY
from tests.support.stacking import LOSE, WIN


async def board(club, member, **options):
    return club.text((await club.slash(member, "leaderboard", **options)).response)


async def test_the_richest_are_those_who_have_played(club, office, hall):
    for idle in hall.crowd(10):
        await club.slash(idle, "balance")
    await office.play(club.bob, 100, LOSE)
    shown = await board(club, club.bob)
    assert "🥇 **Bob** · 900 chips" in shown and "Guest" not in shown


async def test_the_richest_of_a_week_are_those_who_played_in_it(club, office):
    await office.play(club.alice, 100, WIN)
    await club.wait(7 * DAY)
    await office.play(club.bob, 100, LOSE)
    week = await board(club, club.bob, period="week")
    assert "Richest · this week" in week and "🥇 **Bob** · 900 chips" in week and "Alice" not in week
    assert "🥇 **Alice** · 1,100 chips\n🥈 **Bob**" in await board(club, club.bob)


@pytest.mark.parametrize("name", ["worth", "profit"])
async def test_a_leader_who_leaves_keeps_their_chips_and_returns_on_rejoining(club, office, name):
    assert not club.env.bot.intents.members
    await office.play(club.alice, 100, WIN)
    await office.play(club.bob, 100, LOSE)
    assert "🥇 **Alice**" in await board(club, club.bob, board=name)

    club.guild.remove_member(club.alice)
    shown = await board(club, club.bob, board=name)
    assert "🥇 **Bob**" in shown and "you're **#1**" in shown and "Alice" not in shown
    assert await club.chips(club.alice) == 1100

    club.guild.add_member(club.alice.user)
    assert "🥇 **Alice**" in await board(club, club.bob, board=name)


async def test_more_leavers_than_one_look_up_holds_all_go_and_any_can_return(club, office, hall):
    crowd = hall.crowd(110)
    await office.count_as_played(club.bob, *crowd)
    for member in crowd:
        club.guild.remove_member(member)
    assert "Guest" not in await board(club, club.bob)

    # The last of the leavers are not looked up again, until they play or ask.
    asks, plays = (club.guild.add_member(member.user) for member in crowd[:2])
    await office.play(plays, 1, LOSE)
    shown = await board(club, asks)
    assert "**Guest0** · 1,000 chips" in shown and "**Guest1** · 999 chips" in shown


@pytest.mark.parametrize("fault", [None, TimeoutError, ConnectionResetError])
async def test_nobody_is_taken_for_gone_when_discord_does_not_say(club, office, monkeypatch, fault):
    async def query_members(*_, **__):
        if fault:
            raise fault
        return []

    await office.count_as_played(club.alice)
    monkeypatch.setattr(discord.Guild, "query_members", query_members)
    assert "🥇 **Alice**" in await board(club, club.bob)


async def test_the_leaders_are_all_who_share_first_place_and_are_here(club, office):
    await office.count_as_played(club.alice, club.bob, club.carol, club.admin)
    await club.set_chips(club.carol, 5000)
    await club.set_chips(club.admin, 999)
    club.guild.remove_member(club.carol)
    leaders = await boards.leaders(club.casino, club.guild.id, Board.RICHEST)
    assert {place.user_id for place in leaders} == {club.alice.id, club.bob.id}
