"""Bring the catalogues in line with the source, and list what is not translated.

Name a language, such as it or pt_BR, to start one.
"""

import asyncio
import io
import json
import re
import sys
from collections import defaultdict
from contextlib import redirect_stderr
from functools import cache
from pathlib import Path

import discord
from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

from bot import features
from bot.client import make_bot
from bot.runtime.language import ENGLISH, LOCALES, REGIONAL, shipped
from bot.settings import Settings
from cogs.core.language import kind_of
from db.database import Database
from db.settings import DECLARED, Number, Switch

ROOT = Path(__file__).parents[2]
DOMAINS = ("messages", "commands", "page")
_WITH_CONTEXT = ((1, "c"), 2)
KEYWORDS = {
    "say": (1,),
    "lazy": (1,),
    "say_count": (1, 2),
    "say_as": _WITH_CONTEXT,
    "lazy_as": _WITH_CONTEXT,
}


def sources():
    return sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))


@cache
def messages():
    found = Catalog(project="Holecard", header_comment="")
    for path in sources():
        # Babel warns of an f-string even as a placeholder's value. A test finds those that matter.
        with redirect_stderr(io.StringIO()):
            extracted = extract_from_file("python", path, KEYWORDS, ["Translators:"])
        for _, message, comments, context in extracted:
            place = [(path.relative_to(ROOT).as_posix(), None)]
            found.add(message, locations=place, auto_comments=comments, context=context)
    features.modules()
    for _, setting in sorted(DECLARED.items()):
        about = [f"The setting {setting.key}."]
        if isinstance(setting, Switch):
            found.add(setting.label, auto_comments=about, context="option")
        elif isinstance(setting, Number):
            found.add(setting.label, auto_comments=about, context="form label")
            found.add(setting.hint, auto_comments=about, context="form hint")
    return found


def page_texts():
    """Those of the proof page: its elements that are marked, and what its script says."""
    html = (ROOT / "bot/verify_page.html").read_text("utf-8")
    found = Catalog(project="Holecard", header_comment="")
    for _, text in re.findall(r"<(\w+)[^<>]* data-say>(.*?)</\1>", html, re.S):
        found.add(" ".join(re.sub("</?code>", "`", text).split()))
    for quoted in re.findall(r'\b(?:say|fail)\(("(?:[^"\\]|\\.)*")', html):
        found.add(json.loads(quoted))
    return found


def with_own_words():
    return [language for language in shipped() if language not in REGIONAL]


class _Collector(discord.app_commands.Translator):
    def __init__(self):
        self.found = Catalog(project="Holecard", header_comment="")

    async def translate(self, string, locale, context):
        if kind := kind_of(context):
            self.found.add(string.message, context=kind)


async def command_payloads(translator):
    """As they are sent to Discord."""
    bot = make_bot(Settings.model_construct(), Database("sqlite:///never-opened.db"))
    await bot.load_features()
    return [await command.get_translated_payload(bot.tree, translator) for command in bot.tree.get_commands()]


async def template(domain):
    if domain == "messages":
        return messages()
    if domain == "page":
        return page_texts()
    collector = _Collector()
    await command_payloads(collector)
    return collector.found


def read(path, language=None):
    with path.open("rb") as source:
        return pofile.read_po(source, locale=language, abort_invalid=True)


def write(path, catalog):
    written = io.BytesIO()
    pofile.write_po(written, catalog, width=None, ignore_obsolete=True, include_lineno=False)
    # Dates and placeholders for people's names would only make noise.
    noise = (
        b'"POT-Creation',
        b'"PO-Revision',
        b'"Report-Msgid',
        b'"Last-Translator',
        b'"Language-Team',
        b'"Generated',
    )
    lines = [line for line in written.getvalue().splitlines(keepends=True) if not line.startswith(noise)]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"".join(lines).strip() + b"\n")


async def update(new_languages):
    for domain in DOMAINS:
        wanted = await template(domain)
        write(LOCALES / f"{domain}.pot", wanted)
        for language in {*with_own_words(), *new_languages} - {ENGLISH}:
            path = LOCALES / language / f"{domain}.po"
            known = Catalog(language, project="Holecard", header_comment="", fuzzy=False)
            known = read(path, language) if path.exists() else known
            known.update(wanted, no_fuzzy_matching=True)
            write(path, known)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def untranslated():
    """Each text that members would read in English, with the languages that lack it."""
    lacking = defaultdict(list)
    for path in sorted(LOCALES.glob("*/*.po")):
        for message in read(path, path.parent.name):
            if message.id and (message.fuzzy or not all(forms(message.string))):
                lacking[message.context, forms(message.id)[0]].append(path.parent.name)
    return [f"Not in {', '.join(languages)}: {text!r}" for (_, text), languages in lacking.items()]


if __name__ == "__main__":
    asyncio.run(update(sys.argv[1:]))
    print("\n".join(untranslated()) or "Every text is translated.")
