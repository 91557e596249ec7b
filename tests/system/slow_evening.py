"""A crowded table, a member dealer and a tournament at once, on a Discord as slow as the real one."""

import argparse
import asyncio
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from blackjack.errors import Why
from cogs.kit.refusals import REASONS
from db import sqlite_file
from db.audit import audit
from tests.loopback import ChannelLimit, Discord, Latency, Player, Response, until
from tests.loopback.world import READING_SECONDS
from tests.system.witness import position, progress, stored_tables

STALE = [REASONS[why]() for why in (Why.STALE, Why.BETS_CLOSED, Why.ALREADY_BET)]


class Person(Player):
    """Looks, and taps a moment later, whatever has happened since. Waits to see what a tap did.

    With a `double_tap`, they tap the same spot again, between so many and so many seconds later.
    """

    def __init__(self, member, channel, random, double_tap, **options):
        super().__init__(member, channel, **options)
        self._random, self._double_tap = random, double_tap
        self.clicks, self.second_taps = [], []

    async def play(self):
        while True:
            table = self.table
            if table is None or table.deleted or self._has_no_seat(table):
                await self._sit_down()
            elif custom_id := self._choose(table):
                ids = custom_id, table.button("Rebet")
                place = next(place for place, id_ in table.places.items() if id_ in ids)
                await asyncio.sleep(READING_SECONDS)
                self.clicks.append(self.member.click(self.table, custom_id))
                if self._double_tap:
                    await self._tap_again(place, self.table.places.get(place), custom_id)
                await self._outcome(self.clicks[-1], custom_id)
                await self._confirm_offer(self.clicks[-1])
                continue
            await self.channel.changed(1)

    async def _confirm_offer(self, click):
        asked = click.data["custom_id"]
        if asked.startswith("offer:") and click.message and (yes := click.message.button("Yes")):
            await asyncio.sleep(READING_SECONDS)
            self.clicks.append(self.member.click(click.message, yes))
            await self._outcome(self.clicks[-1], asked)

    async def _tap_again(self, place, button, custom_id):
        await asyncio.sleep(self._random.uniform(*self._double_tap))
        if there := self.table.places.get(place):
            self.second_taps.append(self.member.click(self.table, custom_id if there == button else there))

    async def _outcome(self, click, custom_id):
        # The table may move on by a friend's tap, before this one's own answer is on the screen.
        await click
        with suppress(TimeoutError):
            await until(lambda: click.told or self._choose(self.table) != custom_id, seconds=5)


class Entrant(Person):
    def _has_no_seat(self, table):
        return False

    def _choose(self, table):
        if f"{self._name}'s turn to bet" in table.text:
            return table.button("Rebet") or next(i for i in table.buttons.values() if i.startswith("stake:"))
        return super()._choose(table) if table.button("Stand") or table.button("Decline") else None

    async def _sit_down(self):
        """A tournament seats its own players."""


@dataclass
class Evening:
    clicks: int
    unanswered: int
    stale: int
    # Acknowledged, and neither counted nor refused.
    lost: int
    second_taps: int
    second_moves: int
    slowest: float
    rounds: list[int]


async def spend(folder, seconds, seed=0, double_tap=None):
    """Raises unless each table's message ends as the database has it, and the books balance."""
    random, path = Random(seed), folder / "holecard.db"
    async with Discord() as discord:
        guild, discord.clock.reading_seconds = discord.add_guild(), 0
        bot = await discord.launch(folder)
        await until(lambda: "Ready as" in bot.log)
        crowded, dealt_by_member, hall = channels = [guild.add_channel() for _ in range(3)]
        people = [
            *(Person(guild.add_member(f"Guest{n}"), crowded, random, double_tap) for n in range(7)),
            *(
                Person(guild.add_member(n), dealt_by_member, random, double_tap, member_deals=True)
                for n in "ABC"
            ),
        ]
        entrants = [Entrant(guild.add_member(f"Entrant{n}"), hall, random, double_tap) for n in range(4)]
        discord.latency, discord.channel_limit = Latency(seed, reorder=True), ChannelLimit()
        sent, counted = [], set()
        discord.on_dispatch.append(sent.append)

        def note_what_counted(_=None):
            counted.update(cause for table in stored_tables(path).values() for cause in table.causes)

        discord.on_draw.append(note_what_counted)

        playing = [asyncio.create_task(person.play()) for person in people + entrants]
        await _begin_tournament([entrant.member for entrant in entrants], hall)
        await asyncio.sleep(seconds)
        for task in playing:
            assert task.cancel(), task.exception()
        await asyncio.gather(*sent[-50:])

        def true_to_the_database():
            stored = {id_: progress(table) for id_, table in stored_tables(path).items()}
            shown = [position(channel.table) for channel in channels]
            return all(at is None or stored.get(at[0]) == at[1] for at in shown)

        await until(true_to_the_database, seconds=15)
        note_what_counted()
        rounds = [max(_rounds_shown(m) for m in channel.messages.values()) for channel in channels]
        assert await bot.stop() == 0 and "Traceback" not in bot.log, bot.log
        assert sqlite_file.inspect(path, audit).problems == []

    clicks = [click for person in people + entrants for click in person.clicks]
    second_taps = [tap for person in people + entrants for tap in person.second_taps]
    # Of friends who pick a dealer together, the later ones are only acknowledged.
    silent = [c for c in clicks if not (c.told or c.data["custom_id"].startswith("pick:"))]
    return Evening(
        clicks=len(clicks),
        unanswered=sum(interaction.kind is None for interaction in sent),
        stale=sum(click.told in STALE for click in clicks),
        lost=sum(click.kind is Response.ACKNOWLEDGED and click.id not in counted for click in silent),
        second_taps=len(second_taps),
        second_moves=sum(tap.id in counted for tap in second_taps),
        slowest=max(interaction.seconds or 0 for interaction in sent),
        rounds=rounds,
    )


async def _begin_tournament(members, channel):
    host = members[0]
    created = await host.slash(channel, "tournament create", buy_in="free", rounds=20)
    sign_up = await until(lambda: created.message)
    await asyncio.gather(*(member.click(sign_up, sign_up.button("Join")) for member in members))
    await until(lambda: all(member.name in sign_up.text for member in members))
    await asyncio.sleep(2 * READING_SECONDS)
    await host.click(sign_up, sign_up.button("Start now"))
    await until(lambda: channel.table)


def _rounds_shown(message):
    shown = position(message) if message.is_table else None
    return shown[1][0] if shown else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int)
    parser.add_argument("--seed", type=int, default=0, help="for the delays; the shuffles are real")
    parser.add_argument("--double-tap", type=float, nargs=2, metavar=("LEAST", "MOST"), help="seconds apart")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(asyncio.run(spend(Path(folder), options.seconds, options.seed, options.double_tap)))


if __name__ == "__main__":
    main()
