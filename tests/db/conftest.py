import pytest

from db.database import Database
from tests.db.books import Books


@pytest.fixture
async def books(any_database_url):
    async with Database(any_database_url) as database:
        yield await Books.open(database)
