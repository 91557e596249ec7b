import gc

import pytest
from sqlalchemy import bindparam, func, literal_column, select, update
from sqlalchemy.exc import IntegrityError, InvalidRequestError, StatementError

from db.database import Database
from db.prepared import Prepared
from db.schema import accounts

MINE = accounts.c.id == bindparam("account")


async def test_it_keeps_its_own_values_and_sets_the_columns_that_it_is_given(books):
    change = Prepared(update(accounts).where(MINE).values(daily_on=7))
    find = Prepared(
        select(accounts.c.name, accounts.c.daily_on, func.coalesce(accounts.c.top_ups, 3)).where(MINE)
    )
    alice, bob = ({"account": member.id} for member in (books.alice, books.bob))

    def work(connection):
        assert change.run(connection) == change.run(connection, {"account": 999}) == 0
        assert change.run(connection, alice | {"top_ups": 1}) == 1
        change.run(connection, alice | {"name": "a"}, bob | {"name": ":b'"})
        return [tuple(row) for whose in (alice, bob) for row in find.rows(connection, whose)]

    assert await books.write(work) == [("a", 7, 1), (":b'", 7, 3)]
    assert list(await books.database.read(lambda connection: find.rows(connection, bob))) == [(":b'", 7, 3)]


async def test_a_failure_quotes_no_value_and_a_missing_one_is_not_null(books):
    change = Prepared(update(accounts).where(MINE))
    with pytest.raises(IntegrityError) as failure:
        await books.write(lambda link: change.run(link, {"account": books.alice.id, "kind": "hole card"}))
    assert "hole card" not in str(failure.value)
    with pytest.raises((InvalidRequestError, StatementError), match="value is required"):
        await books.write(lambda link: change.run(link, {"name": "Eve"}))


async def test_statements_leave_nothing_behind_in_memory(sqlite_url):
    one = Prepared(select(literal_column("1")))

    def growth(connection):
        gc.collect()
        before = len(gc.get_objects())
        for _ in range(5000):
            one.rows(connection, {})
        return len(gc.get_objects()) - before

    async with Database(sqlite_url) as database:
        assert await database.write(1, growth) < 1000
