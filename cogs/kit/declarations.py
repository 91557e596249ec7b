"""Values that a feature declares at its top level, for the core's screens to show."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.runtime.language import LazyText
from db.guilds import HouseSettings


@dataclass(frozen=True)
class LedgerReason:
    """How a transfer's reason reads in `/house ledger`. `{name}` is the other member, if there is one."""

    key: str
    text: LazyText
    # Where it reads differently for the member who paid.
    outgoing: LazyText | None = None


@dataclass(frozen=True)
class PrivacyPhrase:
    """What a feature stores, as `/privacy` lists it: "your drill". The totals of a limit need none."""

    text: LazyText


@dataclass(frozen=True)
class LearnEntry:
    """A line of `/learn`, and its button. It is shown only where it works for its reader."""

    label: LazyText
    route: str
    about: LazyText
    enabled: Callable[[HouseSettings], object] = lambda settings: True
    during_break: bool = False


@dataclass(frozen=True)
class HelpTip:
    """A short sentence in `/blackjack help`, for a reader who can follow it."""

    text: LazyText
    enabled: Callable[[HouseSettings], object] = lambda settings: True
    needs_server: bool = False
