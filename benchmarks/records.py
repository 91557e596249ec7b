"""What grading costs a round, and how fast a member's past is read from a million rounds in SQLite."""

import asyncio
import json
import statistics
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import insert, text

from blackjack.cards import DECK
from blackjack.chips import CHIP
from blackjack.coach import chart, house_edge
from blackjack.record import Record
from blackjack.round import Round
from blackjack.rules import CLASSIC
from blackjack.seat import Player
from bot.discord_clock import DiscordClock
from bot.service import stats
from bot.service.grading import catch_up
from bot.service.work import Caller
from db import history, migrate
from db.database import Database
from db.schema import plays, rounds
from tests.support.service import new_casino

STORED, WAITING, SITTING = 1_000_000, 4_000, 200
CARELESS_SHARE = 0.2
CALLER = Caller(guild_id=1, channel_id=1, player=Player(1, "Alice"), cause=1)


def random_record(random):
    round_ = Round(CLASSIC, lambda: random.choice(DECK))
    round_.bet(100 * CHIP)
    round_.deal()
    while round_.hand:
        legal = round_.legal_moves(0)
        by_chart = chart(CLASSIC).move(round_.hand, round_.dealer.cards[0], legal)
        round_.play(random.choice(legal) if random.random() < CARELESS_SHARE else by_chart)
    round_.play_dealer()
    return json.dumps(Record.of(round_).to_json())


def fill(work):
    """One member has played every round. Those at table 0 are the latest, and wait for their grades."""
    account, random = work.member(CALLER.player).id, Random(1)
    values = {"account": account, "record": random_record(random), "last": STORED - WAITING}
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :last) "
    for statement in (
        "INSERT INTO rounds SELECT 1 + i / 500, i % 500, 1, :record, i, NULL FROM n",
        "INSERT INTO plays SELECT i, :account, 1 + i / 500, i % 500, 0, 0, 100000, 0, 0 FROM n",
    ):
        work.connection.execute(text(numbers + statement), values)
    keys = [{"table_id": 0, "number": number} for number in range(1, WAITING + 1)]
    work.connection.execute(
        insert(rounds).values(guild_id=1, ungraded=1),
        [key | {"record": random_record(random), "settled_at": STORED + key["number"]} for key in keys],
    )
    work.connection.execute(insert(plays).values(account_id=account, seat=0, net=0, bankroll=100_000), keys)
    return account


async def median_ms(read):
    times = []
    for _ in range(21):
        start = time.perf_counter()
        await read()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


async def measure(casino):
    account = await casino.transact(1, fill)
    house_edge(CLASSIC)
    start = time.process_time()
    while not await catch_up(casino, 1):
        pass
    print(f"Grading, stored: {(time.process_time() - start) / WAITING * 1000:.2f} ms of CPU a round")
    sitting = range(1, SITTING + 1)
    for name, read in {
        "/stats, without the plot": lambda: stats.career(casino, 1, 1),
        "/history, newest page": lambda: stats.past_rounds(casino, CALLER, None, 6, newer=False),
        "/history, oldest page": lambda: stats.past_rounds(casino, CALLER, 7, 6, newer=False),
        f"/cashout after {SITTING} rounds": lambda: casino.read(
            lambda connection: history.read_sitting(connection, account, 0, sitting)
        ),
    }.items():
        print(f"{name}: {await median_ms(read):.1f} ms")


async def main():
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{Path(folder, 'records.db')}")
        await migrate.prepare(database)
        casino = new_casino(database, DiscordClock())
        try:
            await measure(casino)
        finally:
            await casino.close()
            await database.close()


if __name__ == "__main__":
    asyncio.run(main())
