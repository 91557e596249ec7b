"""A command's inputs, and the results that it leaves to be stored."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from blackjack.allowance import NO_LIMIT, Allowance
from blackjack.chips import Chips
from blackjack.record import Record
from blackjack.seat import Departure, Player, Seat, Sitting
from blackjack.table.shoes import RetiredShoe


class Reason(StrEnum):
    """Why chips enter or leave a table's escrow."""

    STAKE = "stake"
    REFUND = "refund"
    PAYOUT = "payout"
    BANK = "bank"
    BANK_RETURN = "bank_return"
    SETTLEMENT = "settlement"


class Movement(NamedTuple):
    # None is the house.
    player: int | None
    # Into the escrow; out of it when negative.
    amount: Chips
    reason: Reason


class Purse:
    """Each player's free chips, be they bankrolls or tournament stacks, and how a command moved them."""

    def __init__(
        self,
        free: dict[int, Chips],
        staked_elsewhere: Collection[int] = (),
        had_daily: Callable[[int], bool] = lambda player: False,
    ) -> None:
        self.free = free
        # Those who may be short now only because their chips are at another table.
        self.staked_elsewhere = staked_elsewhere
        self.had_daily = had_daily
        # Empty where nothing limits what members win from each other.
        self.allowances: dict[int, Allowance] = {}
        self.movements: list[Movement] = []

    def funds(self, seat: Seat) -> Chips:
        """What a seat could bet: its free chips, and the waiting bet that a new one would replace."""
        return self.free[seat.player.id] + (seat.wager.total if seat.wager else 0)

    def may_win(self, player: int) -> Chips:
        """From other members, at this table."""
        return self.allowances[player].left if player in self.allowances else NO_LIMIT

    def note_win(self, player: int, net: Chips) -> None:
        if player in self.allowances:
            self.allowances[player] = self.allowances[player].after(net)

    def take(self, player: int | None, amount: Chips, reason: Reason) -> None:
        if amount:
            self.movements.append(Movement(player, amount, reason))
            if player is not None:
                self.free[player] -= amount

    def give(self, player: int, amount: Chips, reason: Reason) -> None:
        self.take(player, -amount, reason)


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended for one member."""

    player: int
    # None for a member who dealt.
    seat: int | None
    net: Chips
    natural: bool
    chips: Chips
    bluffed: bool = False


@dataclass(frozen=True, slots=True)
class FinishedRound:
    number: int
    record: Record
    aborted: bool
    against_house: bool
    results: tuple[Result, ...]
    # Indexes into the record's moves.
    hinted: tuple[int, ...]
    unaffordable: tuple[int, ...]
    by_timer: tuple[int, ...]
    by_cash_out: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class EndedSitting:
    player: Player
    departure: Departure
    sitting: Sitting
    chips: Chips


@dataclass(slots=True)
class Step:
    now: float
    purse: Purse
    # The id of the interaction behind the command; None for a timer.
    cause: int | None = None
    finished: FinishedRound | None = None
    retired: list[RetiredShoe] = field(default_factory=list)
    ended: list[EndedSitting] = field(default_factory=list)
