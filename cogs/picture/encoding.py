"""From a frame to the bytes that Discord gets.

Frames are flat colours and repeated sprites. Reduced to a palette and stored losslessly, they come out
sharper, smaller and sooner than as lossy WebP, which needs three times the limit for the fullest table.
"""

from io import BytesIO

from PIL import Image

MAX_BYTES = 60_000
# For lossless WebP, "quality" is how hard to look for repeats. Above 75 the whole frame is searched.
QUICK = 0
THOROUGH = 76
_LAST_RESORT_QUALITY = 30


def webp(indexed: Image.Image, effort: int) -> bytes:
    encoded = BytesIO()
    indexed.save(encoded, "WEBP", lossless=True, quality=effort, method=0)
    return encoded.getvalue()


def webp_within_limit(indexed: Image.Image, effort: int = THOROUGH) -> bytes:
    """At most MAX_BYTES. A frame too busy for that loses detail, and then size, until it fits."""
    encoded = webp(indexed, effort)
    if len(encoded) > MAX_BYTES and effort < THOROUGH:
        encoded = webp(indexed, THOROUGH)
    width, height = indexed.size
    while len(encoded) > MAX_BYTES:
        lossy = BytesIO()
        frame = indexed.convert("RGB").resize((width, height))
        frame.save(lossy, "WEBP", quality=_LAST_RESORT_QUALITY, method=2)
        encoded = lossy.getvalue()
        width, height = width * 4 // 5, height * 4 // 5
    return encoded
