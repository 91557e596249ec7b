"""The app's own emojis. simcord keeps only their names, so the pictures come from its log of requests."""

from base64 import b64decode
from collections.abc import Iterable

from simcord import HttpLogEntry

from bot.demo.state import Json, parts

ASSET_PREFIX = "emoji-"


def offer_emojis(state: Json) -> None:
    """Have the page ask for each emoji's picture by its name."""
    for emoji in parts([state["messages"], state["modal"]]):
        if emoji.get("custom") and emoji.get("asset_id"):
            asset = ASSET_PREFIX + emoji["name"]
            emoji |= {"asset_id": asset, "available": True}
            state["assets"][asset] = {"id": asset, "contentType": "image/png", "available": True}


def uploaded_picture(requests: Iterable[HttpLogEntry], name: str) -> bytes | None:
    for request in requests:
        if request.path.endswith("/emojis") and request.json and request.json["name"] == name:
            return b64decode(request.json["image"].partition(",")[2])
    return None
