"""Each text keeps to its placeholders and to Discord's limits. One that is not translated is English."""

import ast
import re
from string import Formatter

import pytest
from babel.messages import Catalog

from bot.runtime.language import ENGLISH, LOCALES, catalogue, say, say_count, speaking
from cogs.core.language import CommandTranslator
from tests.languages import catalogues
from tests.languages.catalogues import DOMAINS, KEYWORDS, command_payloads, forms, read, sources, template

# Discord's own, in characters.
LIMITS = {
    "button": 80,
    "form title": 45,
    "form label": 45,
    "form hint": 100,
    "option": 100,
    "description": 100,
    "option name": 32,
    "choice": 100,
}
COMMAND_CHARACTERS = 8000
# What a placeholder in a label is taken to hold.
_FILLING = "x" * 13
_COMMAND = re.compile(r"`(/[a-z]+(?: [a-z]+(?![a-z:]))?)")


def placeholders(text):
    return {
        (name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None
    }


def faults_of(source, text, context):
    if placeholders(text) != placeholders(source):
        yield "its placeholders differ"
    elif set(_COMMAND.findall(text)) != set(_COMMAND.findall(source)):
        yield "it names other commands"
    elif text.count("**") % 2 or text.count("`") % 2:
        yield "a mark is left open"
    elif len(re.sub(r"\{\w+\}", _FILLING, text)) > LIMITS.get(context, 4000):
        yield "it is too long"
    elif context == "option name" and not (re.fullmatch(r"[-\w]+", text) and text == text.lower()):
        yield "it must be one word in lower case"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Pedir {nombre} `/daily`", "placeholders"),
        ("Pedir {name} `/diario`", "commands"),
        ("**Pedir {name} `/daily`", "open"),
        ("Pedir {name} `/daily`" + "!" * 60, "long"),
    ],
)
def test_a_faulty_translation_is_named(text, fault):
    assert fault in next(faults_of("Hit {name} `/daily`", text, "button"))


@pytest.mark.parametrize("domain", DOMAINS)
async def test_every_text_in_use_is_sound(domain):
    english = await template(domain)
    faults = []
    for language in catalogues.with_own_words():
        catalog = english if language == ENGLISH else read(LOCALES / language / f"{domain}.po")
        faults += [
            (language, source.id, fault)
            for source in english
            if source.id and (held := catalog.get(source.id, source.context)) and not held.fuzzy
            for text in filter(None, forms(held.id if language == ENGLISH else held.string))
            for fault in faults_of(forms(source.id)[-1], text, source.context)
        ]
    assert faults == []


def test_a_text_that_is_not_translated_is_english_and_is_listed(tmp_path, monkeypatch, request):
    italian = Catalog("it", fuzzy=False)
    italian.add("Yes", "Sì")
    italian.add("No", "")
    italian.add("Maybe", "Forse", flags=["fuzzy"])
    italian.add(("{count} card", "{count} cards"), ("", ""))
    catalogues.write(tmp_path / "it" / "messages.po", italian)
    monkeypatch.setattr("bot.runtime.language.LOCALES", tmp_path)
    monkeypatch.setattr(catalogues, "LOCALES", tmp_path)
    catalogue.cache_clear()
    request.addfinalizer(catalogue.cache_clear)
    with speaking("it"):
        said = [*map(say, ("Yes", "No", "Maybe", "New")), say_count("{count} card", "{count} cards", 2)]
    assert said == ["Sì", "No", "Maybe", "New", "2 cards"]
    assert catalogues.untranslated() == [f"Not in it: {text!r}" for text in ("No", "Maybe", "{count} card")]


def sayer(node):
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return name if name in KEYWORDS else None


def test_each_sentence_is_written_out_and_given_its_values():
    """Babel passes over an f-string, a variable or a call within a call in silence."""
    faults = []
    for path in sources():
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.JoinedStr) and any(map(sayer, ast.walk(call))):
                faults.append(f"{path}:{call.lineno}")
            if not (name := sayer(call)):
                continue
            texts, given = call.args[: len(KEYWORDS[name])], {keyword.arg for keyword in call.keywords}
            nested = any(sayer(inner) for inner in ast.walk(call) if inner is not call)
            if nested or not all(isinstance(text, ast.Constant) for text in texts):
                faults.append(f"{path}:{call.lineno}")
            elif name.startswith("say") and None not in given:
                needed = {placeholder for placeholder, *_ in placeholders(texts[-1].value)}
                if not needed <= given | ({"count"} if name == "say_count" else set()):
                    faults.append(f"{path}:{call.lineno}")
    assert faults == []


def longest(part, key):
    return max(map(len, [part.get(key, ""), *part.get(f"{key}_localizations", {}).values()]))


def size(part):
    """As Discord counts it: the longest wording of each name and description, and each choice's value."""
    inner = [*part.get("options", ()), *part.get("choices", ())]
    for locale in {locale for each in inner for locale in each.get("name_localizations", {})}:
        names = [each.get("name_localizations", {}).get(locale, each["name"]) for each in inner]
        assert len(set(names)) == len(names), names
    own = longest(part, "name") + longest(part, "description") + len(str(part.get("value", "")))
    return own + sum(map(size, inner))


async def test_commands_keep_their_english_names_and_discords_size():
    for command in await command_payloads(CommandTranslator()):
        if command["type"] == 2:
            # A member's context menu, whose name is never typed.
            assert max(map(len, command["name_localizations"].values())) <= 32
            continue
        subcommands = [option for option in command["options"] if option["type"] == 1]
        assert not any(each.get("name_localizations") for each in (command, *subcommands))
        assert size(command) <= COMMAND_CHARACTERS
