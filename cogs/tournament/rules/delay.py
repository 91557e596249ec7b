"""How long until the start, as it is offered and as people type it."""

import re

from babel.units import format_unit

from blackjack.amounts import MAX_TYPED, tidied
from bot.runtime.language import say, spoken
from bot.service.errors import Rejected

MINUTE, HOUR, DAY = 60, 3600, 86_400
USUAL_DELAY, MIN_DELAY, MAX_DELAY = 5 * MINUTE, 30, DAY
OFFERED_DELAYS = (MINUTE, USUAL_DELAY, 15 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 12 * HOUR, DAY)

_UNITS = {
    name: seconds
    for seconds, names in (
        (1, "s sec secs second seconds"),
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
    )
    for name in names.split()
}
# A number without a unit is in the next one down: 1h30, 2m30.
_BELOW = {DAY: HOUR, HOUR: MINUTE, MINUTE: 1}
_PART = re.compile(r"(\d*[.,]\d{1,2}(?!\d)|\d+) ?([a-z]*)(?:,? and |, | )?")
_WORDS = ((r"^in |\.$| from now$", ""), (r"^half (an? )?", "0.5 "), (r"^(an?|one) ", "1 "), (r"^now$", "0"))


def delay_name(seconds: int) -> str:
    """Such as "1 hour 30 minutes"."""
    parts = {"hour": seconds // HOUR, "minute": seconds % HOUR // MINUTE, "second": seconds % MINUTE}
    return " ".join(
        format_unit(count, f"duration-{unit}", locale=spoken()) for unit, count in parts.items() if count
    )


def parse_delay(typed: str) -> int:
    """Seconds, from `10` (minutes), `90s`, `1h30`, `1.5 hours` or `in half an hour`."""
    if len(typed) > MAX_TYPED:
        raise _not_a_delay()
    text = tidied(typed)
    for words, meaning in _WORDS:
        text = re.sub(words, meaning, text)
    if not text or _PART.sub("", text):
        raise _not_a_delay()

    seconds, last = 0.0, None
    for number, name in _PART.findall(text):
        unit = _UNITS.get(name) if name else _BELOW.get(last) if last else MINUTE
        if unit is None or (last and unit >= last):
            raise _not_a_delay()
        seconds += float(number.replace(",", ".")) * unit
        # Nothing may follow a bare number: `1 30` could mean anything.
        last = unit if name else 1
    if not MIN_DELAY <= seconds <= MAX_DELAY:
        raise Rejected(
            say(
                "`starts_in` is from {seconds} seconds to {hours} hours. "
                "You can always press Start now once players have joined.",
                seconds=MIN_DELAY,
                hours=MAX_DELAY // HOUR,
            )
        )
    return round(seconds)


def _not_a_delay() -> Rejected:
    return Rejected(say("That's not a length of time. For `starts_in`, try `10m`, `90s` or `1h30`."))
