"""What the interface may know of a table. There is no hole card and no shoe in here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from blackjack.cards import Card
from blackjack.chips import Chips
from blackjack.hand import Hand
from blackjack.moves import Move, Outcome
from blackjack.recap import Recap
from blackjack.round import Phase, Round, RoundSeat
from blackjack.seat import Notice, Player, Sitting, Wager
from blackjack.side_bet import SIDE_BETS, TWENTY_ONE_PLUS_THREE, PayLine
from blackjack.tell import Tell
from blackjack.terms import Terms


class Stage(Enum):
    """What the table is waiting for. DEAL and REVEAL wait for a member who deals."""

    LOBBY = auto()
    BETTING = auto()
    DEAL = auto()
    INSURANCE = auto()
    PLAYING = auto()
    REVEAL = auto()
    CLOSED = auto()


@dataclass(frozen=True, slots=True)
class HandView:
    cards: tuple[Card, ...]
    total: int
    soft: bool
    natural: bool
    bet: Chips = 0
    active: bool = False
    doubled: bool = False
    surrendered: bool = False
    # None until the round settles.
    outcome: Outcome | None = None
    net: Chips = 0

    @classmethod
    def of(cls, dealer: Hand) -> "HandView":
        return cls(tuple(dealer.cards), dealer.total, dealer.soft, dealer.natural)


@dataclass(frozen=True, slots=True)
class RoundSeatView:
    player: Player
    hands: tuple[HandView, ...]
    side_bet: Chips
    line: PayLine | None
    side_net: Chips
    answer: Move | None
    insurance: Chips
    insurance_net: Chips
    net: Chips
    side_bet_name: str = TWENTY_ONE_PLUS_THREE.name


@dataclass(frozen=True, slots=True)
class RoundView:
    number: int
    # The member who deals it; None for the bot.
    dealer: Player | None
    # Only the up card until `revealed`.
    dealer_hand: HandView
    revealed: bool
    seats: tuple[RoundSeatView, ...]
    settled: bool
    aborted: bool


@dataclass(frozen=True, slots=True)
class SeatView:
    player: Player
    chips: Chips
    # The bet that waits for the next deal.
    wager: Wager | None
    last_wager: Wager | None
    leaving: bool
    will_deal: bool
    away: bool
    sitting: Sitting
    # What this seat may choose: now, or early for when its turn comes.
    moves: frozenset[Move]
    # Whether it has chosen early. Which move stays private.
    ready: bool
    # The moment at which its hand last changed.
    since: int
    # The highest bet that the table would take from them. 0 if it would take none.
    most_bet: Chips
    # Chosen before the seat's turn to bet. Only its owner is shown the amount.
    early_wager: Wager | None = None

    @property
    def funds(self) -> Chips:
        """What the seat could bet, in place of its waiting bet."""
        return self.chips + (self.wager.total if self.wager else 0)


@dataclass(frozen=True, slots=True)
class BankView:
    dealer: Player
    chips: Chips
    # The most that one seat may bet against it.
    share: Chips
    # The moves that it is too small for, of the player whose turn it is.
    uncovered: tuple[Move, ...]
    leaving: bool
    sitting: Sitting


@dataclass(frozen=True, slots=True)
class FairView:
    commitment: str
    next_commitment: str
    # Whether cards have been dealt from the shoe that `commitment` names.
    in_use: bool
    retired_secret: str | None


@dataclass(frozen=True, slots=True)
class TableView:
    terms: Terms
    stage: Stage
    # Counts the steps of play. A move names the moment that it was chosen at.
    moment: int
    # The round that a bet placed now would play.
    next_round: int
    deadline: float | None
    # Who is to move, deal or, where bets go in turn, bet.
    turn: Player | None
    # The moves that are both legal and affordable for someone who may act now.
    moves: frozenset[Move]
    # The players, without a member who deals.
    seats: tuple[SeatView, ...]
    full: bool
    side_bets: bool
    bank: BankView | None
    # The round in play or, between rounds, the last one.
    round: RoundView | None
    notices: tuple[Notice, ...]
    fair: FairView
    # How long the timer that ends at `deadline` runs.
    seconds: int | None
    # Until then, the round's result is held back while the dealer's turn is shown.
    result_at: float
    tell: Tell | None
    # False until the hole card is revealed.
    bluffed: bool
    # Whether the bot deals only because no member could.
    bot_stands_in: bool
    # Whether the table was opened for members to deal.
    for_members: bool
    # Once the table has closed, if it dealt enough rounds.
    recap: Recap | None
    # Those whose allowance caps a bet, or rules out a move, that would otherwise be on offer.
    limited: tuple[Player, ...]

    def seat(self, player: int) -> SeatView | None:
        return next((seat for seat in self.seats if seat.player.id == player), None)

    @property
    def in_play(self) -> bool:
        return self.round is not None and not self.round.settled

    @property
    def side_bet_number(self) -> int:
        """The place in SIDE_BETS, from 1, of the side bet on offer. 0 is none."""
        return list(SIDE_BETS).index(self.terms.rules.side_bet_name) + 1 if self.side_bets else 0


def view_round(round_: Round, number: int, players: list[Player], dealer: Player | None) -> RoundView:
    """The one filter that hides the hole card."""
    shown = round_.dealer if round_.revealed else Hand(round_.dealer.cards[:1])
    return RoundView(
        number=number,
        dealer=dealer,
        dealer_hand=HandView.of(shown),
        revealed=round_.revealed,
        seats=tuple(
            _view_seat(round_, seat, player) for seat, player in zip(round_.seats, players, strict=True)
        ),
        settled=round_.phase is Phase.SETTLE,
        aborted=round_.aborted,
    )


def _view_seat(round_: Round, seat: RoundSeat, player: Player) -> RoundSeatView:
    results: Sequence[tuple[Outcome | None, Chips]] = seat.results or [(None, 0)] * len(seat.hands)
    hands = tuple(
        HandView(
            cards=tuple(hand.cards),
            total=hand.total,
            soft=hand.soft,
            natural=hand.natural,
            bet=hand.bet,
            active=hand is round_.hand,
            doubled=hand.doubled,
            surrendered=hand.surrendered,
            outcome=outcome,
            net=net,
        )
        for hand, (outcome, net) in zip(seat.hands, results, strict=True)
    )
    return RoundSeatView(
        player=player,
        hands=hands,
        side_bet=seat.side_bet,
        line=seat.line,
        side_net=seat.side_net,
        answer=seat.answer,
        insurance=seat.insurance,
        insurance_net=seat.insurance_net,
        net=seat.net,
        side_bet_name=round_.rules.side_bet_name,
    )
