"""The JSON that simcord's preview gives its page: its controls, and the app's own emojis."""

from base64 import b64decode
from collections.abc import Iterable, Iterator
from typing import Any

from simcord import HttpLogEntry

Json = dict[str, Any]
ASSET_PREFIX = "emoji-"


def _parts(shown: object) -> Iterator[Json]:
    """Every object in it, at any depth."""
    if isinstance(shown, dict):
        yield shown
        shown = list(shown.values())
    if isinstance(shown, list):
        for part in shown:
            yield from _parts(part)


def controls(shown: object) -> dict[str, str]:
    """The custom id of each button and menu, by its place."""
    found = (part for part in _parts(shown) if "control_key" in part and "custom_id" in part)
    return {part["control_key"]: part["custom_id"] for part in found}


def offer_emojis(state: Json) -> None:
    """Have the page ask for each emoji's picture by its name."""
    for emoji in _parts([state["messages"], state["modal"]]):
        if emoji.get("custom") and emoji.get("asset_id"):
            asset = ASSET_PREFIX + emoji["name"]
            emoji |= {"asset_id": asset, "available": True}
            state["assets"][asset] = {"id": asset, "contentType": "image/png", "available": True}


def uploaded_picture(requests: Iterable[HttpLogEntry], name: str) -> bytes | None:
    """simcord keeps only an emoji's name, so its picture comes from the log of requests."""
    for request in requests:
        if request.path.endswith("/emojis") and request.json and request.json["name"] == name:
            return b64decode(request.json["image"].partition(",")[2])
    return None
