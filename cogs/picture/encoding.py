"""From a frame to the bytes that Discord gets.

A table is drawn for every click, and takes PNG, which is quickest. The rest take WebP, which is smallest.
"""

from io import BytesIO

from PIL import Image

MAX_BYTES = 59_000
_QUICK, _THOROUGH = 2, 6
# For lossless WebP, "quality" is how hard to look for repeats. Above 75 the whole frame is searched.
_WHOLE_FRAME = 76
_QUALITIES = (80, 55, 30)


def png(frame: Image.Image, level: int = _QUICK) -> bytes:
    encoded = BytesIO()
    frame.save(encoded, "PNG", compress_level=level)
    return encoded.getvalue()


def png_within_limit(indexed: Image.Image) -> bytes:
    """At most MAX_BYTES. A frame too busy for that is compressed harder, and then scaled down."""
    encoded = png(indexed)
    width, height = indexed.size
    while len(encoded) > MAX_BYTES:
        encoded = png(indexed.resize((width, height)), _THOROUGH)
        scale = 0.9 * (MAX_BYTES / len(encoded)) ** 0.5
        width, height = int(width * scale), int(height * scale)
    return encoded


def webp_within_limit(frame: Image.Image) -> bytes:
    """At most MAX_BYTES. Flat colours in a palette are kept exactly, if they fit."""
    lossless = [{"lossless": True, "quality": _WHOLE_FRAME, "method": 0}] if frame.mode == "P" else []
    for options in (*lossless, *({"quality": quality, "method": 1} for quality in _QUALITIES)):
        encoded = BytesIO()
        frame.save(encoded, "WEBP", **options)
        if encoded.tell() <= MAX_BYTES:
            return encoded.getvalue()
    return webp_within_limit(frame.convert("RGB").reduce(2))
