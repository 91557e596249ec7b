"""A second tap does nothing: one made within half a second of a screen that the member's own tap caused.

Every time here is Discord's, so a tap is judged the same however late it arrives.
"""

import asyncio
from collections import deque
from collections.abc import Hashable
from math import inf
from typing import NamedTuple

# Half a second for the member, and the least that the screen and the tap take on their way.
SECOND_TAP_SECONDS = 0.6
# Long enough for a response and the dealer's beats.
_OTHER_PROCESS_SECONDS = 4
_REMEMBERED_SCREENS = 6


class Screen(NamedTuple):
    """One version of a message, and when Discord took it."""

    message_id: int
    drawn_at: float


class Tap(NamedTuple):
    made_at: float
    button: Hashable
    # The version that Discord holds, which the member may not have seen yet.
    screen: Screen

    def comes_just_after(self, drawn_at: float) -> bool:
        # An id's time is rounded down to a millisecond, and an edit's is not.
        return -0.001 <= self.made_at - drawn_at < SECOND_TAP_SECONDS


class Tapper:
    """One member's last tap that counted, and the screens that their taps have caused."""

    def __init__(self) -> None:
        self._last: Tap | None = None
        # When the first screen of the last tap was drawn. The event is also set if none will be.
        self._answered_at, self._answered = -inf, asyncio.Event()
        self._screens: deque[Screen] = deque(maxlen=_REMEMBERED_SCREENS)
        # The handlers and live messages that may yet show this member a screen.
        self._expected: set[object] = set()
        self._elsewhere_until = -inf

    async def is_second(self, tap: Tap) -> bool:
        if self._last is None:
            return False
        if tap.button == self._last.button:
            await self._answered.wait()
            if tap.made_at < self._answered_at:
                return True
        # The first screen can shift any button under the finger. A later one changes only its own message.
        times = [self._answered_at]
        times += [own.drawn_at for own in self._screens if own.message_id == tap.screen.message_id]
        # A tap can arrive before Discord's answer to the drawing does. Then its message gives the time.
        unconfirmed = self._expected or tap.made_at < max(self._answered_at, self._elsewhere_until)
        if unconfirmed and tap.screen.drawn_at >= self._last.made_at:
            times.append(tap.screen.drawn_at)
        return any(map(tap.comes_just_after, times))

    def count(self, tap: Tap) -> None:
        self._answered.set()
        self._last, self._answered_at, self._answered = tap, -inf, asyncio.Event()

    def count_elsewhere(self, tap: Tap) -> None:
        """Another process on this shard has taken the tap, and only it learns of the screens."""
        self.count(tap)
        self._answered.set()
        self._elsewhere_until = tap.made_at + _OTHER_PROCESS_SECONDS

    def expect_screen(self, source: object) -> None:
        self._expected.add(source)

    def stop_expecting(self, source: object) -> None:
        self._expected.discard(source)
        if not self._expected:
            self._answered.set()

    def was_shown(self, screen: Screen) -> None:
        self._screens.append(screen)
        if not self._answered.is_set():
            self._answered_at = screen.drawn_at
            self._answered.set()
