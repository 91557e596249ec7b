"""The currency's sign."""

import json

import pytest
from discord import SelectOption, ui
from PIL import Image

from blackjack.chips import CHIP
from bot.runtime.signs import using_sign
from bot.text import chips
from cogs.kit.layout import MAX_TEXT, Layout, button, field, form, picture, row
from cogs.picture.lettering import fit, write
from tests.languages.tour import Tour
from tests.support.stacking import WIN

OWN = "<:doubloon:123456789012345678>"


async def balance(club):
    return club.told(await club.slash(club.alice, "balance"))


@pytest.mark.parametrize("sign", ["🪙", "$", "zł", "R$", "coins", "Fr.", "🏴‍☠️", "👨‍👩‍👧‍👦", "👍🏽"])
async def test_it_stands_in_place_of_the_word_until_it_is_removed(club, office, sign):
    await office.edit("currency", sign=f" {sign} ")
    assert f"**1,000 {sign}**" in await balance(club)
    await office.edit("currency", sign="")
    assert "**1,000 chips**" in await balance(club)


async def test_it_is_in_every_language_and_outlasts_a_restart(club, office):
    await office.edit("currency", sign="🪙")
    await club.restart()
    club.speaks(club.alice, "de")
    assert "1.000 🪙" in await balance(club)


async def test_one_that_runs_right_to_left_is_isolated_and_survives_its_form(club, office):
    await office.edit("currency", sign="د.إ")
    await office.edit("currency")
    assert "1,000 \u2068د.إ\u2069" in await balance(club)


@pytest.mark.parametrize(
    "typed",
    [
        "@here",
        "**",
        "_",
        "`",
        "||",
        "\\",
        "<@1>",
        "a\nb",
        "a b",
        "000",
        "\u202e$",
        "\u3164",
        "dollars",
        ":no:",
        OWN,
    ],
)
async def test_what_is_not_plain_short_text_is_refused(club, office, typed):
    assert "Nothing was changed" in club.told(await office.edit("currency", sign=typed))
    assert (await office.settings()).currency_sign == ""


async def test_the_servers_own_emoji_is_in_a_tables_text_and_nowhere_else(club, office):
    await club.start(club.alice)
    unsigned = club.rows()
    await club.slash(club.alice, "cashout")
    emoji = club.guild.create_emoji("doubloon")
    await office.edit("currency", sign=":doubloon:")
    await office.edit("currency")
    club.stack(WIN)
    await club.start(club.alice)
    assert club.rows() == unsigned
    await club.click(club.alice, "100")
    # The timer stands, so that no click's context draws the result.
    await club.wait(121)
    assert f"1,100 <:doubloon:{emoji.id}>" in club.text(alt=False)
    others = [part for part in club.components(club.table()) if part["type"] not in (10, 17)]
    assert others and "doubloon" not in json.dumps(others)


async def test_a_solo_table_that_a_timer_redraws_has_the_sign_of_the_moment(club, office):
    club.stack(WIN)
    await club.slash(club.alice, "blackjack solo", bet="100")
    await office.edit("currency", sign="🪙")
    await club.wait(121)
    assert "1,100 🪙" in club.text(club.table(club.alice))


async def test_another_server_does_not_get_it(club, office):
    await office.edit("currency", sign="🪙")
    other = club.env.create_guild()
    member, channel = other.add_member(club.env.create_user("Zed")), other.create_text_channel("casino")
    assert "1,000 chips" in club.told(await member.slash(channel, "balance"))


async def test_on_no_screen_is_the_servers_own_emoji_shown_as_its_code(club, office):
    code = f"<:doubloon:{club.guild.create_emoji('doubloon').id}>"
    await office.edit("currency", sign=code)
    tour = Tour(club)
    await tour.everywhere()
    signed = {text for screen in tour.screens for text in screen if code in text}
    assert len(signed) > 30
    assert [text for text in signed if any(code in part for part in text.split("`")[1::2])] == []
    # Escaped as if it were a member's text, or cut short.
    rest = (text.replace(code, "") for screen in tour.screens for text in screen)
    assert [text for text in rest if "doubloon" in text and text != ":doubloon:"] == []
    assert [text for text in signed if f"{code} chip" in text] == []
    assert [text for text in tour.unformatted if code in text] == []


def signed_with(sign, make):
    with using_sign(sign):
        return make(chips(50 * CHIP))


@pytest.mark.parametrize(("sign", "in_menu"), [(OWN, "50"), ("$", "50\u00a0$")])
async def test_controls_leave_out_what_they_cannot_show(sign, in_menu):
    def message(amount):
        menu = ui.Select(custom_id="menu", options=[SelectOption(label="Ocean", description=amount)])
        return Layout(amount, picture("a.png", amount), row(button(amount, "buy")), row(menu))

    text, gallery, buttons, menu = signed_with(sign, message).to_components()[0]["components"]
    assert text["content"] == f"50\u00a0{sign}"
    assert gallery["items"][0]["description"] == buttons["components"][0]["label"] == "50"
    assert menu["components"][0]["options"][0]["description"] == in_menu
    modal = signed_with(sign, lambda each: form(each, "id", field("bet", each, hint=each, default=each)))
    assert sign not in json.dumps(modal.to_dict())


async def test_a_message_that_it_would_make_too_long_goes_without():
    layout = signed_with(OWN, lambda amount: Layout(f"{amount}\n" * 200))
    assert layout.content_length() == 600 < MAX_TEXT


async def test_a_menus_option_that_it_would_make_too_long_goes_without():
    def message(amount):
        option = SelectOption(label=f"{amount} {'x' * 97}", description=amount)
        return Layout(row(ui.Select(custom_id="menu", options=[option])))

    [option] = signed_with("$", message).to_components()[0]["components"][0]["components"][0]["options"]
    assert (len(option["label"]), option["description"]) == (100, "50\u00a0$")


def test_a_picture_draws_the_amount_alone():
    def draw(text):
        frame = Image.new("L", (80, 40))
        write(frame, *fit([text], 20, 80), 255, 0, 20)
        return frame.tobytes()

    assert signed_with(OWN, draw) == draw("50")
