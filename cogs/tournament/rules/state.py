"""What a tournament holds. Members are known by their user ids."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from blackjack.chips import CHIP, Chips
from blackjack.rules import MAX_SEATS
from blackjack.seat import Player
from blackjack.terms import Terms

MIN_ENTRANTS = 2
# Each table sends at least one player to the final, which is one table.
MAX_ENTRANTS = MAX_SEATS * MAX_SEATS
STACK: Chips = 1000 * CHIP


class Ending(StrEnum):
    PAID = "paid"
    TOO_FEW = "too_few"
    BY_HOST = "by_host"
    BY_ADMIN = "by_admin"
    CHANNEL_LOST = "channel_lost"
    ALL_FORFEITED = "all_forfeited"
    NEW_SEASON = "new_season"
    HOST_LEFT = "host_left"
    RESCHEDULED = "rescheduled"


@dataclass(slots=True)
class Entrant:
    player: Player
    account_id: int
    # They forfeit as soon as they hold no cards.
    leaving: bool = False


@dataclass(slots=True)
class Stack:
    # With what is staked, so it changes only when a round settles.
    chips: Chips = STACK
    rounds: int = 0
    out: bool = False
    # Whether the player has bet or moved in the round at hand.
    acted: bool = False
    # Taken off `rounds` to give the rounds really played.
    discounted: int = 0


@dataclass(slots=True)
class Game:
    """One table, from its first round to its last."""

    rounds: int
    # In the order of the seats.
    stacks: dict[int, Stack]
    # It can stop early, once no more than this many are left.
    survivors: int = 1
    # None until the table is opened.
    table_id: int | None = None
    played: int = 0
    in_hand: bool = False
    over: bool = False

    @classmethod
    def among(cls, users: Iterable[int], rounds: int, survivors: int = 1) -> "Game":
        return cls(rounds, {user: Stack() for user in users}, survivors)

    @property
    def decided(self) -> bool:
        return not self.in_hand and sum(not stack.out for stack in self.stacks.values()) <= self.survivors

    @property
    def running(self) -> bool:
        return self.table_id is not None and not self.over


@dataclass(slots=True)
class Heat:
    """Players who are ranked against each other: by one game, then by the play-offs of its ties."""

    # From 1 for the qualifying tables; 0 for the final.
    number: int
    games: list[Game]
    # How many go through to the final.
    advancing: int = 0
    # None until its first table is opened.
    channel_id: int | None = None

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def play_offs(self) -> int:
        return len(self.games) - 1


@dataclass(frozen=True, slots=True)
class Prize:
    user: int
    # Those who share a place have the same one.
    place: int
    amount: Chips


@dataclass(slots=True)
class HeadsUp:
    """The host against one invited member. It has no play-off, and another feature shows and counts it."""

    # None once they have entered, or stopped playing.
    invited: Player | None
    # How often the host and the invited member had beaten each other before.
    wins: tuple[int, int] = (0, 0)
    declined: bool = False


@dataclass(slots=True)
class Tournament:
    # None for a scheduled one, or once the host has withdrawn and nobody was there to take over.
    host: Player | None
    buy_in: Chips
    terms: Terms
    starts_at: float
    capacity: int = MAX_ENTRANTS
    entrants: dict[int, Entrant] = field(default_factory=dict)
    # The accounts of those who forfeited. Nothing else is kept of them.
    forfeited: list[int] = field(default_factory=list)
    qualifiers: list[Heat] = field(default_factory=list)
    final: Heat | None = None
    prizes: list[Prize] = field(default_factory=list)
    ending: Ending | None = None
    # Until then, one of its tables has yet to show a result that is already counted here.
    result_at: float = 0
    # Created by an admin or by the schedule, and not by an ordinary member.
    official: bool = False
    # The season ended, so the stacks were ranked as they stood.
    cut_short: bool = False
    # Winners who already had this week's title from a member's tournament.
    at_title_limit: list[int] = field(default_factory=list)
    weekly: bool = False
    # What the house adds to the pool, if the tournament is won.
    added: Chips = 0
    heads_up: HeadsUp | None = None

    @property
    def heats(self) -> list[Heat]:
        return [*self.qualifiers, self.final] if self.final else self.qualifiers

    @property
    def games(self) -> Iterator[Game]:
        return (game for heat in self.heats for game in heat.games)

    @property
    def signing_up(self) -> bool:
        return not self.heats and not self.ending

    @property
    def entered(self) -> int:
        return len(self.entrants) + len(self.forfeited)

    @property
    def pool(self) -> Chips:
        return self.buy_in * self.entered + self.added

    @property
    def winners(self) -> list[int]:
        return [prize.user for prize in self.prizes if prize.place == 1]

    @property
    def unseated(self) -> list[Heat]:
        """The heats whose next game is waiting for its table."""
        waiting = (heat for heat in self.heats if heat.game.table_id is None and not heat.game.over)
        return [] if self.ending else list(waiting)

    def hosted_by(self, user: int) -> bool:
        return self.host is not None and self.host.id == user
