from fractions import Fraction

import pytest

from cogs.profile.hooks import ProfileHook
from tests.cogs.missions.test_missions import REWARD, wait_for
from tests.support.stacking import NATURAL

pytestmark = pytest.mark.missions


async def test_each_switch_takes_its_part_away(club, profiles):
    await wait_for(club, "soft_hands")
    old = await profiles.open(club.alice)
    await club.set_house(achievements=False, missions=False, ranks=False, shop=False, picture=False)
    assert "/profile" not in await profiles.play(club.alice, "AS 9D 7H 9C 2H", "Hit", "Stand")
    new = await profiles.open(club.alice)
    assert list(club.buttons(new)) == ["Play", "Share", "Profile", "Stats", "History"]
    assert "achievement" not in club.text(new) and "100.0%" in club.text(new)
    for label, told in ("Missions", "missions off"), ("Badges", "achievements off"), ("Shop", "closed"):
        assert told in club.told(await club.click(club.alice, label, old))
    await club.set_house(achievements=True, missions=True)
    assert "Not Enough" in await profiles.read(club.alice)
    assert "soft hand right **0/1**" in await profiles.read(club.alice, "Missions")


async def test_a_member_on_a_break_is_offered_none_of_it(club, profiles, office):
    old = await profiles.open(club.alice)
    club.stack("KS 5D QH 4C 5S 7S")
    await club.start(club.alice, 10)
    await office.take_break(club.alice, "day")
    if club.buttons().get("Stand"):
        await club.click(club.alice, "Stand")
    assert "−10" in club.text() and "/profile" not in club.text()
    assert "Play" not in club.buttons((await club.slash(club.alice, "blackjack help")).response)
    card = await profiles.open(club.alice)
    assert "on a break" in club.text(card) and club.rows(card) == [["Profile", "Stats", "History"]]
    for label in ("Missions", "Badges", "Shop"):
        assert "on a break" in club.told(await club.click(club.alice, label, old))


async def test_export_and_deletion_cover_all_of_it(club, profiles, office):
    await wait_for(club, "soft_hands", "shared_win")
    await profiles.play(club.alice, "AS 9D 7H 9C 2H", "Hit", "Stand")
    await profiles.buy(club.alice, "Title", "title.regular")
    exported = await office.export(club.alice)
    assert [each["key"] for each in exported["achievements"]] == ["hit_soft_18"]
    assert [(each["key"], each["worn"]) for each in exported["purchases"]] == [("title.regular", True)]
    assert [Fraction(each["reward"]) for each in exported["missions"] if each["reward"]] == [REWARD]
    await office.delete(club.alice)
    rows = await office.rows()
    assert rows["achievements"] == rows["missions"] == rows["purchases"] == []


async def test_with_no_feature_the_card_is_plain(club, profiles, monkeypatch):
    monkeypatch.setattr(ProfileHook, "all", list)
    await profiles.play(club.alice, NATURAL)
    assert await profiles.card(club.alice) == ("The profile of Alice. Skill: no move graded yet.")
    card = await profiles.open(club.alice)
    assert "**1,015 chips**" in club.text(card)
    assert list(club.buttons(card)) == ["Play", "Profile", "Stats", "History"]
