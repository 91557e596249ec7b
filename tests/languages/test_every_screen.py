"""Every screen in two pseudo-languages: the server has Greek letters, and its members Cyrillic."""

import re
import string

import discord
import pytest
from babel.messages import Catalog

from bot.runtime import language
from cogs.core.dispatch import Dispatch
from cogs.picture import lettering
from tests.languages.catalogues import messages, write
from tests.languages.tour import Tour

SERVERS, MEMBERS = "αβγδεζηθικλμνξοπρστυφχψωάέ", "абвгдежзиклмнопрстуфхцчшэю"
_KEPT = re.compile(r"(\{\w+\}|`[^`]*`)")
# Code, links, Discord's own tags, hashes, and names: of a zone, a CSV column, a file and members.
_NOT_WORDS = re.compile(
    r"`[^`]*`|https?://\S+|<[^<>\n]+>|\b[0-9a-f]{12,}|"
    r"Europe/London|balance$|7777\.csv|"
    + "|".join(
        [
            "Alice",
            "Bob",
            "Carol",
            "Ada",
            "UTC",
            "Holecard",
            *map(language.own_name, language.shipped()),
        ]
    )
)
# Shown only in a state that has its own test and no words of its own.
NOT_VISITED = {
    "sit",
    "rivals",
    "proof",
    "past",
    "season",
}


def disguised(text, alphabet):
    letters = str.maketrans(string.ascii_letters, alphabet + alphabet.upper())
    return "".join(part if _KEPT.match(part) else part.translate(letters) for part in _KEPT.split(text))


@pytest.fixture
def pseudo_languages(tmp_path, monkeypatch):
    for name, alphabet in (("el", SERVERS), ("bg", MEMBERS)):
        catalog = Catalog(name, fuzzy=False)
        for message in filter(lambda message: message.id, messages()):
            forms = message.id if message.pluralizable else [message.id]
            forms = [disguised(form, alphabet) for form in forms]
            catalog.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
        write(tmp_path / name / "messages.po", catalog)
    caches = (language.shipped, language.nearest)
    monkeypatch.setattr(language, "LOCALES", tmp_path)
    for cached in caches:
        cached.cache_clear()
    yield
    for cached in caches:
        cached.cache_clear()


@pytest.fixture
def drawn(monkeypatch):
    """All that is lettered on a picture is measured first."""
    texts, measure = set(), lettering.text_width
    monkeypatch.setattr(lettering, "text_width", lambda text, size: texts.add(text) or measure(text, size))
    return texts


def english_in(texts):
    lines = {line for text in texts for line in text.splitlines()}
    return "\n".join(line for line in lines if re.search("[A-Za-z]{2}", _NOT_WORDS.sub("", line)))


async def test_no_text_is_left_out_and_each_is_in_its_readers_language(club, pseudo_languages, drawn):
    club.server_speaks("el")
    for member in (club.alice, club.bob, club.carol, club.admin):
        club.speaks(member, "bg")
    tour = Tour(club)
    await tour.everywhere()

    bot = club.env.bot
    commands = {
        c.qualified_name for c in bot.tree.walk_commands() if isinstance(c, discord.app_commands.Command)
    }
    assert {*commands, *bot.get_cog(Dispatch.__cog_name__).routes} - tour.visited == NOT_VISITED
    assert english_in(text for screen in tour.screens for text in screen) == ""
    assert len(drawn) > 50
    # But for the chart's codes, and a medal for two aces.
    assert english_in(drawn - {"Dh", "Ds", "Rh", "Rs", "Rp", "AA"}) == ""
    names = set(map(language.own_name, language.shipped()))
    misplaced = [
        screen
        for screen, private in tour.screens.items()
        if set("".join(set(screen) - names)) & set(SERVERS if private else MEMBERS)
    ]
    assert misplaced == []
