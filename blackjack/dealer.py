"""When the dealer draws. A policy decides, whoever turns the cards."""

from typing import Protocol


class DealerPolicy(Protocol):
    def draws(self, total: int, soft: bool) -> bool: ...


class StandOn17:
    def draws(self, total: int, soft: bool) -> bool:
        return total < 17


class HitSoft17:
    def draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft)
