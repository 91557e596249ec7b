"""What the game can refuse. An error carries its data; the interface words it."""

import reprlib
from dataclasses import dataclass
from enum import Enum, auto

from blackjack.chips import Chips


class Malformed(ValueError):
    """A card, rule, record or proof that cannot be read or played. The message names the cause."""


def quoted(value: object) -> str:
    """A bad value, cut short for the message of a `Malformed`."""
    text = reprlib.repr(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


class WrongPhase(RuntimeError):
    """A round was driven out of order: the caller's fault, never a player's."""


class Refusal(Exception):
    """A member asked for something that cannot be done. Nothing has changed."""

    # The bot will not start while a refusal has no wording, unless it sets this: no member ever sees it.
    always_caught = False


class Why(Enum):
    """Refusals that need no data."""

    NOT_AN_AMOUNT = auto()
    NOT_PLAIN_DIGITS = auto()
    AMBIGUOUS_AMOUNT = auto()
    NOT_WHOLE = auto()
    TOO_LARGE = auto()

    NOT_TWO_CARDS = auto()
    NOT_A_PAIR = auto()
    NO_MORE_HANDS = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    NO_HIT_ON_SPLIT_ACES = auto()
    NO_RESPLIT_OF_ACES = auto()
    NO_SURRENDER = auto()
    SURRENDER_IS_FIRST = auto()
    NO_SIDE_BET = auto()
    NO_INSURANCE_NOW = auto()
    INSURANCE_FIRST = auto()
    ALREADY_ANSWERED = auto()
    HAND_IS_OVER = auto()
    NO_HINTS = auto()

    STALE = auto()
    TABLE_FULL = auto()
    TABLE_CLOSED = auto()
    SEATS_ARE_FIXED = auto()
    NOT_SEATED = auto()
    NOT_IN_ROUND = auto()
    ALREADY_BET = auto()
    LEAVING = auto()
    NO_LAST_BET = auto()
    BETS_NOT_OPEN = auto()
    BETS_CLOSED = auto()
    PHRASE_TOO_LONG = auto()

    NOT_THE_DEALER = auto()
    DEALER_CANNOT_BET = auto()
    DEALER_HAS_NO_MOVES = auto()
    TOO_FEW_TO_PICK = auto()
    NOBODY_CAN_DEAL = auto()
    NO_SUCCESSOR = auto()
    NO_HOLE_CARD = auto()
    ONE_TELL = auto()
    TOO_LATE_FOR_A_TELL = auto()


@dataclass
class Refused(Refusal):
    why: Why


@dataclass
class BelowMinimum(Refusal):
    minimum: Chips


@dataclass
class AboveMaximum(Refusal):
    maximum: Chips


@dataclass
class Broke(Refusal):
    """The member cannot meet even the minimum bet."""

    has: Chips
    minimum: Chips
    # Whether they have chips in a round or a bank, which may yet come back.
    in_play: bool = False


@dataclass
class CannotAffordBet(Refusal):
    has: Chips
    # A tournament's stack, which nothing tops up.
    stack: bool
    daily: bool
    # The bet and the side bet together, if there is a side bet.
    with_side_bet: Chips = 0


@dataclass
class CannotAffordMove(Refusal):
    has: Chips
    needs: Chips


@dataclass
class AboveShare(Refusal):
    """The bet is more than this seat's part of what a member's bank can cover."""

    share: Chips


@dataclass
class BankCannotCover(Refusal):
    bank: Chips
