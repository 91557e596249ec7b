"""Podiums, the profile's card and badges."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageStat

from bot.runtime.language import shipped, speaking
from cogs.achievements.badges import badge_of, best_badges
from cogs.achievements.words import ACHIEVEMENTS, GROUPS
from cogs.picture.badges import badge_sprite, draw_badges
from cogs.picture.encoding import MAX_BYTES
from cogs.picture.geometry import WIDTH
from cogs.picture.lettering import font
from cogs.picture.podium import Step, draw_podium
from cogs.picture.profile import ProfileCard, draw_profile

MAGENTA = (255, 0, 255)
FIGURES = [("BANKROLL", ["4,250,000,000", "4.25B"])] * 3


def png(image):
    encoded = BytesIO()
    image.save(encoded, "PNG")
    return encoded.getvalue()


PLAIN = png(Image.new("RGB", (128, 128), MAGENTA))
NOISE = png(Image.frombytes("RGB", (128, 128), Random(1).randbytes(128 * 128 * 3)))


def fits(picture):
    return len(picture) <= MAX_BYTES and Image.open(BytesIO(picture)).width == WIDTH


def top_of_face(picture):
    image = Image.open(BytesIO(picture))
    pixels = image.tobytes()
    found = (at for at in range(0, len(pixels), 3) if pixels[at + 1] < 30 and pixels[at + 2] > 225)
    return next((at // 3 // WIDTH for at in found), None)


@pytest.mark.parametrize("ranks", [(1,), (1, 2), (1, 1), (1, 2, 3), (1, 1, 3), (1, 2, 2), (1, 1, 1)], ids=str)
def test_the_busiest_podium_fits_the_limit(ranks):
    assert fits(draw_podium(*(Step(rank, "W" * 32, ("4,250,000,000", "4.25B"), NOISE) for rank in ranks)))


def test_a_better_place_stands_higher_and_a_tie_level():
    def tops(*ranks):
        return [
            top_of_face(
                draw_podium(*(Step(r, "", ("1",), PLAIN if i == own else None) for i, r in enumerate(ranks)))
            )
            for own in range(len(ranks))
        ]

    first, second, third = tops(1, 2, 3)
    assert first < second < third
    assert tops(1, 1) == pytest.approx([first, first], abs=2)


def test_the_card_shows_the_face_and_the_rank_and_fits_the_limit():
    bare = ProfileCard("Alice", FIGURES)
    assert top_of_face(draw_profile(bare)) is None and top_of_face(draw_profile(bare._replace(avatar=PLAIN)))
    assert draw_profile(bare._replace(rank="Regular")) != draw_profile(bare)
    badges = best_badges(ACHIEVEMENTS, ACHIEVEMENTS)
    assert fits(draw_profile(ProfileCard("W" * 32, FIGURES, NOISE, "W" * 30, "W" * 30, badges=badges)))


def test_the_card_has_the_rarest_badges_and_then_the_easiest_to_come():
    earned = {"natural", "champion", "all_win"}
    expected = ("champion", "all_win", "natural", "hit_16", "stand_12")
    assert best_badges(ACHIEVEMENTS, earned) == [badge_of(key, earned) for key in expected]


def test_each_achievement_has_an_emblem_of_its_own_which_the_font_can_draw():
    emblems = {badge_of(key, ()).emblem for key in ACHIEVEMENTS}
    assert len(emblems) == len(ACHIEVEMENTS)
    missing = bytes(font(16).getmask("\uffff"))
    assert all(bytes(font(16).getmask(emblem)) != missing for emblem in emblems)


def test_a_badge_is_faint_until_it_is_earned():
    faint, bright = (badge_sprite(badge_of("natural", earned), 100) for earned in ((), ["natural"]))
    assert ImageStat.Stat(faint).sum[3] < ImageStat.Stat(bright).sum[3] / 2


@pytest.mark.parametrize("language", shipped())
def test_each_page_of_badges_fits_the_limit(language):
    with speaking(language):
        for keys in GROUPS.values():
            assert fits(draw_badges(*((ACHIEVEMENTS[key].name(), badge_of(key, keys)) for key in keys)))
