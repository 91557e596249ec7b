"""No more calls reach Discord in a second than it takes."""

import asyncio
from contextlib import asynccontextmanager

import aiohttp

from bot.call_limit import CALLS_A_SECOND, CallLimit
from tests.loopback import TOKEN, Discord, until


@asynccontextmanager
async def limited(on_the_way=None):
    limit, trace = CallLimit(), aiohttp.TraceConfig()
    limit.follow(trace)
    if on_the_way:
        trace.on_request_start.append(on_the_way)
    async with Discord() as discord, aiohttp.ClientSession(trace_configs=[trace]) as session:

        async def call(*, as_bot=True):
            headers = {"Authorization": f"Bot {TOKEN}"} if as_bot else {}
            async with session.get(f"{discord.api_url}/users/@me", headers=headers) as response:
                await response.read()

        yield limit, discord, call


async def test_calls_wait_for_discords_limit_and_responses_do_not():
    async with limited() as (limit, _, call):
        calls = [asyncio.create_task(call()) for _ in range(10 * CALLS_A_SECOND)]
        await call(as_bot=False)
        await asyncio.wait(calls[:CALLS_A_SECOND])
        assert limit.reached and not calls[-1].done()
        for waiting in calls:
            waiting.cancel()
        await asyncio.wait(calls)
    await until(lambda: not limit.reached)


async def test_calls_that_were_held_up_on_their_way_do_not_bunch_with_the_next():
    delays = [0.5] * CALLS_A_SECOND

    async def hold_up_the_first(*_):
        await asyncio.sleep(delays.pop() if delays else 0)

    async with limited(hold_up_the_first) as (_, discord, call):
        await asyncio.gather(*(call() for _ in range(2 * CALLS_A_SECOND)))
    assert len(discord.limited_calls) == 2 * CALLS_A_SECOND
    assert discord.most_calls_in_a_second <= CALLS_A_SECOND


async def test_calls_that_hang_give_up_their_places():
    never = [asyncio.Event()] * CALLS_A_SECOND

    async def hang_the_first(*_):
        if never:
            await never.pop().wait()

    async with limited(hang_the_first) as (limit, discord, call):
        hanging = [asyncio.create_task(call()) for _ in range(CALLS_A_SECOND)]
        await until(lambda: limit.reached)
        await asyncio.wait_for(call(), 60)
        assert len(discord.limited_calls) == 1
        for waiting in hanging:
            waiting.cancel()
        await asyncio.wait(hanging)
