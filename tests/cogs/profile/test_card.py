from tests.support.stacking import NATURAL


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
