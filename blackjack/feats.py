"""How each member played a round: their hands, and their moves as the coach grades them."""

from collections.abc import Callable, Collection, Container
from dataclasses import dataclass, field
from typing import NamedTuple

from blackjack.coach import grade
from blackjack.hand import Hand
from blackjack.moves import Move, Outcome, PlayerHand
from blackjack.record import Record
from blackjack.round import Round

ANY = range(1, 22)


class Choice(NamedTuple):
    move: Move
    total: int
    soft: bool
    # The up card's points. An ace is 1.
    up: int
    # With a hint or without.
    right: bool


@dataclass(slots=True)
class Performance:
    round: Round
    # None for the member who dealt.
    seat: int | None
    member_dealt: bool
    choices: list[Choice] = field(default_factory=list)
    flawless: bool = True
    bluffed: bool = False

    @property
    def dealt(self) -> bool:
        return self.seat is None

    @property
    def hands(self) -> list[PlayerHand]:
        return [] if self.seat is None else self.round.seats[self.seat].hands

    def won(self, hand: PlayerHand) -> bool:
        return hand.settle(self.round.dealer, self.round.rules)[0] in (Outcome.WIN, Outcome.BLACKJACK)

    @property
    def winners(self) -> int:
        """How many seats won a hand. No stake has a say in it."""
        return sum(any(map(self.won, seat.hands)) for seat in self.round.seats)


# How many times a member did something in one round.
Feat = Callable[[Performance], int]


def performances(
    record: Record,
    automatic: Collection[int] = (),
    unaffordable: Collection[int] = (),
    *,
    member_dealt: bool = False,
) -> dict[int | None, Performance]:
    """By seat, with None for the dealer. An `automatic` move can be a mistake, but is nobody's choice."""
    round_ = record.replay()
    played = {seat: Performance(round_, seat, member_dealt) for seat in (*range(len(round_.seats)), None)}
    for made in grade(record, unaffordable):
        mover, hand = played[made.seat], Hand(made.cards)
        mover.flawless &= not made.mistake
        if made.index not in automatic:
            mover.choices.append(Choice(made.move, hand.total, hand.soft, made.up.points, not made.mistake))
    return played


def right(
    *moves: Move, on: Container[int] = ANY, against: Container[int] = ANY, soft: bool | None = None
) -> Feat:
    return lambda played: sum(
        made.move in moves and made.total in on and made.up in against and soft in (None, made.soft)
        for made in played.choices
        if made.right
    )
