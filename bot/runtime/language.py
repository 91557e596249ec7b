"""Words and numbers in the language of whoever is being addressed. docs/translating.md has the rules."""

import gettext
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path

from babel import Locale, numbers
from babel.messages import mofile, pofile

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = "en"
# Each has its language's words, and writes numbers its own way.
REGIONAL = {"es_419": "es"}

# A sentence that is defined before its reader is known. Call it with its placeholders' values.
LazyText = Callable[..., str]

_spoken: ContextVar[str] = ContextVar("language", default=ENGLISH)
_servers: ContextVar[str] = ContextVar("server's language")


@cache
def shipped() -> tuple[str, ...]:
    translated = [path.parent.name for path in LOCALES.glob("*/messages.po")]
    regional = [name for name, language in REGIONAL.items() if language in translated]
    return ENGLISH, *sorted(translated + regional)


@cache
def nearest(locale: str) -> str:
    """The shipped language for one of Discord's locales: es-ES gets es, and ja gets English."""
    wanted = locale.replace("-", "_")
    return next((name for name in (wanted, wanted.partition("_")[0]) if name in shipped()), ENGLISH)


def own_name(language: str) -> str:
    """What its speakers call it."""
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]


def spoken() -> str:
    return _spoken.get()


def understood() -> list[str]:
    """The languages that a member may type in: their own, and their server's."""
    return list(dict.fromkeys((spoken(), _servers.get(spoken()))))


def speaking(language: str) -> AbstractContextManager[None]:
    """A task or a `Worker` that is started meanwhile speaks it too."""
    return _holding(_spoken, language)


def also_understanding(servers_language: str) -> AbstractContextManager[None]:
    return _holding(_servers, servers_language)


@contextmanager
def _holding(variable: ContextVar[str], language: str) -> Iterator[None]:
    token = variable.set(language)
    try:
        yield
    finally:
        variable.reset(token)


@cache
def catalogue(language: str, domain: str = "messages") -> gettext.NullTranslations:
    """Compiled in memory, so that a corrected .po file needs no build step."""
    path = LOCALES / REGIONAL.get(language, language) / f"{domain}.po"
    if not path.exists():
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with path.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def say(message: str, /, **values: object) -> str:
    return catalogue(spoken()).gettext(message).format_map(values)


def say_as(context: str, message: str, /, **values: object) -> str:
    """The context tells a translator what it is, such as a "button", and so how long it may be."""
    return catalogue(spoken()).pgettext(context, message).format_map(values)


def say_count(one: str, many: str, count: int, /, **values: object) -> str:
    """In the plural form that `count` takes. It fills `{count}`, unless that is among the values."""
    form = catalogue(spoken()).ngettext(one, many, count)
    return form.format_map({"count": digits(f"{count:,}"), **values})


# For a setting's label or hint, which the catalogues take from its declaration and not from this call.
declared_text = say_as


def lazy(message: str) -> LazyText:
    return partial(say, message)


def lazy_as(context: str, message: str) -> LazyText:
    return partial(say_as, context, message)


def digits(english: str) -> str:
    """A number that Python has formatted, such as 1,234.5, with the language's own separators."""
    return english.translate(_separators(spoken()))


@cache
def _separators(language: str) -> dict[int, str]:
    return str.maketrans({",": numbers.get_group_symbol(language), ".": numbers.get_decimal_symbol(language)})
