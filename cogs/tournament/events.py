"""What other features can subscribe to."""

from bot.runtime.events import Event
from cogs.tournament.store import StoredTournament


class TournamentTouched(Event):
    """A transaction has loaded or made it. Only after the commit is `stored` final."""

    stored: StoredTournament
    # Whether the caller will draw it as their reply.
    answered: bool


class PoolPaidOut(Event):
    """As prizes or, if there are none, as refunds."""

    stored: StoredTournament


class TournamentEnded(Event):
    """Follows `PoolPaidOut`, except for a heads-up game."""

    stored: StoredTournament
