"""What the parsers of typed numbers share."""

import unicodedata


def plain(typed: str) -> str:
    """In lower case, with ordinary digits and single spaces. Empty if that would make 102 of `10²`."""
    text = unicodedata.normalize("NFKC", typed)
    if sum(map(str.isdecimal, text)) != sum(map(str.isdecimal, typed)):
        return ""
    return " ".join(text.lower().split())
