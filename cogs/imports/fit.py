"""Whether imported balances suit the server's scale, and the settings that they would suit."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from math import floor, log10

from blackjack.chips import CHIP, MAX_AMOUNT, Chips, whole
from bot import features
from bot.service.house.settings import Rescale
from db.guilds import HouseSettings
from db.scale import DAILIES_TO_START
from db.settings import DECLARED, Amount

# A typical balance, in dailies. With fewer it lasts a hand or two, and with more it buys the shop.
_FEWEST_DAILIES, _MOST_DAILIES = 1, 100
# Below this, a tenth of the usual bet is under one chip.
_SMALLEST_SCALE = 20 * CHIP


@dataclass(frozen=True)
class Misfit:
    # The upper quartile. The median would be one of the many who never played.
    typical: Chips
    # The power of ten by which the balances are too large. Below 1, they are too small.
    factor: Fraction
    # What to multiply the file's balances by, for them to suit the server as it is.
    file_scale: Fraction
    # The settings that would suit them. None if those would be out of bounds.
    settings: HouseSettings | None


def find_misfit(
    balances: Collection[Chips], others: int, settings: HouseSettings, file_scale: Fraction = Fraction(1)
) -> Misfit | None:
    """`others` is how many members the import leaves as they are."""
    if not (ordered := sorted(filter(None, balances))):
        return None
    typical = ordered[len(ordered) * 3 // 4]
    dailies = Fraction(typical, settings.scale)
    # A few small balances are a correction, or a leaderboard's last page.
    if dailies < _MOST_DAILIES and (dailies >= _FEWEST_DAILIES or len(ordered) <= others):
        return None
    factor = Fraction(10) ** floor(log10(dailies / DAILIES_TO_START))
    suited = rescaled(settings, int(settings.scale * factor))
    possible = suited.scale != settings.scale and _SMALLEST_SCALE <= settings.scale * factor <= MAX_AMOUNT
    return Misfit(typical, factor, file_scale / factor, suited if possible else None)


def rescaled(settings: HouseSettings, scale: Chips) -> HouseSettings:
    """Every amount in proportion. One that is off, has no limit or follows the scale stays so."""
    old_scale, changes = settings.scale, {}

    def convert(amount: Chips) -> Chips:
        return min(max(whole(amount * scale // old_scale), CHIP), MAX_AMOUNT)

    for setting in _amounts():
        if (amount := settings.chosen(setting)) and not (setting.optional and amount == setting.default):
            changes[setting.key] = convert(amount)
    for hook in Rescale.all():
        settings = hook.call(settings, convert)
    return settings.changed(**changes)


def scaled_back(settings: HouseSettings, earlier: HouseSettings) -> HouseSettings:
    exactly = {setting.key: earlier.chosen(setting) for setting in _amounts()}
    return rescaled(settings, earlier.scale).changed(**exactly)


def _amounts() -> list[Amount]:
    # The command line has not yet loaded the features, which declare some.
    features.modules()
    return [each for each in DECLARED.values() if isinstance(each, Amount)]
