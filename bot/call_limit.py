"""Keeps the bot under Discord's 50 calls a second, which discord.py heeds only once it is refused."""

import asyncio
from typing import Any

import aiohttp

# With room for the few calls that are made before the client starts, or from the command line.
CALLS_A_SECOND = 48
# A call is taken to have arrived by then, so that those that hang hold up no others.
ARRIVED_SECONDS = 2


class CallLimit:
    """Calls bunch up on their way, so each keeps its place until a second after it has surely arrived."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(CALLS_A_SECOND)

    @property
    def reached(self) -> bool:
        """Whether a call would wait, so that what can be left out should be."""
        return self._places.locked()

    def follow(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_start.append(self._take_place)
        trace.on_request_end.append(self._note_answer)

    async def _take_place(self, _: object, call: Any, start: aiohttp.TraceRequestStartParams) -> None:
        call.freeing = None
        # Responses to interactions go without the bot's token, and are exempt.
        if "Authorization" in start.headers:
            await self._places.acquire()
            call.freeing = asyncio.get_running_loop().call_later(ARRIVED_SECONDS + 1, self._places.release)

    async def _note_answer(self, _: object, call: Any, __: object) -> None:
        loop = asyncio.get_running_loop()
        if call.freeing and call.freeing.when() > loop.time() + 1:
            call.freeing.cancel()
            loop.call_later(1, self._places.release)
