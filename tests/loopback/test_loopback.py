"""The loopback Discord is as awkward as it says, to the real discord.py."""

import asyncio
import io
from collections import Counter

import aiohttp
import pytest
from discord import HTTPException
from discord.utils import snowflake_time
from PIL import Image

from bot.reach import signed_in
from tests.loopback import TOKEN, ChannelLimit, Discord, Latency
from tests.loopback.redirect import redirect

# Its first call takes effect half a second later than its second.
SEED = 84


@pytest.fixture
async def discord(monkeypatch):
    async with Discord(answer_seconds=60) as discord:
        redirect(discord.api_url, discord.gateway_url(0), monkeypatch.setattr)
        yield discord


def test_latency_is_seeded_and_within_its_span():
    first, second, other = (Latency(seed, reorder=True) for seed in (1, 1, 2))
    draws = [first.draw() for _ in range(200)]
    assert draws == [second.draw() for _ in range(200)] != [other.draw() for _ in range(200)]
    assert 0.15 <= min(map(sum, draws)) < 0.2 and 0.75 < max(map(sum, draws)) <= 0.8


@pytest.mark.parametrize(("reorder", "stays"), [(False, "newer"), (True, "older")])
async def test_an_older_edit_can_land_last(discord, reorder, stays):
    channel = discord.add_guild().add_channel()
    async with signed_in(TOKEN) as client:
        message = await client.get_partial_messageable(channel.id).send("posted")
        await message.edit(content="The client now knows that it may send several at once.")
        discord.latency = Latency(SEED, reorder=reorder)
        older = asyncio.create_task(message.edit(content="older"))
        await asyncio.sleep(0.05)
        await asyncio.gather(older, message.edit(content="newer"))
    assert channel.messages[message.id].text == stays


async def test_each_channel_has_a_limit_that_discord_py_keeps_to(discord):
    guild = discord.add_guild()
    busy, quiet = guild.add_channel(), guild.add_channel()
    discord.channel_limit = ChannelLimit(2, 60)
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as heedless:
        answers = [
            await heedless.post(f"{discord.api_url}/channels/{channel.id}/messages", json={"content": "Hi"})
            for channel in (busy, busy, quiet, busy)
        ]
        seen = [(answer.status, answer.headers["X-RateLimit-Remaining"]) for answer in answers]
        assert seen == [(200, "1"), (200, "0"), (200, "1"), (429, "0")] and len(busy.messages) == 2
        assert 0 < (await answers[-1].json())["retry_after"] <= int(answers[-1].headers["Retry-After"]) <= 60

    discord.channel_limit, discord.calls = ChannelLimit(2, 0.2), Counter()
    async with signed_in(TOKEN) as client:
        for _ in range(5):
            await client.get_partial_messageable(quiet.id).send("Hi")
    assert (discord.calls["POST", "post", 200], discord.calls["POST", "post", 429]) == (5, 0)


async def test_an_answer_that_latency_makes_late_is_refused(discord):
    guild = discord.add_guild()
    discord.answer_seconds, discord.latency = 0.1, Latency(SEED, reorder=True)
    late = guild.add_member("Alice").slash(guild.add_channel(), "balance")
    url = f"{discord.api_url}/interactions/{late.id}/{late.token}/callback"
    async with aiohttp.request("POST", url, json={"type": 6}) as answer:
        assert (answer.status, (await answer.json())["code"], late.kind) == (404, 10062, None)


def test_ids_follow_discords_clock_both_ways(discord):
    for discord.clock.ahead in (3600, -3600):
        assert snowflake_time(discord.new_id()).timestamp() == pytest.approx(discord.clock.now(), abs=60)


async def test_an_applications_emojis(discord):
    Image.new("RGB", (128, 128)).save(image := io.BytesIO(), "PNG")
    async with signed_in(TOKEN) as client:
        made = await client.create_application_emoji(name="ace", image=image.getvalue())
        for name, padding in (("ace", 0), ("a", 0), ("large", 256 * 1024)):
            with pytest.raises(HTTPException):
                await client.create_application_emoji(name=name, image=image.getvalue() + bytes(padding))
        assert await client.fetch_application_emojis() == [made]
