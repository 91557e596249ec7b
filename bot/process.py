"""The life of the bot's process: logging, start-up and a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial

import discord

from bot import health, reach
from bot.client import Holecard, make_bot
from bot.settings import Settings
from bot.waiting import keep_trying, require_discord
from db import migrate, sqlite_file
from db.database import Database

# How long a stop waits for replies that Discord is slow to take.
STOP_SECONDS = 8
# Python's own is 0.005.
SWITCH_SECONDS = 0.001

log = logging.getLogger(__name__)


def start_logging(level: str) -> None:
    # There is no DEBUG: at that level the libraries log payloads and SQL values, hole cards included.
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    for name in ("discord.client", "discord.shard"):
        logging.getLogger(name).addFilter(_outage_in_one_line)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _outage_in_one_line(record: logging.LogRecord) -> bool:
    """discord.py logs a line for each attempt to sign in, and a traceback for each to reconnect."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, reach.NETWORK_FAULTS) and record.funcName != "on_error":
        record.msg, record.args = f"{record.getMessage()} ({reach.describe(error)})", None
        record.exc_info = None
    return record.funcName != "login" or record.levelno > logging.INFO


def new_event_loop() -> asyncio.AbstractEventLoop:
    """uvloop's, which is quicker, if the `speed` extra is installed."""
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def tune_interpreter() -> None:
    """Shorten the pauses that Python itself puts in a click. For when all the code has been loaded."""
    # Otherwise each full garbage collection scans all of that code's objects again.
    gc.freeze()
    # While a thread computes, a click waits this long for the GIL after each of its statements.
    sys.setswitchinterval(SWITCH_SECONDS)


def stop_signal() -> asyncio.Event:
    """An event that Ctrl-C and SIGTERM set."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


async def run_bot(settings: Settings, token: str) -> None:
    stop = stop_signal()
    database = Database(settings.database_url)
    async with AsyncExitStack() as stack:
        if database.path:
            stack.enter_context(sqlite_file.sole_writer(database.path))
        stack.push_async_callback(database.close)
        if not await keep_trying(partial(migrate.prepare, database), stop):
            log.info("Stopped")
            return
        bot = await stack.enter_async_context(make_bot(settings, database))
        if settings.metrics_port:
            await stack.enter_async_context(health.serving(bot, settings.metrics_host, settings.metrics_port))
        playing, stopping = asyncio.create_task(_play(bot, token, stop)), asyncio.create_task(stop.wait())
        await asyncio.wait((playing, stopping), return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.casino.close(), STOP_SECONDS)
        # What is left, ours or discord.py's, would fail noisily once the connections have closed.
        for task in asyncio.all_tasks():
            if task is not asyncio.current_task():
                task.cancel()
        with suppress(asyncio.CancelledError):
            await playing
    log.info("Stopped")


async def _play(bot: Holecard, token: str, stop: asyncio.Event) -> None:
    if not await keep_trying(partial(require_discord, bot.settings, token), stop):
        return
    with reach.reaching():
        await bot.login(token)
    tune_interpreter()
    try:
        await keep_trying(partial(_connect, bot), stop)
    except discord.ConnectionClosed as error:
        hint = ". This many servers need SHARD_COUNT" if error.code == 4011 else ""
        raise reach.Unreachable(f"Discord closed the connection with code {error.code}{hint}") from None


async def _connect(bot: Holecard) -> None:
    try:
        await bot.connect()
    except AttributeError as error:
        # When its first connection fails, discord.py tries to resume a session that it never had.
        if not isinstance(error.__context__, reach.NETWORK_FAULTS):
            raise
        raise reach.Unreachable(f"cannot reach Discord: {reach.describe(error.__context__)}") from None
