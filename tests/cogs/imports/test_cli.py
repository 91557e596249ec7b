import json
import sqlite3
from contextlib import closing

import pytest

from cogs.imports import store as imports
from db import sqlite_file
from db.database import Database, file_url
from tests.db.books import command_line
from tests.release.server import released_database
from tests.support.postgres import migrated

A, B, SERVER = 200000000000012345, 1200000000000054321, 300000000000000007


@pytest.fixture
def nadeko(tmp_path):
    path = tmp_path / "Nadeko Bot.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"""
            CREATE TABLE DiscordUser (Id INTEGER PRIMARY KEY, UserId INTEGER, CurrencyAmount INTEGER);
            CREATE TABLE BankUsers (Id INTEGER PRIMARY KEY, UserId INTEGER UNIQUE, Balance INTEGER);
            INSERT INTO DiscordUser VALUES (1, {A}, 150), (2, {B}, 7), (3, {B + 1}, -1);
            INSERT INTO BankUsers VALUES (1, {A}, 900);
        """)
    return path


async def run(file, url, *options):
    return await command_line("import", file, "--guild", SERVER, *options, url=url)


async def bankrolls(url):
    async with Database(url) as database:
        parts = await database.read(lambda connection: list(imports.read_bankrolls(connection, SERVER)))
    return {user: chips for part in parts for user, _, chips in part}


async def test_nadekos_database_is_previewed_then_imported(nadeko, database_url):
    original = nadeko.read_bytes()
    report = json.loads((await run(nadeko, database_url, "--dry-run", "--json")).stdout)
    assert (report["applied"], report["members"], report["total"]) == (False, 2, "1057")
    assert report["largest"][0] == {"user": str(A), "chips": "1050"}
    assert [(row["user"], row["reason"]) for row in report["skipped"]] == [(str(B + 1), "negative")]
    unconfirmed = await run(nadeko, database_url)
    assert unconfirmed.exit_code == 1 and "Total: 1,057 chips" in unconfirmed.stdout
    assert await bankrolls(database_url) == {}

    for changed in (2, 0):
        report = json.loads((await run(nadeko, database_url, "--yes", "--json")).stdout)
        assert (report["applied"], report["changed"]) == (True, changed)
    assert await bankrolls(database_url) == {A: 105_000, B: 700}
    assert (await command_line("audit", url=database_url)).exit_code == 0
    assert nadeko.read_bytes() == original


async def test_what_cannot_be_done_is_said_in_one_line(nadeko, tmp_path):
    own = tmp_path / "own.db"
    url = await migrated(file_url(own))
    for file, message in ((tmp_path / "absent", "cannot read"), (own, "cannot be read as Nadeko's")):
        result = await run(file, url, "--yes")
        assert result.exit_code == 1 and message in result.stderr and result.stderr.count("\n") == 1
    with sqlite_file.sole_writer(own):
        assert (await run(nadeko, url, "--dry-run")).exit_code == 0
        assert (await run(nadeko, url, "--yes")).exit_code == 1
    assert await bankrolls(url) == {}


async def test_an_import_and_its_undo_work_before_the_first_start(nadeko, tmp_path):
    own = tmp_path / "own.db"
    url = file_url(own)

    async def undo(*options):
        return await command_line("import", "--undo", "--guild", SERVER, *options, url=url)

    previewed = (await run(nadeko, url, "--dry-run")).stdout
    assert "Columns: cash + bank" in previewed and "New accounts: 2" in previewed
    assert "no import to undo" in (await undo()).stderr and not own.exists()
    assert f"holecard import --undo --guild {SERVER}" in (await run(nadeko, url, "--yes")).stdout
    assert (await run(nadeko, url, "--undo", "--yes")).exit_code == 2

    assert "Unused new accounts removed: 2" in (await undo("--dry-run")).stdout
    assert (await undo()).exit_code == 1
    assert await bankrolls(url) == {A: 105_000, B: 700}
    report = json.loads((await undo("--yes", "--json")).stdout)
    assert report == {
        "applied": True,
        "removed": 2,
        "restored": 0,
        "played": 0,
        "short": "0",
        "rescaled": False,
    }
    assert await bankrolls(url) == {}
    assert (await command_line("audit", url=url)).exit_code == 0


async def test_a_dry_run_reads_an_earlier_releases_database_and_leaves_it(nadeko, tmp_path):
    url = released_database(tmp_path)
    original = (tmp_path / "released.db").read_bytes()
    assert "New accounts: 2" in (await run(nadeko, url, "--dry-run")).stdout
    assert (tmp_path / "released.db").read_bytes() == original
    assert (await run(nadeko, url, "--yes")).exit_code == 0
    assert await bankrolls(url) == {A: 105_000, B: 700}
