"""Old rounds, shoes and ledger lines go, and all that members and admins can read stays as it was."""

import asyncio
import json
from collections import Counter
from contextlib import asynccontextmanager
from decimal import Decimal
from itertools import product

import pytest
from sqlalchemy import delete, insert, select, update

from blackjack.chips import CHIP
from blackjack.seat import Player
from bot.service import fairness, house
from bot.service.errors import Rejected
from bot.service.privacy import export, folding
from bot.service.privacy.folding import fold_before
from bot.service.progress import progress
from bot.service.work import Caller
from cogs.tournament.store import tournaments
from db import boards, copy, erasure, history, ledger, migrate, proofs, purge, rivals, schema
from db.audit import audit
from db.boards import Board
from db.columns import DAY
from db.database import Database
from db.folding import lines
from db.ledger import GIFT, Grant, Transfer
from db.schema import accounts, plays, rounds, shoes, transfers
from db.tallies import SEASON
from tests.db.books import GUILD, NOW, Books
from tests.release.server import released_database
from tests.support.service import new_casino
from tests.system.simulation.faults import ManualClock

FOR_EVER = 2**40
UNTOUCHED = ("tallies", "achievements", "missions", "purchases", "seasons", "season_winners", "challenges")


@asynccontextmanager
async def running(url):
    async with Database(url) as database:
        await migrate.prepare(database)
        casino = new_casino(database, ManualClock())
        yield casino
        await casino.close()


@pytest.fixture
async def casino(any_database_url):
    async with running(any_database_url) as casino:
        yield casino


@pytest.fixture
async def books(casino):
    return await Books.open(casino.database)


async def rows(casino, table, *conditions):
    query = select(table).where(*conditions).order_by(*table.primary_key)
    return await casino.read(lambda connection: connection.execute(query).all())


def all_that_shows(connection):
    members = connection.execute(select(accounts).where(accounts.c.user_id.is_not(None))).all()
    books = audit(connection)
    assert books.problems == []
    return {
        "audit": books,
        "rivals": {member.id: rivals.read_rivals(connection, member.id) for member in members},
        "plots": {member.id: history.read_bankrolls(connection, member.id, 500) for member in members},
        "boards": {
            board: boards.read_top(connection, members[0].guild_id, board, SEASON, 50) for board in Board
        },
        **{name: set(connection.execute(select(schema.metadata.tables[name]))) for name in UNTOUCHED},
    }


async def let_time_pass(casino, seconds):
    until = casino.clock.time + seconds
    await casino.tasks.drain()
    while casino.clock.ring_next(until):
        await casino.tasks.drain()
    casino.clock.time = until


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_the_released_database_folds_and_shows_the_same(kind, request, tmp_path):
    url = released_database(tmp_path)
    target = request.getfixturevalue("blank_postgres_url") if kind == "postgresql" else None

    async def check():
        if target:
            async with Database(url) as source, Database(target) as copied:
                await migrate.prepare(source)
                await copy.move(source, copied, lambda *_: None)
        async with running(target or url) as casino:
            casino.clock.time = max(line.made_at for line in await rows(casino, transfers)) + 600
            # With open tables, an open tournament, and rounds that are yet to be searched or graded.
            before, played = await casino.read(all_that_shows), await rows(casino, rounds)
            await fold_before(casino, FOR_EVER)
            assert await casino.read(all_that_shows) == before
            assert await rows(casino, rounds) == played
            assert await rows(casino, transfers, transfers.c.reason == Grant.CARRIED)

            await casino.resume()
            await let_time_pass(casino, 8 * DAY)
            for table in (schema.tables, tournaments):
                await casino.transact(
                    1, lambda work, table=table: work.connection.execute(delete(table).where(table.c.closed))
                )
            before = await casino.read(all_that_shows)
            assert any(before["rivals"].values())
            await fold_before(casino, FOR_EVER)
            assert await casino.read(all_that_shows) == before
            assert await rows(casino, rounds) == await rows(casino, shoes) == []
            assert await rows(casino, accounts, accounts.c.kind == "escrow") == []
            holders = await rows(casino, accounts, accounts.c.kind == "member", accounts.c.balance > 0)
            carried = [(line.target_id, line.amount) for line in await rows(casino, transfers)]
            assert sorted(carried) == [(holder.id, holder.balance) for holder in holders]

    asyncio.run(check())


