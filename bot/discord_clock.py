"""The time as Discord has it, so that the host's clock may be wrong, or be changed."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime
from email.utils import parsedate_to_datetime
from math import inf
from typing import Any

import aiohttp
import discord

# A host's clock drifts by under a second in this time.
TRUSTED_SECONDS = 3600


class DiscordClock:
    """Set by the `Date` of each answer from Discord, and run on the monotonic clock in between.

    Until the first, as on a simulated Discord, it follows the clock that discord.py reads.
    """

    def __init__(self) -> None:
        self._offset = -inf
        self._set_at: float | None = None

    def now(self) -> float:
        return discord.utils.utcnow().timestamp() if self._set_at is None else time.monotonic() + self._offset

    def call_later(self, seconds: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)

    def age_of(self, made_at: datetime) -> float:
        return self.now() - made_at.timestamp()

    @property
    def may_have_drifted(self) -> bool:
        return self._set_at is not None and time.monotonic() - self._set_at > TRUSTED_SECONDS

    def trace(self) -> aiohttp.TraceConfig:
        """For a client's `http_trace`, through which it sees the answers."""
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._note_start)
        trace.on_request_end.append(self._note_answer)
        return trace

    async def _note_start(self, _: object, call: Any, __: object) -> None:
        call.started = time.monotonic()

    async def _note_answer(self, _: object, call: Any, ended: aiohttp.TraceRequestEndParams) -> None:
        # An answer from a cache has an `Age`, and an old date.
        if (date := ended.response.headers.get("Date")) and "Age" not in ended.response.headers:
            # It was stamped at some point of the call, and rounded down to a second.
            stamp, now = parsedate_to_datetime(date).timestamp(), time.monotonic()
            earliest, latest = stamp - now, stamp + 1 - call.started
            self._offset, self._set_at = min(max(self._offset, earliest), latest), now
