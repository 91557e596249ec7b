"""What a table's picture shows besides its round, and the results that it makes much of."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from blackjack.chips import Chips
from blackjack.moves import Outcome
from blackjack.recap import GOOD_HAND
from blackjack.seat import Player
from blackjack.view import RoundSeatView, RoundView


class Highlight(Enum):
    BIG_WIN = auto()
    BLACKJACK = auto()
    BAD_BEAT = auto()


class Decor(NamedTuple):
    """The mappings are by player."""

    felt: str | None = None
    back: str | None = None
    chips: Mapping[int, str] = {}
    titles: Mapping[int, str] = {}
    ranks: Mapping[int, str] = {}
    avatars: Mapping[int, bytes] = {}
    # The least that a seat must win in a round for that to look big.
    big_win: Chips | None = None
    # In a tournament, as they stood before the round.
    stacks: Mapping[int, Chips] = {}
    # A member who was drawn to deal after this round.
    next_dealer: Player | None = None

    def standing(self, player: Player) -> list[str]:
        """Their rank and their title, where they have them."""
        return [each[player.id] for each in (self.ranks, self.titles) if player.id in each]

    def stack(self, seat: RoundSeatView, round_: RoundView) -> Chips | None:
        before = self.stacks.get(seat.player.id)
        return before + seat.net if before is not None and round_.settled else before

    def highlight(self, seat: RoundSeatView) -> Highlight | None:
        """None until the hands have outcomes, so that no beat of the dealer's turn gives one away."""
        outcomes = {hand.outcome for hand in seat.hands}
        if None in outcomes:
            return None
        if self.big_win and seat.net >= self.big_win:
            return Highlight.BIG_WIN
        if Outcome.BLACKJACK in outcomes:
            return Highlight.BLACKJACK
        beaten = any(hand.outcome is Outcome.LOSE and hand.total >= GOOD_HAND for hand in seat.hands)
        return Highlight.BAD_BEAT if beaten and seat.net < 0 else None


HOUSE = Decor()
