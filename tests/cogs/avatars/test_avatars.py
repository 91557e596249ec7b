import asyncio
import os
from io import BytesIO

import pytest
from PIL import Image

from cogs.avatars import cache
from cogs.kit.avatars import avatars_of
from cogs.table import painter
from tests.support.lobby import as_the_bot
from tests.support.stacking import WIN

RED, BLUE = (255, 0, 0), (0, 0, 255)


def image(colour=RED, size=(128, 128), kind="PNG"):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


def colour_of(avatar):
    return avatar and Image.open(BytesIO(avatar)).convert("RGB").getpixel((64, 64))


class Cdn:
    """simcord's, with avatars by their keys. It answers after `seconds`."""

    def __init__(self, club):
        self.files, self.asked, self.seconds = {"red": image()}, [], 0
        store, http = club.env.backend.cdn, club.env.bot.http
        stored, fetch = store.get, http.get_from_cdn
        store.get = lambda url: self.files.get(url.rpartition("/")[2].partition(".")[0]) or stored(url)

        async def fetch_slowly(url):
            self.asked.append(url)
            await asyncio.sleep(self.seconds)
            return await fetch(url)

        http.get_from_cdn = fetch_slowly


@pytest.fixture
def cdn(club):
    return Cdn(club)


@pytest.fixture
def dora(club, cdn):
    return club.guild.add_member(club.env.create_user("Dora", avatar="red"))


@pytest.fixture
def faces(monkeypatch):
    """The colour of each avatar that the last table was drawn with, by member."""
    drawn, draw = {}, painter.draw_table

    def watched(round_, decor):
        drawn.clear()
        drawn.update({user: colour_of(avatar) for user, avatar in decor.avatars.items()})
        return draw(round_, decor)

    monkeypatch.setattr(painter, "draw_table", watched)
    return drawn


async def play(club, member):
    club.stack(WIN)
    await club.start(member, 100)
    await club.click(member, "Stand")
    assert await club.chips(member) == 1100 and club.files(club.table())


async def look(club, *members):
    """The avatars that a podium would get."""
    found = {}

    async def ask():
        found.update(avatars_of(club.guild.id, [member.id for member in members]))

    await as_the_bot(club, ask)
    return {user: colour_of(avatar) for user, avatar in found.items()}


async def test_a_seat_has_its_members_avatar_which_is_fetched_once_and_small(club, cdn, dora, faces):
    await play(club, dora)
    assert faces == {dora.id: RED}
    [url] = cdn.asked
    assert url.endswith(f"/avatars/{dora.id}/red.png?size=128")


async def test_the_coachs_screen_has_it_too(club, dora, faces):
    await club.learn(dora, "Challenge")
    assert faces == {dora.id: RED}


async def test_nothing_is_fetched_for_a_member_with_no_avatar(club, cdn, faces):
    await play(club, club.alice)
    assert (faces, cdn.asked) == ({}, [])


async def test_an_animated_avatar_for_this_server_comes_first_as_a_still(club, cdn, dora, faces):
    cdn.files["a_blue"] = image(BLUE)
    erin = club.guild.add_member(club.env.create_user("Erin", avatar="red"), avatar="a_blue")
    await play(club, erin)
    assert faces == {erin.id: BLUE}


@pytest.mark.parametrize(("new", "shown"), [("blue", BLUE), (None, None)])
async def test_a_changed_avatar_shows_after_the_next_click(club, cdn, dora, new, shown):
    cdn.files["blue"] = image(BLUE)
    await club.slash(dora, "daily")
    club.env.backend.get_user(dora.id).avatar = new
    await club.slash(dora, "daily")
    assert (await look(club, dora)).get(dora.id) == shown


async def test_a_slow_avatar_delays_no_click_and_shows_once_it_has_come(club, cdn, dora, faces):
    cdn.seconds = cache.FETCH_SECONDS - 1
    await play(club, dora)
    assert faces == {}
    await club.wait(cdn.seconds)
    await club.click(dora, "Rebet")
    assert faces == {dora.id: RED}


async def test_one_that_hangs_is_given_up_and_tried_again_later(club, cdn, dora):
    cdn.seconds = 50
    await play(club, dora)
    await club.wait(cache.FETCH_SECONDS + cache.RETRY_SECONDS)
    cdn.seconds = 0
    assert [await look(club, dora), await look(club, dora)] == [{}, {dora.id: RED}]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(None, id="missing"),
        pytest.param(b"<html>", id="no picture"),
        pytest.param(image()[:80], id="cut short"),
        pytest.param(image(kind="BMP"), id="another format"),
        pytest.param(image() + bytes(cache.MAX_BYTES), id="too many bytes"),
        pytest.param(image(size=(4000, 4000)), id="too many pixels"),
    ],
)
async def test_a_failing_or_oversized_avatar_leaves_initials(club, cdn, dora, faces, content):
    cdn.files["red"] = content
    await play(club, dora)
    assert (faces, len(cdn.asked)) == ({}, 1)


def test_the_worst_avatar_is_kept_small_and_square():
    file = BytesIO()
    Image.frombytes("RGBA", (200, 128), os.urandom(200 * 128 * 4)).save(file, "PNG")
    kept = cache.shrink(file.getvalue())
    assert len(kept) < 18_000 and Image.open(BytesIO(kept)).size == (128, 128)


async def test_a_member_who_has_not_clicked_has_theirs_by_the_next_look(club, cdn, dora):
    assert await look(club, dora, club.bob) == {}
    calls = len(club.env.http_requests)
    assert await look(club, dora, club.bob) == {dora.id: RED}
    assert len(club.env.http_requests) == calls


async def test_only_so_many_are_fetched_at_once_and_kept(club, cdn, monkeypatch):
    monkeypatch.setattr(cache, "MOST_AT_ONCE", 2)
    monkeypatch.setattr(cache, "MOST_KEPT", 3)
    crowd = [club.guild.add_member(club.env.create_user(f"M{n}", avatar="red")) for n in range(4)]
    await look(club, *crowd)
    assert len(cdn.asked) == 2
    await look(club, *crowd[2:])
    assert (await look(club, *crowd[1:])).keys() == {member.id for member in crowd[1:]}
    assert await look(club, crowd[0]) == {}


async def test_hiding_it_redraws_the_table_at_once_and_outlasts_a_restart(club, cdn, dora, faces):
    await play(club, dora)
    page = (await club.slash(dora, "privacy")).response
    await club.click(dora, "Hide my avatar")
    assert faces == {} and "Show my avatar" in club.buttons(page)

    await club.restart()
    await club.slash(dora, "daily")
    assert await look(club, dora) == {}
    await club.click(dora, "Show my avatar")
    assert await look(club, dora) == {dora.id: RED}


async def test_one_that_arrives_after_it_was_hidden_is_not_shown(club, cdn, dora):
    cdn.seconds = 3
    await club.slash(dora, "privacy")
    await club.click(dora, "Hide my avatar")
    await club.wait(4)
    assert await look(club, dora) == {}


async def test_the_choice_is_exported_and_deleted(club, office, dora):
    await club.slash(dora, "privacy")
    await club.click(dora, "Hide my avatar")
    [choice] = (await office.export(dora))["hidden_avatars"]
    assert choice.keys() == {"since"}
    await office.delete(dora)
    assert (await office.rows())["hidden_avatars"] == []
