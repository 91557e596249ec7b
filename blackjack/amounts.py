"""The one parser of typed amounts."""

import re
import unicodedata
from fractions import Fraction

from blackjack.chips import CHIP, MAX_AMOUNT, Chips, whole
from blackjack.errors import Refused, Why

MAX_TYPED = 40

_EVERYTHING = {"all", "all in", "all-in", "allin", "max", "maximum"}
_LEAST = {"min", "minimum"}
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "t": 10**12}
_AMOUNT = re.compile(
    r"(?P<sign>[-+−]?)[$€£]? ?(?P<number>[\d.,' ’_]*\d)(?:e(?P<exponent>[-+]?\d+))?"
    r" ?(?P<unit>[kmbt%]?) ?(?:chips?|[$€£])?"
)
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ’_])\d{3}(?:(?P=mark)\d{3})*)(?P<rest>[.,]\d+)?")
_DECIMAL = re.compile(r"\d+|\d*[.,]\d+")
# Before a unit, these are thousands to some and decimals to others: 1,250k and 1.000k.
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}(?:,\d{3}|\.000)")
_AMBIGUOUS_SHARE = re.compile(r"[1-9]\d{0,2}[.,]000")


def parse_amount(typed: str, *, has: Chips, least: Chips = CHIP, most: Chips = MAX_AMOUNT) -> Chips:
    """Read whole chips as people type them: `1,000`, `1.5k`, `half`, `10%`, `all`.

    The keywords give `all`, `min` and shares their meaning. Whether the amount is within the
    limits, or affordable, is for the caller to judge.
    """
    if len(typed) > MAX_TYPED:
        raise Refused(Why.NOT_AN_AMOUNT)
    text = tidied(typed)
    if typed.strip() and not text:
        raise Refused(Why.NOT_PLAIN_DIGITS)
    if text in _EVERYTHING:
        return whole(min(has, most))
    if text in _LEAST:
        return least
    match = _AMOUNT.fullmatch("50%" if text == "half" else text)
    if match is None:
        raise Refused(Why.NOT_AN_AMOUNT)

    unit, exponent = match["unit"], int(match["exponent"] or 0)
    if abs(exponent) > MAX_TYPED:
        raise Refused(Why.TOO_LARGE if exponent > 0 else Why.NOT_WHOLE)
    scaled = bool(unit or match["exponent"])
    if scaled and (_AMBIGUOUS_SHARE if unit == "%" else _AMBIGUOUS).fullmatch(match["number"]):
        raise Refused(Why.AMBIGUOUS_AMOUNT)
    number = _number(match["number"], scaled=scaled) * Fraction(10) ** exponent
    chips = Fraction(has * number // (100 * CHIP)) if unit == "%" else number * _SCALES[unit]
    if chips.denominator != 1:
        raise Refused(Why.NOT_WHOLE)
    if chips * CHIP > max(most, MAX_AMOUNT):
        raise Refused(Why.TOO_LARGE)
    return int(chips) * (CHIP if match["sign"] in ("", "+") else -CHIP)


def tidied(typed: str) -> str:
    """In lower case, with ordinary digits and single spaces. Empty if that would make 102 of `10²`."""
    text = unicodedata.normalize("NFKC", typed)
    if sum(map(str.isdecimal, text)) != sum(map(str.isdecimal, typed)):
        return ""
    return " ".join(text.lower().split())


def _number(text: str, *, scaled: bool) -> Fraction:
    # Bets are whole, so a bare 1.000 is a thousand. Before a unit it is a decimal: 1.250k is 1,250.
    grouped = _GROUPED.fullmatch(text)
    decimal = _DECIMAL.fullmatch(text)
    if grouped and not (scaled and decimal):
        rest = grouped["rest"] or ""
        if not rest.startswith(grouped["mark"]):
            return Fraction(grouped["whole"].replace(grouped["mark"], "") + rest.replace(",", "."))
    if decimal:
        return Fraction(text.replace(",", "."))
    raise Refused(Why.NOT_AN_AMOUNT)
