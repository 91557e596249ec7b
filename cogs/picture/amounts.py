"""Amounts of chips, in full and for tight spaces."""

from blackjack.chips import CHIP, Chips, format_chips
from bot.runtime.language import digits
from bot.runtime.typed import unit_sign

_UNITS = (("t", 10**12), ("b", 10**9), ("m", 10**6), ("k", 10**3))


def exact(amount: Chips, *, signed: bool = False) -> str:
    return _sign(amount, signed) + digits(format_chips(abs(amount), grouped=True))


def brief(amount: Chips, *, signed: bool = False) -> str:
    """Three digits and a unit, as in 1.25M. It is cut rather than rounded, so it never overstates."""
    for unit, chips in _UNITS:
        if abs(amount) >= chips * CHIP:
            hundredths = abs(amount) // chips
            spare_digits = min(2, len(str(hundredths)) - 3)
            kept = format_chips(hundredths - hundredths % 10**spare_digits)
            return _sign(amount, signed) + digits(kept) + unit_sign(unit)
    return exact(amount, signed=signed)


def spellings(amount: Chips, *, signed: bool = False) -> tuple[str, str]:
    return exact(amount, signed=signed), brief(amount, signed=signed)


def _sign(amount: Chips, signed: bool) -> str:
    if amount < 0:
        return "−"
    return "+" if signed and amount else ""
