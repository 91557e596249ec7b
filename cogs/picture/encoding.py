"""From a frame to the bytes that Discord gets.

Frames are flat colours in a palette, so they are stored losslessly. A table is drawn for every click, and
takes PNG, which is quickest. A plot is drawn seldom, and takes WebP, which is smallest.
"""

from io import BytesIO

from PIL import Image

MAX_BYTES = 59_000
_QUICK, _THOROUGH = 2, 6
# For lossless WebP, "quality" is how hard to look for repeats. Above 75 the whole frame is searched.
_WHOLE_FRAME = 76
_LAST_RESORT_QUALITY = 30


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


def webp_within_limit(indexed: Image.Image) -> bytes:
    """At most MAX_BYTES. A frame too busy for that is compressed lossily, and then scaled down."""
    encoded = BytesIO()
    indexed.save(encoded, "WEBP", lossless=True, quality=_WHOLE_FRAME, method=0)
    width, height = indexed.size
    while encoded.tell() > MAX_BYTES:
        encoded = BytesIO()
        frame = indexed.convert("RGB").resize((width, height))
        frame.save(encoded, "WEBP", quality=_LAST_RESORT_QUALITY, method=2)
        width, height = width * 4 // 5, height * 4 // 5
    return encoded.getvalue()
