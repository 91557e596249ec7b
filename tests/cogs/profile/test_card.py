import pytest

from blackjack.seat import Player
from bot.service.work import Caller
from cogs.kit.layout import Layout
from cogs.profile.card import member_card
from cogs.profile.service import own_profile
from tests.support.stacking import NATURAL


@pytest.mark.parametrize("may_attach", [True, False])
async def test_a_card_that_stands_alone_says_in_words_what_it_shows(club, profiles, may_attach):
    await profiles.play(club.alice, NATURAL)
    await club.set_chips(club.alice, 1234)
    alice = Player(club.alice.id, "Alice")
    profile = await own_profile(club.casino, Caller(club.guild.id, club.channel.id, alice, 1))
    layout = Layout(await member_card(club.casino, alice, profile, may_attach=may_attach))
    assert list(layout.contents) == ["profile.webp"] * may_attach
    for shown in layout, layout.as_text():
        assert all(part in str(shown.to_components()) for part in ("Alice", "1,234 chips", "Natural"))


async def test_the_badges_are_a_picture_with_the_details_a_tap_away(club, profiles):
    await profiles.play(club.alice, NATURAL)
    page = await profiles.open(club.alice, "Badges")
    assert list(club.files(page)) == ["badges.webp"] and club.text(page) == "### Rare hands: 1 of 11"
    assert "Natural: earned. Suited: not yet." in str(club.components(page))
    await club.click(club.alice, "How?", page)
    assert club.files(page) == {} and "🏅 **Natural** · Be dealt a blackjack." in club.text(page)


async def test_without_pictures_the_badges_are_a_list(club, profiles):
    await club.set_house(picture=False)
    page = await profiles.open(club.alice, "Badges")
    assert club.files(page) == {} and "▫️ **Natural**" in club.text(page) and "How?" not in club.buttons(page)
