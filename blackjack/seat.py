"""Who sits at a table, and the table's notices about them."""

from dataclasses import dataclass, field
from enum import StrEnum

from blackjack.chips import Chips


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    # Plainer than `name`, for a picture whose font cannot draw that.
    username: str = ""


@dataclass(frozen=True, slots=True)
class Wager:
    bet: Chips
    side_bet: Chips = 0

    @property
    def total(self) -> Chips:
        return self.bet + self.side_bet


@dataclass(frozen=True, slots=True)
class Sitting:
    """A member's results from joining a table to leaving it."""

    # How many rounds the table had dealt when they sat down.
    after_round: int = 0
    rounds: int = 0
    wins: int = 0
    net: Chips = 0
    # The part won against the bot. Only that counts on the boards: friends can lose on purpose.
    house_rounds: int = 0
    house_net: Chips = 0
    bluffs: int = 0

    def add(self, net: Chips, *, against_house: bool, bluffed: bool = False) -> "Sitting":
        return Sitting(
            self.after_round,
            self.rounds + 1,
            self.wins + (net > 0),
            self.net + net,
            self.house_rounds + against_house,
            self.house_net + (net if against_house else 0),
            self.bluffs + bluffed,
        )


class Departure(StrEnum):
    CASHED_OUT = "cashed_out"
    BROKE = "broke"
    IDLE = "idle"
    # Asked to go, but free to finish the hand.
    DISMISSED = "dismissed"
    TABLE_CLOSED = "table_closed"


@dataclass(slots=True)
class Seat:
    player: Player
    active_at: float
    sitting: Sitting = field(default_factory=Sitting)
    wager: Wager | None = None
    last_wager: Wager | None = None
    last_round: int = 0
    # Rounds in a row sat out or timed out, and timers in a row that ran out on this seat.
    missed_rounds: int = 0
    missed_turns: int = 0
    leaving: Departure | None = None
    will_deal: bool = False
    # Where bets go in turn: chosen before the seat's, and staked when it comes.
    early_wager: Wager | None = None


class News(StrEnum):
    LEFT = "left"
    BET_RETURNED = "bet_returned"
    DEALER_DRAWN = "dealer_drawn"
    BOT_DEALS = "bot_deals"
    SHOE_RAN_DRY = "shoe_ran_dry"
    TERMS_CHANGED = "terms_changed"
    ABORTED = "aborted"
    NEW_SEASON = "new_season"
    CLOSED_IDLE = "closed_idle"
    TIMER_STOOD = "timer_stood"
    EARLY_MOVE_DROPPED = "early_move_dropped"
    DEAL_KEPT = "deal_kept"
    ALLOWANCE_USED = "allowance_used"
    BET_OVER_ALLOWANCE = "bet_over_allowance"
    EARLY_MOVE_OVER_ALLOWANCE = "early_move_over_allowance"
    ONLY_BOT_DEALS = "only_bot_deals"
    CHANNEL_BARRED = "channel_barred"


@dataclass(frozen=True, slots=True)
class Notice:
    """A line of news, on view until the next deal. A departure or a returned bet stays a round more."""

    news: News
    name: str = ""
    chips: Chips = 0
    departure: Departure | None = None
    sitting: Sitting | None = None
    # The id of the member whom it names.
    about: int | None = None
    # Whether it has stayed on view through a deal already.
    carried: bool = False

    @classmethod
    def of(cls, news: News, player: Player) -> "Notice":
        return cls(news, player.name, about=player.id)
