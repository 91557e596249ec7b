"""Podiums on the boards and at a season's end, and what takes their place."""

import discord
import pytest

from tests.support.stacking import WIN


async def play(club, *bets):
    for member, bet in bets:
        club.stack(WIN)
        await club.slash(member, "blackjack solo", bet=str(bet))
        await club.click(member, "Stand")


async def board(club, **options):
    return (await club.slash(club.alice, "leaderboard", **options)).response


def alt_text(club, message):
    [gallery] = [part for part in club.components(message) if "items" in part]
    return gallery["items"][0]["description"]


async def test_the_text_has_only_those_who_are_not_in_the_picture(club):
    await play(club, (club.alice, 100), (club.bob, 50), (club.carol, 50), (club.member("Dee"), 50))
    shown = await board(club, board="profit")
    assert list(club.files(shown)) == ["podium.webp"]
    assert alt_text(club, shown) == "A podium. 1. Alice · +100. 2. Dee · +50. 2. Carol · +50."
    written = club.text(shown, alt=False)
    assert "🥈 **Bob** · +50" in written and "Dee" not in written and "🥇" not in written
    await club.choose(club.alice, "Titles", shown)
    assert club.files(shown) == {}


async def test_a_name_that_cannot_be_drawn_is_written(club):
    await play(club, (club.alice, 100), (club.member("李明"), 50))
    written = club.text(await board(club), alt=False)
    assert "🥈 **李明** · 1,050 chips" in written and "🥇" not in written


@pytest.mark.parametrize("why", ["setting", "permission", "refusal"])
async def test_without_its_picture_a_podium_is_a_list_in_which_names_stay_text(club, why):
    await play(club, (club.alice, 100), (club.member("[x](y)"), 50))
    if why == "setting":
        await club.set_house(picture=False)
    elif why == "permission":
        club.amend_interactions(app_permissions=str(discord.Permissions(send_messages=True).value))
    else:
        club.env.inject_error("POST", "/interactions/*/*/callback", status=413, code=40005, times=1)
    shown = await board(club)
    assert club.files(shown) == {}
    assert "🥇 **Alice** · 1,100 chips\n🥈 **\\[x\\](y)** · 1,050 chips" in club.text(shown, alt=False)


async def test_a_season_ends_on_a_podium_which_is_kept(club):
    await play(club, (club.alice, 100), (club.bob, 50))
    await club.click(club.admin, "Start season", (await club.slash(club.admin, "house season")).response)
    news = club.messages()[-1]
    past = (await club.click(club.bob, "Past seasons", await board(club))).response
    for shown in news, past:
        assert list(club.files(shown)) == ["podium.webp"]
        assert alt_text(club, shown) == "A podium. 1. Alice · 1,100 chips. 2. Bob · 1,050 chips."
        assert "**Richest**\n**Profit**\n🥇 **Alice** · +100" in club.text(shown, alt=False)
