"""Reaching Discord without playing: to check a token, and to learn whether the bot could connect."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from http import HTTPStatus

import aiohttp
import discord
from discord.gateway import DiscordWebSocket

from bot.settings import BadSetting, Settings

ANSWER_SECONDS = 20
# Of the day's logins, those that a start leaves for reconnecting.
SPARE_LOGINS = 10
NETWORK_FAULTS = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)


class Unreachable(Exception):
    """Discord cannot be reached now. The message is one line, fit for an operator."""


class TokenRejected(BadSetting):
    def __init__(self) -> None:
        super().__init__("DISCORD_TOKEN: Discord rejected it. Reset it in the Developer Portal")


def describe(error: Exception) -> str:
    """In one line: an outage's answer can be a whole web page."""
    if isinstance(error, discord.HTTPException | aiohttp.ClientResponseError):
        return f"it answered with HTTP {error.status}"
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return str(error).partition("\n")[0] or type(error).__name__


@contextmanager
def reaching() -> Iterator[None]:
    """Turn the libraries' many errors into `TokenRejected` and `Unreachable`."""
    try:
        yield
    except discord.LoginFailure:
        raise TokenRejected from None
    except NETWORK_FAULTS as error:
        if isinstance(error, discord.HTTPException) and error.status == HTTPStatus.UNAUTHORIZED:
            raise TokenRejected from None
        raise Unreachable(f"cannot reach Discord: {describe(error)}") from None


@asynccontextmanager
async def signed_in(
    token: str, trace: aiohttp.TraceConfig | None = None
) -> AsyncIterator[discord.AutoShardedClient]:
    """A client that never connects to the gateway, so it takes no click and uses none of the day's logins."""
    # Only the sharded client can ask how many logins are left.
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True),
        allowed_mentions=discord.AllowedMentions.none(),
        http_trace=trace or aiohttp.TraceConfig(),
    )
    async with client:
        with reaching():
            async with asyncio.timeout(ANSWER_SECONDS):
                await client.login(token)
        yield client


async def try_gateway() -> None:
    """Wait for its greeting and hang up, which is not a login."""
    with reaching():
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            aiohttp.ClientSession() as session,
            session.ws_connect(DiscordWebSocket.DEFAULT_GATEWAY.with_query(v=10, encoding="json")) as socket,
        ):
            if (await socket.receive()).type is not aiohttp.WSMsgType.TEXT:
                raise ConnectionError("its gateway hung up")


async def logins_left(client: discord.AutoShardedClient) -> int | None:
    """Discord resets the token of a bot that uses them all. None if Discord will not say."""
    with reaching():
        async with asyncio.timeout(ANSWER_SECONDS):
            try:
                return (await client.fetch_session_start_limits()).remaining
            except (discord.NotFound, discord.Forbidden):
                return None


def too_few_logins(left: int | None, settings: Settings) -> bool:
    shards = len(settings.shard_ids) if settings.shard_ids else settings.shard_count or 1
    return left is not None and left < shards + SPARE_LOGINS
