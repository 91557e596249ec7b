"""Play from before there were ranks counts toward them."""

import sqlite3
from contextlib import closing

from tests.release.databases import read_rows
from tests.release.server import released_database
from tests.support.postgres import migrated


async def test_challenges_days_of_ten_rounds_and_folded_rounds_give_points(tmp_path):
    url = released_database(tmp_path)
    # Account 7 has a long day, a day of ten rounds and a short one. Account 8 has 250 folded rounds.
    days = [1] * 200 + [2] * 10 + [3] * 9
    with closing(sqlite3.connect(tmp_path / "released.db")) as connection, connection:
        for number, day in enumerate(days):
            connection.execute("INSERT INTO rounds VALUES (1, ?, 1, '{}', ?, NULL)", (number, day * 86_400))
            connection.execute("INSERT INTO plays VALUES (NULL, 7, 1, ?, 0, 0, 0, 0, 0)", (number,))
        for account, rounds in (7, len(days)), (8, 250):
            connection.execute(
                "UPDATE tallies SET rounds = rounds + ? WHERE account_id = ?", (rounds, account)
            )
    await migrated(url)
    rows = read_rows(url)
    points = {row["account_id"]: row["points"] for row in rows["rank_points"]}
    assert not {3, 7, 8} & {row["account_id"] for row in rows["achievements"]}
    assert (points[3], points[7], points[8]) == (1, 2, 2)
