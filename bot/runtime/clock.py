"""Time, passed in so that a simulation can own it."""

from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix seconds."""

    def call_later(self, seconds: float, callback: Callable[[], None]) -> Alarm: ...
