"""The results that are made much of."""

from enum import Enum, auto

from blackjack.chips import Chips
from blackjack.moves import Outcome
from blackjack.recap import GOOD_HAND
from blackjack.view import RoundSeatView


class Highlight(Enum):
    BIG_WIN = auto()
    BLACKJACK = auto()
    BAD_BEAT = auto()


def highlight(seat: RoundSeatView, big_win: Chips | None) -> Highlight | None:
    """None until the hands have outcomes, so that no beat of the dealer's turn gives one away."""
    outcomes = {hand.outcome for hand in seat.hands}
    if None in outcomes:
        return None
    if big_win and seat.net >= big_win:
        return Highlight.BIG_WIN
    if Outcome.BLACKJACK in outcomes:
        return Highlight.BLACKJACK
    beaten = any(hand.outcome is Outcome.LOSE and hand.total >= GOOD_HAND for hand in seat.hands)
    return Highlight.BAD_BEAT if beaten and seat.net < 0 else None
