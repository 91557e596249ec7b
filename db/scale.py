"""A server's scale. Prices, rewards and limits are written for the default daily, and follow the real one."""

from blackjack.chips import CHIP, Chips, round_figure
from db.settings import Amount, Group, StoredSettings

STARTING_CHIPS = Amount(
    "starting_chips",
    "Starting bankroll",
    default=1000,
    hint="For new members, and for a new season.",
    group=Group.CHIPS,
)
DAILY_CHIPS = Amount(
    "daily_chips",
    "Daily chips",
    default=200,
    hint="Prices and rewards follow it. 0 turns /daily off.",
    group=Group.CHIPS,
)
DAILIES_TO_START = STARTING_CHIPS.default // DAILY_CHIPS.default


def scale_of(settings: StoredSettings) -> Chips:
    """The daily. Where that is off, it is the daily that would suit the starting bankroll."""
    return settings[DAILY_CHIPS] or settings[STARTING_CHIPS] // DAILIES_TO_START or DAILY_CHIPS.default


def scaled(settings: StoredSettings, amount: Chips) -> Chips:
    """A round figure, and never nothing for something."""
    # As many digits as it was written with, so that it stays as it is at the default scale.
    digits = max(2, len(str(amount).rstrip("0")))
    return amount and max(CHIP, round_figure(amount * scale_of(settings) // DAILY_CHIPS.default, digits))


class ScaledAmount(Amount):
    """It follows the scale, until an admin types an amount."""

    @property
    def unset(self) -> None:
        return None

    def default_in(self, settings: StoredSettings) -> Chips:
        return scaled(settings, self.default)
