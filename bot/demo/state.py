"""Reading the JSON that simcord's preview gives its page."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def parts(shown: object) -> Iterator[Json]:
    """Every object in it, at any depth."""
    if isinstance(shown, dict):
        yield shown
        shown = list(shown.values())
    if isinstance(shown, list):
        for part in shown:
            yield from parts(part)


def controls(shown: object) -> dict[str, str]:
    """The custom id of each button and menu, by its place."""
    found = (part for part in parts(shown) if "control_key" in part and "custom_id" in part)
    return {part["control_key"]: part["custom_id"] for part in found}