async def post(books, day, *moves):
    """Each move is a source, a target, whole chips and a reason."""
    batch = [
        Transfer(source, target, chips * CHIP, reason, f"test:{day}:{number}")
        for number, (source, target, chips, reason) in enumerate(moves)
    ]
    await books.write(lambda connection: ledger.post(connection, GUILD, NOW + day * DAY, batch))


async def escrow(books):
    opening = insert(accounts).values(guild_id=GUILD, kind="escrow").returning(accounts.c.id)
    return await books.write(lambda connection: connection.scalar(opening))


async def ledger_of(casino, member):
    statement = await house.statement(casino, GUILD, member.id)
    return [(entry.reason, entry.amount // CHIP, balance // CHIP) for entry, balance in statement.lines]


async def test_the_ledger_begins_with_what_was_carried_forward(casino, books):
    alice, bob = books.alice.id, books.bob.id
    await post(books, 1, (alice, bob, 100, GIFT))
    await post(books, 2, (books.house, alice, 200, "daily"))
    await post(books, 3, (bob, alice, 30, GIFT))

    await fold_before(casino, NOW + 2 * DAY)
    assert await ledger_of(casino, books.alice) == [
        (GIFT, 30, 1130),
        ("daily", 200, 1100),
        (Grant.CARRIED, 900, 900),
    ]
    await fold_before(casino, NOW + 3 * DAY)
    assert await ledger_of(casino, books.alice) == [(GIFT, 30, 1130), (Grant.CARRIED, 1100, 1100)]
    assert await ledger_of(casino, books.bob) == [(GIFT, -30, 1070), (Grant.CARRIED, 1100, 1100)]
    assert (await house.net_with_members(casino, GUILD, alice))[1] == [("Bob", -70 * CHIP)]


async def test_a_page_turned_from_a_folded_line_is_the_latest(casino, books):
    await post(books, 1, *[(books.house, books.alice.id, 1, "daily")] * 12)
    await post(books, 5, (books.house, books.alice.id, 7, "daily"))
    older = (await house.statement(casino, GUILD, books.alice.id)).older
    await fold_before(casino, NOW + 2 * DAY)
    page = await house.statement(casino, GUILD, books.alice.id, older)
    assert [balance // CHIP for _, balance in page.lines] == [1019, 1012]


async def test_the_books_and_the_nets_hold_after_every_line(casino, books, monkeypatch):
    alice, bob, carol = books.alice.id, books.bob.id, (await books.member("Carol")).id
    pool, table = await escrow(books), await escrow(books)
    await post(books, 1, (alice, pool, 100, "buy_in"), (pool, alice, 100, "buy_in_refund"))
    await post(books, 2, *((member, pool, 100, "buy_in") for member in (alice, bob, carol)))
    await post(books, 3, (pool, bob, 170, "prize"), (pool, carol, 130, "prize"), (alice, carol, 5, GIFT))
    # The escrow pays out before the house has paid in.
    await post(books, 4, (table, alice, 10, "payout"), (books.house, table, 10, "payout"))
    before, seen = await casino.read(all_that_shows), []
    assert before["rivals"][alice] == [("Bob", -70 * CHIP), ("Carol", -35 * CHIP)]

    def fold_and_look(connection, guild_id, ids):
        done = lines.fold(connection, guild_id, ids)
        seen.append(all_that_shows(connection))
        return done

    monkeypatch.setattr(folding, "KINDS", [folding.Kind(lines.candidates, fold_and_look, 1)])
    await fold_before(casino, FOR_EVER)
    assert seen == [before] * 13


async def test_an_export_adds_up_although_lines_fold_while_it_is_read(casino, books, monkeypatch):
    monkeypatch.setattr(export, "_ROWS_AT_ONCE", 1)
    await post(
        books, 1, *[(books.house, books.alice.id, 1, "daily")] * 20, (books.alice.id, books.bob.id, 5, GIFT)
    )
    made = await asyncio.gather(
        export.export_member(casino, GUILD, books.alice, 10**6), fold_before(casino, FOR_EVER)
    )
    made[1] = await export.export_member(casino, GUILD, books.alice, 10**6)
    during, after = (json.loads(each.content) for each in made)
    for data in (during, after):
        assert sum(Decimal(line["amount"]) for line in data["ledger"]) == Decimal(data["account"]["balance"])
    assert (len(during["ledger"]), len(after["ledger"])) == (22, 1)
    assert after["past_nets_with_members"] == ["-5"]


async def test_another_process_s_servers_are_left_to_it(casino, books):
    casino.platform.serves = lambda guild_id: False
    await fold_before(casino, FOR_EVER)
    assert [line.reason for line in await rows(casino, transfers)] == [Grant.START] * 2


async def test_a_server_that_is_being_deleted_holds_up_no_other(casino, books):
    await casino.transact(1, lambda work: work.member(Player(1, "Newer")))
    await books.write(lambda connection: purge.begin(connection, GUILD))
    await fold_before(casino, FOR_EVER)
    assert [line.reason for line in await rows(casino, transfers, transfers.c.guild_id == 1)] == [
        Grant.CARRIED
    ]


async def deal(books, table_id, spans, seats, day=0):
    """Each span is a shoe: its first round, its last, and the cards that its first took from another."""
    at, numbers = NOW + day * DAY, range(1, spans[-1][1] + 1)
    place = {"guild_id": GUILD, "table_id": table_id}
    shoe = place | {"place": "channel:1", "cards_after": 0, "decks": 1, "secret": "00", "cut": "1"}

    def store(connection):
        connection.execute(
            insert(shoes),
            [
                shoe
                | {"first_round": first, "last_round": last, "cards_before": before, "retired_at": at + last}
                for first, last, before in spans
            ],
        )
        connection.execute(
            insert(rounds).values(**place, record="{}", settled_at=at),
            [{"number": number} for number in numbers],
        )
        connection.execute(
            insert(plays).values(table_id=table_id),
            [
                {
                    "number": number,
                    "account_id": member.id,
                    "seat": seat,
                    "net": -1 if seat is None else 1,
                    "bankroll": number,
                    "mistake_cost": int(number % 3 == 0),
                }
                for number, (member, seat) in product(numbers, seats.items())
            ],
        )

    await books.write(store)


async def test_plays_stay_only_while_stats_read_them(casino, books):
    alice, bob = books.alice, books.bob
    await deal(books, 1, [(1, 250, 0)], {alice: 0, bob: None})
    await deal(books, 2, [(1, 600, 0)], {alice: None, bob: 0})
    before, improving = await casino.read(all_that_shows), await progress(casino, GUILD, alice.user_id)
    assert improving.rounds == 100
    await fold_before(casino, FOR_EVER)
    assert await casino.read(all_that_shows) == before
    assert await progress(casino, GUILD, alice.user_id) == improving
    assert Counter(play.account_id for play in await rows(casino, plays)) == {alice.id: 700, bob.id: 500}

    data = json.loads((await export.export_member(casino, GUILD, bob, 10**6)).content)
    assert [play["record"] for play in data["rounds"]] == [None] * 500
    await books.write(lambda connection: erasure.erase(connection, books.guild, bob, NOW))
    assert {play.account_id for play in await rows(casino, plays)} == {alice.id}


async def test_a_deleted_member_s_plays_go_with_their_rounds(casino, books):
    await deal(books, 1, [(1, 2, 0)], {books.alice: 0, books.bob: None})
    await books.write(lambda connection: erasure.erase(connection, books.guild, books.bob, NOW))
    assert len(await rows(casino, plays)) == 4
    await fold_before(casino, FOR_EVER)
    assert [play.account_id for play in await rows(casino, plays)] == [books.alice.id] * 2
    assert (await house.net_with_members(casino, GUILD, books.alice.id))[1] == [(None, 2)]


async def test_a_shoe_that_stays_keeps_the_round_that_it_shares_with_one_that_goes(casino, books):
    await deal(books, 1, [(1, 3, 0), (3, 6, 2)], {books.alice: 0, books.bob: None})
    before = await casino.read(all_that_shows)
    await fold_before(casino, NOW + 4)
    [kept] = await casino.read(lambda connection: proofs.of_round(connection, GUILD, 1, 5))
    assert sorted(kept.records) == [3, 4, 5, 6]
    assert await casino.read(all_that_shows) == before
    for number in (2, 3):
        with pytest.raises(Rejected, match="its proof is gone"):
            await fairness.round_proofs(casino, Caller(GUILD, 1, Player(1, "Alice"), 1), 1, number)


async def test_a_table_with_an_ungraded_round_waits(casino, books):
    for table_id in (1, 2):
        await deal(books, table_id, [(1, 2, 0)], {books.alice: 0})
    waiting = update(rounds).where(rounds.c.table_id == 1, rounds.c.number == 2).values(ungraded=1)
    await books.write(lambda connection: connection.execute(waiting))
    await fold_before(casino, FOR_EVER)
    assert [(round_.table_id, round_.number) for round_ in await rows(casino, rounds)] == [(1, 1), (1, 2)]
