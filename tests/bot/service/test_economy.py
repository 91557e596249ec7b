"""The economy's benchmark keeps a quick copy of the service's rules."""

from benchmarks.economy import books_agree
from db.guilds import HouseSettings


async def test_the_quick_books_agree_with_the_service():
    assert await books_agree(HouseSettings(), seed=1, days=3)
