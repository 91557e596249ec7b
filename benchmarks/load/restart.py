"""A kill with a hand in play at 5,000 tables, and a start after all their timers have run out."""

import asyncio
import time
from collections.abc import AsyncIterator

from benchmarks.load.rig import Figure, Options, Replies, holecard, launch
from db.guilds import HouseSettings
from tests.loopback import Message, Player

TABLES, DOWN_SECONDS, PLAYED_ON = 5000, 600, 200
DISCORDS_LIMIT = 50


async def measure(options: Options) -> AsyncIterator[Figure]:
    async with holecard(options, TABLES, picture=True, paced=True) as floor:
        discord = floor.discord

        async def deal(player: Player) -> None:
            await player.member.slash(player.channel, "blackjack start", bet="10")

        await floor.each(deal, floor.players, 10)
        await floor.bot.kill()
        playing = [player for player in floor.players if player.table and player.table.button("Stand")]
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
    played = f"{replies.shares()}; {replies.spread()}"
    yield Figure(f"The next {PLAYED_ON}", played, replies.outcomes["drawn"] == PLAYED_ON, "all drawn")
    yield Figure("Redrawn unasked", f"{len(left_alone & redrawn.keys()):,} in {watched:.0f} s")
    most = discord.most_calls_in_a_second
    yield Figure("Calls in the busiest second", str(most), most <= DISCORDS_LIMIT, "at most 50")
    stood = [moved_on[channel] for channel in left_alone & moved_on.keys()]
    early = sum(seconds < HouseSettings().alone_seconds for seconds in stood)
    value = f"{early} before a whole timer had run, {len(stood) - early:,} after"
    yield Figure("Hands stood", value, not early, "none for the downtime")
    yield Figure("Memory", f"{memory / 1e6:.0f} MB")
