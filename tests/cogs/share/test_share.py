import re

import discord
import pytest

from bot.service.privacy.folding import START_SECONDS
from cogs.picture.styles import FELTS
from cogs.share.limit import PER_CHANNEL, PER_MEMBER, WINDOW_SECONDS
from db.columns import DAY
from tests.cogs.table.test_member_dealer import alice_deals, deal
from tests.cogs.table.test_personal import DirectMessage
from tests.support.club import GALLERY
from tests.support.stacking import LOSE, NATURAL, PUSH, WIN

# Alice has a blackjack and Bob 18, against 19.
TWO_SEATS = "AS 10C 10D KH 8C 9H"


def posts(club, channel=None):
    return [message for message in club.messages(channel=channel) if [*club.buttons(message)] == ["Play"]]


def said(club, post):
    return re.sub(r"<t:\d+:R>", "then", club.text(post))


def pictured(club, post):
    [gallery] = [part for part in club.components(post) if part["type"] == GALLERY]
    return gallery["items"][0]["description"]


async def from_history(club, member, channel=None):
    """Share their newest round, and give what they were told."""
    page = (await club.slash(member, "history", channel)).response
    [menu] = [part for part in club.components(page) if part.get("custom_id") == "share-past"]
    result = await member.select(page, [menu["options"][0]["value"]], custom_id="share-past")
    assert result.acknowledged
    return "\n".join(club.text(each) for each in result.followups if each.ephemeral) or club.told(result)


async def share_profile(club, member, channel=None):
    page = (await club.slash(member, "profile", channel)).response
    return await club.click(member, "Share", page)


async def two_play(club):
    club.stack(TWO_SEATS)
    await club.start(club.alice)
    await club.start(club.bob)
    await club.bet(club.alice, 100)
    await club.bet(club.bob, 50)
    await club.click(club.bob, "Stand")


async def test_a_solo_win_is_posted_with_its_picture_a_line_and_play(club, office):
    await office.play(club.alice, 100, WIN)
    table = club.table(club.alice)
    assert club.rows(table)[-1] == ["Share", "More"]
    await club.click(club.alice, "Share", table)
    [post] = posts(club)
    assert said(club, post) == "**Alice** won **100 chips** then."
    assert "Alice: 20 (10 of spades, 10 of hearts)" in pictured(club, post) and club.files(post)
    assert "Rebet 100" in club.buttons(table)

    await club.click(club.bob, "Play", post)
    assert "Bob" in club.text() and said(club, post).startswith("**Alice** won")


@pytest.mark.parametrize(("shoe", "line"), [(LOSE, "lost **100 chips**"), (PUSH, "broke even")])
async def test_any_other_round_is_shared_from_history_alone(club, office, shoe, line):
    await office.play(club.alice, 100, shoe)
    assert "Share" not in club.buttons(club.table(club.alice))
    await from_history(club, club.alice)
    assert [said(club, post) for post in posts(club)] == [f"**Alice** {line} then."]


@pytest.mark.parametrize(
    ("shoe", "bet", "offered"), [(WIN, 100, False), (WIN, 1000, True), (NATURAL, 10, True)]
)
async def test_a_public_table_offers_it_after_a_blackjack_or_a_big_win(club, shoe, bet, offered):
    club.stack(shoe)
    await club.start(club.alice, bet)
    if shoe == WIN:
        await club.click(club.alice, "Stand")
    assert club.rows()[-1] == (["Join", "Share", "More"] if offered else ["Join", "More"])


async def test_a_post_shows_its_own_seat_alone_and_a_bystander_has_none(club):
    await two_play(club)
    assert "only your own rounds" in club.told(await club.click(club.carol, "Share"))
    await club.click(club.bob, "Share")
    [post] = posts(club)
    assert said(club, post) == "**Bob** lost **50 chips** then."
    assert "Bob: 18" in pictured(club, post) and not re.search("Alice|ace", pictured(club, post))


async def test_a_member_who_dealt_shares_the_table_and_names_nobody(club):
    await alice_deals(club)
    await deal(club, LOSE)
    await club.click(club.bob, "Stand")
    await club.click(club.alice, "Reveal")
    await from_history(club, club.alice)
    [post] = posts(club)
    assert said(club, post) == "**Alice** won **100 chips** then."
    assert "Dealer Alice" in pictured(club, post) and "Bob" not in pictured(club, post)


async def test_a_player_shares_that_a_member_dealt_but_not_who(club):
    await alice_deals(club)
    await deal(club, WIN)
    await club.click(club.bob, "Stand")
    await club.click(club.alice, "Reveal")
    await from_history(club, club.bob)
    [post] = posts(club)
    assert "Dealer A member has 18" in pictured(club, post) and "Alice" not in pictured(club, post)


@pytest.mark.parametrize("picture", [True, False])
async def test_a_round_has_its_members_looks_and_rank(club, profiles, picture):
    await club.set_chips(club.alice, 50_000)
    await profiles.buy(club.alice, "Felt", "felt.wine")
    await profiles.buy(club.alice, "Title", "title.shark")
    await club.set_house(picture=picture)
    club.stack(NATURAL)
    await club.start(club.alice, 1000)
    await from_history(club, club.alice)
    [post] = posts(club)
    if picture:
        assert pictured(club, post).endswith("; big win; Copper; Shark.")
        assert bytes(FELTS["wine"].felt) in club.files(post)["table.png"]
    else:
        assert "**big win**\n-# **Alice** *Copper, Shark*" in said(club, post)


