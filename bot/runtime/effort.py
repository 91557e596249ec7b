"""How much of the bot's time one member may take with heavy commands."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil

from blackjack.errors import Refusal
from bot.runtime.clock import Clock

BURST_SECONDS = 3
# A command may be slow because it queued behind others', or on a first calculation.
MOST_CHARGED_SECONDS = 2
# A second of work is earned back in this many. A RATE_LIMIT above the usual one shortens that.
_REST, _USUAL_LIMIT = 20, 60


class StillWorking(Refusal):
    pass


@dataclass
class MustRest(Refusal):
    until: int


class Effort:
    """One command at a time for each member, and after a burst a twentieth of the time."""

    def __init__(self, clock: Clock, rate_limit: int) -> None:
        self._clock = clock
        self._rest = _REST * min(_USUAL_LIMIT / rate_limit, 1)
        self._working: set[int] = set()
        # When each recent member will have their whole burst back.
        self._rested_at: OrderedDict[int, float] = OrderedDict()

    @contextmanager
    def of(self, user_id: int) -> Iterator[None]:
        began = self._clock.now()
        while self._rested_at and next(iter(self._rested_at.values())) <= began:
            self._rested_at.popitem(last=False)
        owed = max(self._rested_at.get(user_id, began) - began, 0)
        if user_id in self._working:
            raise StillWorking
        if (wait := owed - BURST_SECONDS * self._rest) > 0:
            raise MustRest(ceil(began + wait))
        self._working.add(user_id)
        try:
            yield
        finally:
            self._working.remove(user_id)
            now = self._clock.now()
            self._rested_at[user_id] = now + owed + min(now - began, MOST_CHARGED_SECONDS) * self._rest
            self._rested_at.move_to_end(user_id)
