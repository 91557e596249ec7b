"""The first check on every interaction: has it been here before, and is its sender flooding?"""

from collections import OrderedDict
from functools import lru_cache

from blackjack.errors import Refusal
from bot.runtime.taps import Tapper

WINDOW_SECONDS = 10
_REMEMBERED_INTERACTIONS = _REMEMBERED_TAPPERS = 4096


class TooFast(Refusal):
    pass


class Gate:
    """Each member may spend `limit` actions at once, and earns them back over `WINDOW_SECONDS`."""

    def __init__(self, limit: int) -> None:
        self._cost = WINDOW_SECONDS / limit
        # When each recently active member will have their whole allowance back.
        self._rested_at: OrderedDict[int, float] = OrderedDict()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self.tapper_of = lru_cache(_REMEMBERED_TAPPERS)(lambda user_id: Tapper())

    def is_repeat(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            self._seen.popitem(last=False)
        return False

    def admits(self, user_id: int, now: float, actions: int = 1) -> bool:
        cost = min(actions * self._cost, WINDOW_SECONDS)
        while self._rested_at and next(iter(self._rested_at.values())) <= now:
            self._rested_at.popitem(last=False)
        rested_at = max(self._rested_at.get(user_id, now), now)
        if rested_at + cost - now > WINDOW_SECONDS + self._cost / 2:
            return False
        self._rested_at[user_id] = rested_at + cost
        self._rested_at.move_to_end(user_id)
        return True
