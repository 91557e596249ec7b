import json

import pytest

from db import guilds
from tests.db.books import GUILD, command_line


async def tamper(books, sql):
    await books.write(lambda connection: connection.exec_driver_sql(sql))


@pytest.mark.parametrize(
    ("sql", "problem"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE name = 'Alice'", "add up to 0.01, not 0"),
        ("UPDATE transfers SET amount = 1 WHERE id = 1", "its transfers add up to 0.01"),
        ("DELETE FROM transfers WHERE id = 2", "its transfers add up to 0"),
        ("UPDATE accounts SET worth = worth + 100 WHERE name = 'Bob'", "stakes differ by -1"),
    ],
)
async def test_tampering_is_caught(books, sql, problem):
    await tamper(books, sql)
    assert problem in "\n".join(await books.problems())


async def test_chips_stranded_in_escrow_are_caught(books):
    escrow = await books.write(lambda connection: guilds.open_account(connection, GUILD, "escrow"))
    await books.pay(books.house, escrow, 500)
    assert "holds 5 chips, but its open stakes are 0" in "\n".join(await books.problems())


async def test_the_command_reports_in_json_and_exits_1_on_a_mismatch(books, any_database_url):
    await books.pay(books.alice.id, books.bob.id, 50)
    good = await command_line("audit", "--json", url=any_database_url)
    assert good.exit_code == 0
    assert json.loads(good.stdout) == {
        "ok": True,
        "in_play": "0",
        "bankrolls": [
            {"guild": str(GUILD), "user": "1", "chips": "999.5"},
            {"guild": str(GUILD), "user": "2", "chips": "1000.5"},
        ],
        "problems": [],
    }
    await tamper(books, "DELETE FROM transfers")
    bad = await command_line("audit", "--json", url=any_database_url)
    assert (bad.exit_code, json.loads(bad.stdout)["ok"]) == (1, False)
    assert "do not balance" in (await command_line("audit", url=any_database_url)).stdout


async def test_a_missing_file_is_an_error_and_is_not_created(tmp_path):
    result = await command_line("audit", "--json", url=f"sqlite:///{tmp_path}/typo.db")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "there is no database at" in result.stderr
    assert not (tmp_path / "typo.db").exists()


async def test_a_postgresql_database_with_no_schema_is_an_error(blank_postgres_url):
    result = await command_line("audit", "--json", url=blank_postgres_url)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "is empty" in result.stderr
