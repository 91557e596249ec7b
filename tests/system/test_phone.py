"""Every screen of the tour, in every language, as simcord's preview draws it on a phone 390 px wide."""

import asyncio
import gc
import json
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from functools import cache
from io import BytesIO
from multiprocessing import get_context
from unittest.mock import patch

import pytest
from PIL import Image
from simcord.preview._markdown import markdown_tokens

from bot.demo import demo
from bot.runtime.language import LOCALES
from cogs.picture import lettering
from tests.cogs.table.test_member_dealer import alice_deals
from tests.languages.catalogues import read, with_own_words
from tests.languages.tour import Tour
from tests.support.browser import needs_chromium, visit
from tests.support.club import GALLERY, TEXT, Club, running

pytestmark = needs_chromium

_THUMBNAIL = 11
_DISCORDS_LOCALE = {"en": "en-US", "es": "es-ES", "pt_BR": "pt-BR"}
# Draws each screen with the preview's own code, in place of a message, and gives what does not fit.
MISFITS = """async screens => {
    const { renderNode, renderModal } = await import("/components.js");
    await document.fonts.load('500 14px "Noto Sans"', "Aя");
    await document.fonts.load('14px "Noto Color Emoji"', "🏆");
    const message = [...document.querySelectorAll("[role=log] .message-components")].at(-1);
    const dialog = Object.assign(document.getElementById("modal-root"), { hidden: false });
    const box = element => element.getBoundingClientRect();
    const options = { assets: {} };

    function* misfits(root) {
        for (const row of root.querySelectorAll(".component-row")) {
            const buttons = [...row.children];
            const over = buttons.reduce((sum, button) => sum + box(button).width + 8, -8) - box(row).width;
            if (box(buttons.at(-1)).top >= box(buttons[0]).bottom) {
                yield [`the row wraps, by ${Math.ceil(over)} px`, buttons.map(button => button.textContent)];
            }
        }
        for (const label of root.querySelectorAll(".button-label")) {
            if (box(label).height > 30) yield ["the label takes two lines", [label.textContent]];
        }
        for (const text of root.querySelectorAll(":not(:has(*)), .text-display")) {
            const over = text.scrollWidth - text.clientWidth;
            if (text.textContent && text.clientWidth > 1 && over > 1) {
                yield [`the text is cut off, by ${over} px`, [text.textContent]];
            }
        }
        for (const input of root.querySelectorAll("input[placeholder]")) {
            input.value = input.placeholder;
            const over = input.scrollWidth - input.clientWidth;
            if (over > 1) yield [`the placeholder is cut off, by ${over} px`, [input.value]];
        }
    }

    return screens.flatMap(screen => {
        if (screen.title) {
            renderModal(dialog, screen, options);
        } else {
            const parts = screen.components.map((part, place) => renderNode(part, `${place}`, options));
            message.replaceChildren(...parts);
        }
        const root = screen.title ? dialog : message;
        if (!box(root.firstChild).width) throw new Error("The screen was not drawn");
        const found = [...misfits(root)];
        dialog.replaceChildren();
        return found;
    });
}"""


def without_pictures(part):
    if isinstance(part, list):
        return [without_pictures(each) for each in part if each.get("type") not in (GALLERY, _THUMBNAIL)]
    return part | {"components": without_pictures(part["components"])} if "components" in part else part


async def screens_in(language, url):
    """Each message and form that the bot sent."""
    locale = _DISCORDS_LOCALE.get(language, language)
    async with running(url) as env:
        club = Club(env, url, {})
        club.server_speaks(locale)
        for member in (club.alice, club.bob, club.carol, club.admin):
            club.speaks(member, locale)
        await env.settle()
        await Tour(club).everywhere()
        sent = [request.json for request in env.http_requests if isinstance(request.json, dict)]
    screens = [payload.get("data") or payload for payload in sent]
    return [without_pictures(screen) for screen in screens if screen.get("components")]


def tour_in(language, database):
    """The screens, and the words that a picture had no room for. It runs in a process of its own."""
    gc.set_threshold(20_000)
    # `fit` shortens a wording only when the smallest letters are still too wide.
    with patch.object(lettering, "shorten", wraps=lettering.shorten) as shorten:
        screens = asyncio.run(screens_in(language, f"sqlite:///{database}"))
    asked = [call.args for call in shorten.call_args_list]
    return screens, {text for text, size, width in asked if lettering.text_width(text, size) > width}


@cache
def english_of(language):
    catalog = [] if language == "en" else read(LOCALES / language / "messages.po")
    return {message.string: message.id for message in catalog if not message.pluralizable}


def with_source(language, text):
    """With the English that it translates, by which to find it in the catalogue."""
    english = english_of(language).get(text, text)
    return f"[{text}]" if english == text else f"[{text} = {english}]"


def card(*parts):
    return {"components": [{"type": 17, "components": [{"type": 1, "components": list(parts)}]}]}


