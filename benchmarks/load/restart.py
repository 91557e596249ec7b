"""A kill with a hand in play at 5,000 tables, and a start after all their timers have run out."""

import asyncio
import time
from collections.abc import AsyncIterator

from sqlalchemy import Connection, select

from benchmarks.load.rig import Figure, Options, Replies, holecard, launch
from blackjack.shoe import Chance
from blackjack.table.snapshot import read_table
from blackjack.view import Stage
from db.database import Database
from db.guilds import HouseSettings
from db.schema import tables
from tests.loopback import Message, Player

TABLES, DOWN_SECONDS, PLAYED_ON = 5000, 600, 200
DISCORDS_LIMIT = 50


def channels_in_play(connection: Connection) -> set[int]:
    """As stored: a timer may have ended a hand just before the kill, with no time to show it."""
    rows = connection.execute(select(tables.c.channel_id, tables.c.state))
    return {channel for channel, state in rows if read_table(state, Chance()).stage is Stage.PLAYING}


async def measure(options: Options) -> AsyncIterator[Figure]:
    async with holecard(options, TABLES, picture=True, paced=True) as floor:
        discord = floor.discord

        async def deal(player: Player) -> None:
            await player.member.slash(player.channel, "blackjack start", bet="10")

        await floor.each(deal, floor.players, 10)
        await floor.bot.kill()
        async with Database(floor.url) as database:
            in_play = await database.read(channels_in_play)
        playing = [player for player in floor.players if player.channel.id in in_play and player.table]
        hands = {player.channel: player.table.custom_ids for player in playing}
        discord.clock.ahead += DOWN_SECONDS
        discord.limited_calls.clear()

        # By channel, the seconds from the start until its table was redrawn, and until its hand moved on.
        started, redrawn, moved_on = time.monotonic(), {}, {}

        def note(message: Message) -> None:
            if message.is_table and (hand := hands.get(message.channel)):
                seconds = time.monotonic() - started
                redrawn.setdefault(message.channel, seconds)
                if message.custom_ids != hand:
                    moved_on.setdefault(message.channel, seconds)

        discord.on_draw.append(note)
        floor.bot = await launch(discord, floor.folder, floor.url, options.checkout)
        while not (await floor.click(playing.pop())).kind:
            pass
        first = time.monotonic() - started
        replies = Replies()
        for _ in range(PLAYED_ON):
            replies.add(await floor.click(playing.pop()))
            await asyncio.sleep(0.1)

        left_alone, most_seconds = {player.channel for player in playing}, 60 if options.quick else 420
        while not left_alone <= redrawn.keys() and time.monotonic() - started < most_seconds:  # noqa: ASYNC110
            await asyncio.sleep(1)
        watched, memory = time.monotonic() - started, floor.memory

    yield Figure("Hands in play", f"{len(hands):,} at {TABLES:,} tables")
    yield Figure("First click answered", f"{first:.1f} s after the process began", first <= 5, "within 5 s")
    answered = replies.outcomes["drawn"] + replies.outcomes["deferred"]
    played = f"{replies.shares()}; {replies.spread()}"
    yield Figure(f"The next {PLAYED_ON}", played, answered == PLAYED_ON, "all taken")
    yield Figure("Redrawn unasked", f"{len(left_alone & redrawn.keys()):,} in {watched:.0f} s")
    most = discord.most_calls_in_a_second
    yield Figure("Calls in the busiest second", str(most), most <= DISCORDS_LIMIT, "at most 50")
    stood = [moved_on[channel] for channel in left_alone & moved_on.keys()]
    early = sum(seconds < HouseSettings().alone_seconds for seconds in stood)
    value = f"{early} before a whole timer had run, {len(stood) - early:,} after"
    yield Figure("Hands stood", value, not early, "none for the downtime")
    yield Figure("Memory", f"{memory / 1e6:.0f} MB")
