"""Money: integers, in hundredths of a chip, so that nothing is ever rounded."""

from typing import TypeAlias

Chips: TypeAlias = int

CHIP: Chips = 100
# Far above real play, and small enough that no run of wins nears a 64-bit balance.
MAX_AMOUNT: Chips = 1_000_000_000 * CHIP


def whole(amount: Chips) -> Chips:
    """The most that can be bet out of `amount`."""
    return amount - amount % CHIP


def round_figure(amount: Chips, digits: int = 2) -> Chips:
    """Rounded down to whole chips, and to so many leading digits."""
    step: Chips = max(10 ** (len(str(amount)) - digits), CHIP)
    return amount - amount % step


def format_chips(amount: Chips, *, grouped: bool = False) -> str:
    """A decimal with no trailing zeros, plus sign or exponent: 750 is "7.5"."""
    chips, hundredths = divmod(abs(amount), CHIP)
    sign = "-" if amount < 0 else ""
    digits = f"{chips:,}" if grouped else str(chips)
    return f"{sign}{digits}.{hundredths:02}".rstrip("0") if hundredths else f"{sign}{digits}"
