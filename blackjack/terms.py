"""What a table is opened with: its rules, limits and timers."""

from dataclasses import dataclass
from enum import StrEnum

from blackjack.chips import CHIP, MAX_AMOUNT, Chips
from blackjack.rules import CLASSIC, RuleSet

USUAL_BET: Chips = 100 * CHIP


class BettingOrder(StrEnum):
    AT_ONCE = "at_once"
    # Seat by seat, starting one seat further on each round. Every seat has to bet.
    IN_TURN = "in_turn"


@dataclass(frozen=True, slots=True)
class Terms:
    preset: str = "classic"
    rules: RuleSet = CLASSIC
    min_bet: Chips = CHIP
    max_bet: Chips = MAX_AMOUNT
    # What bets on offer and the choice of a dealer go by. It follows the server's scale.
    usual_bet: Chips = USUAL_BET
    betting_seconds: int = 20
    turn_seconds: int = 30
    alone_seconds: int = 120
    hints: bool = True
    picture: bool = True
    # Whether the server gives daily chips, to which a player who is short can be sent.
    daily: bool = True
    order: BettingOrder = BettingOrder.AT_ONCE
    # A table with a set number of rounds keeps the players it opened with, and closes after the last.
    rounds: int | None = None
    # Whether those players are two, and one has challenged the other.
    heads_up: bool = False
    # Whether the dealer's turn is shown in beats, which the timers then wait for.
    paced: bool = False
    reminders: bool = False
    commitment_line: bool = False