async def test_a_round_is_shared_once_whatever_the_way(club, office):
    await office.play(club.alice, 100, WIN)
    table = club.table(club.alice)
    await club.clicks(*[(club.alice, club.id_of("Share", table))] * 2, message=table)
    await club.restart()
    assert "already shared" in await from_history(club, club.alice)
    assert len(posts(club)) == 1


async def test_a_round_is_not_shared_before_the_table_has_shown_its_hole_card(club, paced):
    club.stack("10S 2D 10H QC 4S 3S")
    await club.start(club.alice, 100)
    early = club.id_of("More").replace("more", "share") + ":1"
    assert "only your own rounds" in club.told(*await club.clicks((club.alice, early)))
    await club.click(club.alice, "Stand")
    assert "still turning" in await from_history(club, club.alice)
    assert posts(club) == []
    await club.wait(4)
    await from_history(club, club.alice)
    assert len(posts(club)) == 1


async def test_a_post_that_discord_refuses_can_be_tried_again(club, office):
    await office.play(club.alice, 100, WIN)
    for _ in range(PER_MEMBER):
        club.env.inject_error("POST", "/webhooks/*", status=500, times=1)
        assert "didn't take that post" in await from_history(club, club.alice)
    await from_history(club, club.alice)
    assert len(posts(club)) == 1


@pytest.mark.parametrize("house", [{"picture": False}])
async def test_without_pictures_the_cards_are_text(club, office):
    await office.play(club.alice, 100, WIN)
    await club.click(club.alice, "Share")
    [post] = posts(club)
    assert "**Alice** `10♠` `10♥`" in said(club, post) and not club.files(post)


async def test_a_post_is_in_the_servers_language(club, office):
    await office.play(club.alice, 100, WIN)
    club.server_speaks("de")
    await club.click(club.alice, "Share")
    assert "gewonnen" in club.text(club.messages()[-1])


async def test_a_profile_is_posted_with_nothing_private(club):
    await share_profile(club, club.alice)
    [post] = posts(club)
    assert said(club, post) == "**Alice** shared their profile."
    assert "1,000 chips" in pictured(club, post)
    others = (await club.slash(club.bob, "profile", member=club.alice)).response
    assert "Share" not in club.buttons(others)


@pytest.mark.parametrize("picture", [True, False])
async def test_a_profile_says_in_words_what_its_card_shows(club, profiles, picture):
    await club.set_house(picture=picture)
    await profiles.play(club.alice, NATURAL)
    await club.set_chips(club.alice, 1234)
    await share_profile(club, club.alice)
    [post] = posts(club)
    assert list(club.files(post)) == ["profile.webp"] * picture
    words = pictured(club, post) if picture else said(club, post)
    assert all(part in words for part in ("Alice", "1,234 chips", "Copper", "Natural"))


@pytest.mark.parametrize("house", [{"picture": False}])
async def test_neither_a_member_nor_a_crowd_can_flood_a_channel(club):
    for member in (club.alice, club.bob):
        for _ in range(PER_MEMBER):
            await share_profile(club, member)
    elsewhere = club.guild.create_text_channel("other")
    assert "enough sharing" in club.told(await share_profile(club, club.alice, elsewhere))
    assert "enough sharing" in club.told(await share_profile(club, club.carol))
    await share_profile(club, club.carol, elsewhere)
    assert (len(posts(club)), len(posts(club, elsewhere))) == (PER_CHANNEL, 1)
    await club.wait(WINDOW_SECONDS)
    await share_profile(club, club.alice)
    assert len(posts(club)) == PER_CHANNEL + 1


async def test_it_keeps_to_the_chosen_channels(club, office):
    await office.play(club.alice, 100, WIN)
    general = club.guild.create_text_channel("general")
    await club.set_house(channels=(club.channel.id,))
    assert f"<#{club.channel.id}>" in await from_history(club, club.alice, general)
    assert f"<#{club.channel.id}>" in club.told(await share_profile(club, club.alice, general))
    await from_history(club, club.alice)
    assert (len(posts(club)), posts(club, general)) == (1, [])


async def test_a_member_who_may_not_write_in_a_channel_posts_nothing_there(club, office):
    await office.play(club.alice, 100, WIN)
    muted = {club.alice: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=muted)
    assert "can't post in this channel" in await from_history(club, club.alice, news)
    assert "can't post in this channel" in club.told(await share_profile(club, club.alice, news))
    assert posts(club, news) == []


async def test_nothing_is_shared_on_a_break(club, office):
    await office.play(club.alice, 100, WIN)
    await office.take_break(club.alice, "day")
    assert "on a break" in await from_history(club, club.alice)
    assert posts(club) == []


@pytest.mark.parametrize("bot_settings", [{"user_install": True}])
async def test_personal_play_is_shared_where_it_is_played(club):
    dm = DirectMessage(club)
    await dm.play(WIN)
    await dm.press("Share")
    post = club.messages(dm.user, dm.user.dm_channel)[-1]
    assert said(club, post).endswith("**Alice** won **100 chips** then.") and not post.flags.ephemeral


@pytest.mark.parametrize("bot_settings", [{"keep_days": 30}])
async def test_what_was_shared_is_exported_and_goes_with_its_member_or_its_round(club, office):
    for member in (club.alice, club.bob):
        await office.play(member, 100, WIN)
        await club.click(member, "Share")
        await club.slash(member, "cashout")
    assert [each["number"] for each in (await office.export(club.alice))["shared_rounds"]] == [1]
    await office.delete(club.alice)
    await club.wait(2 * DAY)
    assert len((await office.rows())["shared_rounds"]) == 1
    await club.restart(downtime=100 * DAY)
    await club.wait(START_SECONDS + DAY)
    assert (await office.rows())["shared_rounds"] == []
