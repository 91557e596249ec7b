"""A server's settings. Each is declared once: its form, its line on the screen and its storage follow."""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar, overload

from pydantic import TypeAdapter

from blackjack.chips import CHIP, MAX_AMOUNT, Chips

T = TypeVar("T")

# By key.
DECLARED: "dict[str, Setting[Any]]" = {}


class Group(StrEnum):
    """Where `/house settings` shows a number or a switch."""

    CHIPS = "chips"
    TIMERS = "timers"
    TABLES = "tables"
    EXTRAS = "extras"


class Setting(Generic[T]):
    """Any value that pydantic can store. Only a number or a switch gets a form without further code."""

    def __init__(self, key: str, kind: Any, default: T) -> None:
        if DECLARED.setdefault(key, self) is not self:
            raise ValueError(f"two settings have the key {key!r}")
        self.key, self.default = key, default
        self.adapter: TypeAdapter[T] = TypeAdapter(kind)

    @property
    def unset(self) -> T | None:
        """The value that stands for no choice, and is not stored."""
        return self.default

    def default_in(self, settings: "StoredSettings") -> T:
        return self.default

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...

    @overload
    def __get__(self, settings: "StoredSettings", owner: type) -> T: ...

    def __get__(self, settings: "StoredSettings | None", owner: type) -> Self | T:
        """Declared in a class of settings, it reads as an attribute."""
        return self if settings is None else settings[self]


class Switch(Setting[bool]):
    def __init__(self, key: str, label: str, *, default: bool = True, group: Group = Group.EXTRAS) -> None:
        super().__init__(key, bool, default)
        self.label, self.group = label, group


class Number(Setting[int]):
    # How many stored units make one that is typed.
    scale = 1

    def __init__(
        self,
        key: str,
        label: str,
        *,
        default: int,
        least: int = 0,
        most: int = MAX_AMOUNT // CHIP,
        hint: str = "",
        group: Group | None = Group.EXTRAS,
        optional: bool = False,
        percent: bool = False,
    ) -> None:
        """An `optional` one may be left empty, which means its `most`."""
        super().__init__(key, int, default * self.scale)
        self.label, self.least, self.most, self.group = label, least, most, group
        self.optional, self.percent = optional, percent
        # With its bounds, so that the catalogues' check of its length counts them.
        self.hint = f"{{least}} to {{most}}. {hint}".strip()


class Duration(Number):
    """Picked from a menu. Its label names the unit."""

    def __init__(self, key: str, label: str, *, choices: Sequence[int], **options: Any) -> None:
        super().__init__(key, label, least=min(choices), most=max(choices), **options)
        self.choices = choices


class Amount(Number):
    """Declared and typed in whole chips. It reads as `Chips`."""

    scale: Chips = CHIP


class StoredSettings:
    """The values that differ from their defaults. Those of a feature that is gone are kept as they are."""

    def __init__(self, **values: object) -> None:
        self._stored: dict[str, Any] = {}
        self._parsed: dict[str, Any] = {}
        self._set(values)

    @classmethod
    @lru_cache(maxsize=256)
    def from_json(cls, text: str) -> Self:
        settings = cls()
        settings._stored = json.loads(text)
        return settings

    def to_json(self) -> str:
        return json.dumps(self._stored, separators=(",", ":"), sort_keys=True)

    def __getitem__(self, setting: Setting[T]) -> T:
        if setting.key not in self._stored:
            return setting.default_in(self)
        if setting.key not in self._parsed:
            self._parsed[setting.key] = setting.adapter.validate_python(self._stored[setting.key])
        value: T = self._parsed[setting.key]
        return value

    def chosen(self, setting: Setting[T]) -> T | None:
        """What to give `changed`, to leave the setting as it is."""
        return self[setting] if setting.key in self._stored else setting.unset

    def changed(self, **values: object) -> Self:
        copy = type(self)()
        copy._stored = dict(self._stored)
        copy._set(values)
        return copy

    def _set(self, values: dict[str, object]) -> None:
        for key, value in values.items():
            setting = DECLARED[key]
            if value == setting.unset:
                self._stored.pop(key, None)
            else:
                self._stored[key] = setting.adapter.dump_python(value, mode="json", exclude_defaults=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredSettings) and self._stored == other._stored

    def __repr__(self) -> str:
        return self.to_json()
