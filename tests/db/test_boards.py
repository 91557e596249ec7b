from sqlalchemy import select

from db import boards, schema, tallies
from db.boards import Board
from db.days import week_of
from db.tallies import LIFE, MIN_DECISIONS, SEASON, Tally
from tests.db.books import GUILD, NOW, START

TODAY = int(NOW // 86_400)


async def add(books, *entries, day=TODAY):
    await books.write(lambda connection: tallies.add(connection, GUILD, day, entries))


async def totals(books, member, period=LIFE):
    query = select(schema.tallies).filter_by(account_id=member.id, period=period)
    return await books.database.read(lambda connection: connection.execute(query).one())


async def page(books, board, number=0, member=None, period=SEASON):
    return await books.database.read(
        lambda connection: boards.read_page(connection, GUILD, board, period, number, member and member.id)
    )


async def test_a_push_keeps_a_streak_and_a_loss_ends_it(books):
    for net in (10, 10, 0, 10, -10, 10):
        await add(books, Tally(books.alice.id, rounds=1, wins=int(net > 0), pushes=int(net == 0), net=net))
    life = await totals(books, books.alice)
    assert (life.rounds, life.wins, life.pushes, life.net) == (6, 4, 1, 30)
    assert (life.streak, life.best_streak) == (1, 3)


async def test_one_batch_may_name_a_member_twice(books):
    alice = books.alice.id
    await add(books, Tally(alice, rounds=1, profit=-5), Tally(alice, best_cashout=-5))
    await add(books, Tally(alice, best_cashout=70), Tally(alice, best_cashout=20))
    life = await totals(books, books.alice)
    assert (life.rounds, life.profit, life.best_cashout, life.titles) == (1, -5, 70, None)


async def test_a_week_starts_afresh(books):
    await add(books, Tally(books.alice.id, profit=10))
    await add(books, Tally(books.alice.id, profit=3), day=TODAY + 7)
    periods = (week_of(TODAY), week_of(TODAY + 7), SEASON)
    assert [(await totals(books, books.alice, period)).profit for period in periods] == [10, 3, 13]


async def test_accuracy_counts_from_enough_decisions_and_rounds_down(books):
    await add(books, Tally(books.alice.id, decisions=MIN_DECISIONS - 1, correct=40))
    assert (await page(books, Board.SKILL)).places == []
    await add(books, Tally(books.alice.id, decisions=61 - MIN_DECISIONS))
    assert [place.score for place in (await page(books, Board.SKILL)).places] == [6666]


async def test_ties_share_a_rank_across_pages(books):
    profits = [90, 80, 80, 70, 60, 50, 40, 30, 20, 20, 20, 20, -10]
    players = [await books.member(f"Player {number}") for number in range(len(profits))]
    await add(books, *(Tally(one.id, profit=profit) for one, profit in zip(players, profits, strict=True)))
    first = await page(books, Board.PROFIT, 0, players[8])
    second = await page(books, Board.PROFIT, 1, books.alice)
    places = first.places + second.places
    assert [place.rank for place in places] == [1, 2, 2, 4, 5, 6, 7, 8, 9, 9, 9, 9, 13]
    assert {place.name for place in places} == {player.name for player in players}
    assert (first.more, second.more) == (True, False)
    assert (first.own.rank, first.own.name, second.own) == (9, "Player 8", None)


async def test_the_richest_board_leaves_out_the_house(books):
    await add(books, Tally(books.alice.id, rounds=1), Tally(books.bob.id, rounds=1))
    await books.pay(books.alice.id, books.bob.id, 1)
    places = (await page(books, Board.RICHEST)).places
    assert [(place.name, place.score) for place in places] == [("Bob", START + 1), ("Alice", START - 1)]
