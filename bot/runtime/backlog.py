"""The transactions that wait their turn. A member is refused rather than served long after they asked."""

from collections.abc import Callable

from blackjack.errors import Refusal
from bot.runtime.clock import Clock

MAX_WAITING = 500
MAX_WAIT_SECONDS = 5
# A slow queue is kept short. Otherwise every reply is deferred, which costs a call and slows it further.
# A single pause, as for a garbage collection, is no overload. So the limit is strict only after a refusal.
SLOW_WAIT_SECONDS, SLOW_WAIT_IN_OVERLOAD_SECONDS, OVERLOAD_SECONDS = 2, 0.4, 10
MAX_WAITING_WHEN_SLOW = 25
BEHIND_FROM = 16


class Busy(Refusal):
    """There is more work waiting than can be done in time."""


class Backlog:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting = 0
        self._last_wait = 0.0
        self._overloaded_until = 0.0

    @property
    def behind(self) -> bool:
        """Whether work is queueing up, so that what can be left out should be."""
        return self._waiting >= BEHIND_FROM

    def join(self, *, patient: bool) -> Callable[[], None]:
        """Take a place, and get the check to make when its turn comes. The `patient` are never refused."""
        asked_at = self._clock.now()
        slow = SLOW_WAIT_IN_OVERLOAD_SECONDS if asked_at < self._overloaded_until else SLOW_WAIT_SECONDS
        room = MAX_WAITING if self._last_wait < slow else MAX_WAITING_WHEN_SLOW
        if self._waiting >= room and not patient:
            self._overloaded_until = asked_at + OVERLOAD_SECONDS
            raise Busy
        self._waiting += 1

        def check_wait() -> None:
            self._last_wait = self._clock.now() - asked_at
            if self._last_wait > MAX_WAIT_SECONDS and not patient:
                raise Busy

        return check_wait

    def leave(self) -> None:
        self._waiting -= 1
