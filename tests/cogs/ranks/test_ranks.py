import re

import pytest

from blackjack.seat import Player
from bot.service.events import Announcement
from bot.service.feats import Milestone
from bot.service.house.settings import amend
from bot.service.privacy.folding import fold_before
from cogs.ranks import rules, store
from cogs.ranks.words import NAMES
from db import member_rows
from tests.cogs.missions.test_missions import take_challenge
from tests.support.stacking import NATURAL, WIN


async def set_points(club, member, points):
    def job(work):
        account = work.member(Player(member.id, member.name))
        member_rows.save(work.connection, store.rank_points, account.id, points=points)

    await club.casino.transact(club.guild.id, job)


@pytest.fixture
def house():
    return {"picture": False}


def shown(club):
    """The rank beside Alice's name at her table."""
    found = re.search(
        rf"Alice\W+({'|'.join(name() for name in NAMES.values())})", club.text(club.table(club.alice))
    )
    return found and found[1]


def test_the_last_rank_takes_about_a_year_and_never_less_than_half():
    assert len(NAMES) == len(rules.THRESHOLDS) == 12
    regular, most = 52 * 5 * 7 // 2, 4 * 183 + 32
    assert rules.rank_of(regular) == 12 and rules.rank_of(regular * 9 // 10) == rules.rank_of(most) == 11


@pytest.mark.missions
async def test_the_first_evening_brings_the_first_rank(club, profiles):
    assert "Copper **0/1**" in await profiles.read(club.alice)
    results = [await profiles.play(club.alice, "KS KD QH 9C KH", "Hit") for _ in range(10)]
    assert "⭐ **Alice** reached the rank of **Copper**. 🎯" in results[-1] and "⭐" not in results[-2]
    assert "Copper" not in results[-2] and shown(club) == "Copper"
    page = await profiles.read(club.alice)
    assert "Rank: Copper." in page and "Bronze **1/5**" in page


async def test_an_achievement_and_a_challenge_each_give_a_point_once(club, profiles):
    for _ in range(2):
        await profiles.play(club.alice, NATURAL)
        await take_challenge(club, club.alice)
    assert "**2/5**" in await profiles.read(club.alice)


@pytest.mark.missions
async def test_a_rank_earned_away_from_the_table_shows_there(club, profiles):
    await profiles.play(club.alice, WIN, "Stand")
    await take_challenge(club, club.alice)
    assert shown(club) == "Copper"


async def test_it_outlasts_a_season_folding_and_a_restart(club, profiles, office):
    await profiles.play(club.alice, NATURAL)
    await club.slash(club.alice, "cashout")
    await office.new_season()
    await fold_before(club.casino, 2**40)
    await club.restart()
    assert "⭐" not in await profiles.play(club.alice, WIN, "Stand")
    assert shown(club) == "Copper"


@pytest.mark.parametrize(("points", "told"), [(44, []), (74, ["Pearl"]), (75, []), (899, ["Legend"])])
async def test_the_server_hears_only_of_a_new_high_rank(club, points, told):
    def earn(work):
        work.publish(Milestone(work.member(Player(club.alice.id, "Alice")).id, "mission"))
        return [event.text() for event in work.published if isinstance(event, Announcement)]

    await set_points(club, club.alice, points)
    assert await club.casino.transact(club.guild.id, earn) == [
        f"⭐ **Alice** reached the rank of **{rank}**." for rank in told
    ]


async def test_the_last_rank_has_no_next(club, profiles):
    await set_points(club, club.alice, 1000)
    page = await profiles.read(club.alice)
    assert "Rank: Legend." in page and "Next rank" not in page


async def test_turned_off_they_are_hidden_and_still_counted(club, profiles, office):
    await club.set_house(ranks=False)
    assert "⭐" not in await profiles.play(club.alice, NATURAL) + await profiles.read(club.alice)
    assert shown(club) is None
    await amend(club.casino, club.guild.id, lambda settings: settings.changed(ranks=True))
    await profiles.play(club.alice, WIN, "Stand")
    assert shown(club) == "Copper"


async def test_export_and_deletion_cover_the_points(club, profiles, office):
    await profiles.play(club.alice, NATURAL)
    assert (await office.export(club.alice))["rank_points"] == [{"points": 1}]
    await office.delete(club.alice)
    assert (await office.rows())["rank_points"] == []
