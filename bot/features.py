"""The features, and how the core finds what they declare. A new feature is one folder, and one line here."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

CORE = (
    "bot.service",
    "cogs.core",
    "cogs.kit",
    "cogs.table",
    "cogs.bankroll",
    "cogs.guide",
    "cogs.coach",
    "cogs.stats",
    "cogs.profile",
    "cogs.fair",
    "cogs.house",
    "cogs.privacy",
)

# Their order is that of their lines and buttons on the core's screens, and decides nothing else.
FEATURES = (
    "cogs.lobby",
    "cogs.tournament",
    "cogs.duel",
    "cogs.top_ups",
    "cogs.role_dailies",
    "cogs.gifts",
    "cogs.practice",
    "cogs.drill",
    "cogs.challenge",
    "cogs.missions",
    "cogs.achievements",
    "cogs.ranks",
    "cogs.shop",
    "cogs.share",
    "cogs.avatars",
    "cogs.announcements",
    "cogs.schedules",
    "cogs.imports",
    "cogs.roles",
    "cogs.rank_roles",
    "cogs.role_shop",
    "cogs.log",
)

_declared: dict[type, list[Any]] = {}


@cache
def modules() -> tuple[ModuleType, ...]:
    """Every module of the core and of each feature. Importing them declares their tables and settings."""
    found = []
    for package in map(import_module, (*CORE, *FEATURES)):
        inside = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        found += [package, *(import_module(module.name) for module in inside)]
    return tuple(found)


@cache
def _values() -> tuple[Any, ...]:
    return tuple({id(value): value for module in modules() for value in vars(module).values()}.values())


def find(wanted: Callable[[Any], bool]) -> list[Any]:
    """Top-level functions, classes and values, each once, in the order written."""
    return list(filter(wanted, _values()))


def declared(kind: type[T]) -> list[T]:
    """The top-level values of one kind, such as every `Switch`."""
    if kind not in _declared:
        _declared[kind] = find(lambda value: isinstance(value, kind))
    return _declared[kind]


def subclasses(kind: type[T]) -> list[type[T]]:
    return find(lambda value: isinstance(value, type) and issubclass(value, kind) and value is not kind)


def cli_commands() -> dict[str, Callable[..., None]]:
    """The `COMMANDS` of each feature's `cli.py`. Nothing else is imported, for a quick start."""
    names = [f"{feature}.cli" for feature in FEATURES]
    return {
        key: value for name in names if find_spec(name) for key, value in import_module(name).COMMANDS.items()
    }
