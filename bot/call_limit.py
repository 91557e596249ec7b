"""Keeps the bot under Discord's 50 calls a second, which discord.py heeds only once it is refused."""

import asyncio
import time
from collections import deque
from math import inf

import aiohttp

# With room for calls that bunch up on their way.
CALLS_A_SECOND = 45


class CallLimit:
    def __init__(self) -> None:
        self._sent_at = deque([-inf] * CALLS_A_SECOND, maxlen=CALLS_A_SECOND)
        self._turn = asyncio.Lock()

    @property
    def reached(self) -> bool:
        """Whether calls are waiting, so that what can be left out should be."""
        return self._turn.locked()

    def follow(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_start.append(self._take_turn)

    async def _take_turn(self, _: object, __: object, call: aiohttp.TraceRequestStartParams) -> None:
        # Responses to interactions go without the bot's token, and are exempt.
        if "Authorization" in call.headers:
            async with self._turn:
                if (wait := self._sent_at[0] + 1 - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                self._sent_at.append(time.monotonic())
