"""A player's hand, the moves that the rules allow on it, and how it ends."""

from collections.abc import Iterable
from enum import StrEnum

from blackjack.cards import Card
from blackjack.chips import Chips
from blackjack.errors import Why
from blackjack.hand import BEST, Hand
from blackjack.rules import RuleSet


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


PLAYS = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
ANSWERS = (Move.INSURE, Move.DECLINE)


class Outcome(StrEnum):
    BUST = "bust"
    SURRENDER = "surrender"
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"


class PlayerHand(Hand):
    __slots__ = ("bet", "doubled", "ended", "from_split", "surrendered")

    def __init__(self, bet: Chips, cards: Iterable[Card] = (), *, from_split: bool = False) -> None:
        super().__init__(cards)
        self.bet = bet
        self.from_split = from_split
        self.doubled = self.surrendered = self.ended = False

    @property
    def natural(self) -> bool:
        return self.total == BEST and len(self.cards) == 2 and not self.from_split

    @property
    def split_ace(self) -> bool:
        return self.from_split and self.starts_with_ace

    @property
    def awaits_dealer(self) -> bool:
        return not (self.bust or self.surrendered or self.natural)

    def settle(self, dealer: Hand, rules: RuleSet) -> tuple[Outcome, Chips]:
        """The outcome against the dealer's finished hand, and the net."""
        if self.bust:
            return Outcome.BUST, -self.bet
        if self.surrendered:
            return Outcome.SURRENDER, -self.bet // 2
        if dealer.natural:
            return (Outcome.PUSH, 0) if self.natural else (Outcome.LOSE, -self.bet)
        if self.natural:
            return Outcome.BLACKJACK, rules.natural_win(self.bet)
        if dealer.bust or self.total > dealer.total:
            return Outcome.WIN, self.bet
        return (Outcome.PUSH, 0) if self.total == dealer.total else (Outcome.LOSE, -self.bet)


def why_not(move: Move, hand: PlayerHand, hands: int, rules: RuleSet) -> Why | None:
    """What forbids `move` on an open hand of a seat that holds `hands` hands, if anything does."""
    if move is Move.STAND:
        return None
    if move is Move.HIT:
        return Why.NO_HIT_ON_SPLIT_ACES if hand.split_ace and not rules.hit_split_aces else None
    if move in ANSWERS:
        return Why.NO_INSURANCE_NOW
    if move is Move.SURRENDER:
        if not rules.surrender:
            return Why.NO_SURRENDER
        return Why.SURRENDER_IS_FIRST if hand.from_split or len(hand.cards) != 2 else None
    if len(hand.cards) != 2:
        return Why.NOT_TWO_CARDS
    if move is Move.DOUBLE:
        if hand.from_split and not rules.double_after_split:
            return Why.NO_DOUBLE_AFTER_SPLIT
        return why_not(Move.HIT, hand, hands, rules)
    left, right = hand.cards
    if left.rank != right.rank and not (rules.split_unlike_tens and left.points == right.points):
        return Why.NOT_A_PAIR
    if hands >= rules.max_hands:
        return Why.NO_MORE_HANDS
    return Why.NO_RESPLIT_OF_ACES if hand.split_ace and not rules.resplit_aces else None


def legal_moves(hand: PlayerHand, hands: int, rules: RuleSet) -> tuple[Move, ...]:
    return tuple(move for move in PLAYS if why_not(move, hand, hands, rules) is None)