async def test_no_row_wraps_and_no_text_is_cut_off(sqlite_url, tmp_path):
    blank, loop, faults = sqlite_url.removeprefix("sqlite:///"), asyncio.get_running_loop(), set()
    with ProcessPoolExecutor(min(os.cpu_count(), 4), get_context("spawn")) as pool:
        tours = {
            language: loop.run_in_executor(pool, tour_in, language, shutil.copy(blank, tmp_path / language))
            for language in with_own_words()
        }
        tours = {language: await tour for language, tour in tours.items()}

    async with demo() as url, visit(url) as visitor:
        await visitor.send("/privacy")
        await visitor.chat.locator(".message-components").last.wait_for()

        async def misfits(screens):
            # As text, which crosses to the browser far faster.
            script = f"text => ({MISFITS})(JSON.parse(text))"
            return await visitor.page.evaluate(script, json.dumps(screens))

        too_wide = {
            "wraps": card(*[{"type": 2, "label": "w" * 12}] * 2),
            "two lines": card({"type": 2, "label": "w" * 30}),
            "cut off": card({"type": 3, "placeholder": "w" * 30, "options": []}),
        }
        for fault, screen in too_wide.items():
            assert fault in str(await misfits([screen]))

        for language, (screens, cut) in tours.items():
            assert len(screens) > 150 and any("title" in screen for screen in screens)
            for fault, texts in [*await misfits(screens), *(("a picture cuts off", [text]) for text in cut)]:
                faults.add(f"{language}: {fault}: " + " ".join(with_source(language, text) for text in texts))
    assert not faults, "\n" + "\n".join(sorted(faults))


# Draws each screen as MISFITS does, with a blank of its picture's shape, and gives its height.
HEIGHTS = """async screens => {
    const { renderNode } = await import("/components.js");
    const message = [...document.querySelectorAll("[role=log] .message-components")].at(-1);
    return screens.map(({ card, shape }) => {
        message.replaceChildren(renderNode(card, "0", { assets: {} }));
        const blank = Object.assign(document.createElement("div"), { style: `aspect-ratio: ${shape}` });
        message.querySelector(".gallery-item").replaceChildren(blank);
        return message.firstChild.getBoundingClientRect().height;
    });
}"""
NAMES = ("Bob", "Carol_the_Great", "Dave", "xXErinXx", "Frankie B", "Grace Hopper", "Heidi")
# Blackjacks bring headlines, and splits in the second row make the picture taller.
BLACKJACKS = "AS " * 7 + "9D " + "KH " * 7 + "9C"
LAST_SPLITS = "AS " * 6 + "8S 9D " + "KH " * 6 + "8H 9C 8D 10S 10H 10D"
# Who plays, the shoe, and whether a member deals.
TABLES = (
    (NAMES, BLACKJACKS, False),
    (NAMES, BLACKJACKS, True),
    (NAMES, LAST_SPLITS, False),
    (NAMES[3:], "AS " * 4 + "9D " + "KH " * 4 + "9C", True),
)


def as_previewed(club):
    card = deepcopy(club.components(club.table())[0])
    for part in card["components"]:
        if part["type"] == TEXT:
            part["markdown_tokens"] = markdown_tokens(part["content"], "text_display")
    width, height = Image.open(BytesIO(club.files(club.table())["table.png"])).size
    return {"card": card, "shape": width / height}


async def result_of(club, names, shoe, member_deals):
    """As it first shows, and after each bet on the next round."""
    await club.env.settle()
    await club.set_house(currency_sign="coins")
    crowd = [club.member(name) for name in names]
    if member_deals:
        await club.set_chips(club.alice, 1_000_000)
        await alice_deals(club, *crowd)
    else:
        for member in crowd:
            await club.start(member)
    club.stack(shoe)
    for member in crowd:
        await club.bet(member, 100)
    moves = [(crowd[-1], move) for move in ("Split", "Split", "Stand", "Stand", "Stand")]
    for member, label in [(club.alice, "Deal"), *moves, (club.alice, "Reveal")]:
        if label in club.buttons():
            await club.click(member, label, club.table())
    assert "round 1 is over" in club.text() and "**Heidi** 1," in club.text()
    screens = [as_previewed(club)]
    # The bot would deal on the last bet.
    for member in crowd if member_deals else crowd[:-1]:
        await club.click(member, "Rebet", club.table())
        screens.append(as_previewed(club))
    return screens


@pytest.mark.missions
async def test_a_result_of_up_to_seven_seats_fits_a_phone(sqlite_url):
    screens = []
    async with running(sqlite_url) as env:
        for table in TABLES:
            screens += await result_of(Club(env, sqlite_url, {}), *table)
    async with demo() as url, visit(url) as visitor:
        await visitor.sees("I deal blackjack")
        heights = await visitor.page.evaluate(HEIGHTS, screens)
    assert 400 < min(heights) <= max(heights) <= 560
