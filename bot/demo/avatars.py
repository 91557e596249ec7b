"""Avatars for the demo's members. simcord serves only what was uploaded to it, and fetches nothing."""

import re
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw
from simcord.backend.cdn import CdnStore

_GROUNDS = ("#f28b82", "#5aa9e6", "#ffd166", "#7bd389", "#b39ddb", "#4dd0c8", "#f7a8d8")
_SKINS = ("#f6d2b5", "#a9714b", "#e0ac80", "#7a4b2e", "#f1c29a")
_HAIRS = ("#8a3b12", "#1d1a22", "#4a2c17", "#d9a441")
_DARK = "#1d1a22"


class CdnWithAvatars(CdnStore):
    """A user's avatar is named by a number, from which it is drawn."""

    def get(self, url: str) -> bytes | None:
        avatar = re.search(r"/avatars/\d+/(\d+)\.png", url)
        return _portrait(int(avatar[1])) if avatar else super().get(url)


@cache
def _portrait(number: int) -> bytes:
    ground, skin, hair = (colours[number % len(colours)] for colours in (_GROUNDS, _SKINS, _HAIRS))
    image = Image.new("RGB", (512, 512), ground)
    draw = ImageDraw.Draw(image)
    draw.ellipse((100, 50, 412, 300 if number % 2 else 480), hair)
    draw.ellipse((70, 400, 442, 680), "white")
    draw.ellipse((126, 110, 386, 420), skin)
    draw.chord((120, 80, 392, 300), 180, 360, hair)
    for x in (206, 306):
        draw.circle((x, 256), 18, _DARK)
    draw.arc((196, 260, 316, 360), 25, 155, _DARK, 14)
    file = BytesIO()
    image.reduce(4).save(file, "PNG")
    return file.getvalue()
