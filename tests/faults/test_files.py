"""The database file at start-up: refusals, migrations and backups."""

import re
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from sqlalchemy import create_engine

from db import migrate, schema, sqlite_file
from db.database import Database
from db.errors import StorageError

NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", {head!r}
def upgrade():
    op.add_column("meta", sa.Column("extra", sa.Text))
    {then}
"""


@pytest.fixture
def path(database_url):
    path = Database(database_url).path
    sql(path, "INSERT INTO meta VALUES ('kept', 'yes')")
    return path


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


async def prepare(path, migrations=migrate.MIGRATIONS):
    async with Database(f"sqlite:///{path}") as database:
        with patch.object(migrate, "MIGRATIONS", migrations):
            await migrate.prepare(database)


def replace_with(path, *statements):
    path.unlink()
    sql(path, *statements)


def overwrite_a_page(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'meta'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def newer_and_killed(path):
    """The newer revision is still in the WAL, as a killed process leaves it."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        left = {file: file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal"))}
    for file, content in left.items():
        file.write_bytes(content)


def other_alembic(path, *revisions):
    rows = (f"INSERT INTO alembic_version VALUES ('{revision}')" for revision in revisions)
    replace_with(path, "CREATE TABLE alembic_version (version_num)", "CREATE TABLE notes (text)", *rows)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("DISCORD_TOKEN=\n" * 100), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (overwrite_a_page, "damaged"),
        (lambda path: replace_with(path, "CREATE TABLE notes (text)"), "another program"),
        (lambda path: other_alembic(path, "0001"), "another program"),
        (lambda path: other_alembic(path, "a1", "b2"), "another program"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
        (newer_and_killed, "newer release"),
    ],
)
async def test_an_unfit_file_is_refused_and_left_byte_for_byte(path, spoil, cause):
    spoil(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(StorageError, match=cause):
        await prepare(path)
    assert {file: file.read_bytes() for file in before} == before


@pytest.fixture
def next_release(path, tmp_path):
    def migrations(then="pass"):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        ((head,),) = sql(path, "SELECT version_num FROM alembic_version")
        (folder / "versions" / "next.py").write_text(NEXT_REVISION.format(head=head, then=then))
        return folder

    return migrations


async def test_a_migration_takes_a_backup_that_the_older_release_can_use(path, next_release):
    migrations = next_release()
    await prepare(path, migrations)
    await prepare(path, migrations)
    assert sql(path, "SELECT * FROM meta") == [("kept", "yes", None)]

    (backup,) = path.parent.glob("*.backup")
    await prepare(backup)
    assert sql(backup, "SELECT * FROM meta") == [("kept", "yes")]


async def test_a_migration_that_fails_halfway_changes_nothing(path, next_release):
    with pytest.raises(StorageError, match="no such table"):
        await prepare(path, next_release(then="op.execute('DELETE FROM missing')"))
    await prepare(path)
    assert sql(path, "SELECT * FROM meta") == [("kept", "yes")]


def test_the_migrations_make_exactly_the_schema(path, tmp_path):
    def definitions(file):
        # By line, because constraints come in no fixed order. Alembic's own comparison skips CHECKs.
        rows = sql(
            file, "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND tbl_name <> 'alembic_version'"
        )
        # SQLite writes an added column on the line before.
        return {
            name: sorted(map(str.strip, re.split(r",? *\n|, (?=\w+ [A-Z]{3})", text))) for name, text in rows
        }

    engine = create_engine(f"sqlite:///{tmp_path / 'declared.db'}")
    schema.metadata.create_all(engine)
    engine.dispose()
    assert definitions(path) == definitions(tmp_path / "declared.db")


def test_a_backup_is_private_and_clears_what_a_killed_one_left(path, tmp_path):
    (tmp_path / "copy.db.partial").write_text("half of a backup" * 100)
    sqlite_file.backup(path, tmp_path / "copy.db")
    assert [(file.name, file.stat().st_mode & 0o777) for file in tmp_path.glob("copy*")] == [
        ("copy.db", 0o600)
    ]
    assert sql(tmp_path / "copy.db", "SELECT * FROM meta") == [("kept", "yes")]


@pytest.mark.parametrize(
    ("target", "cause"), [("holecard.db", "already exists"), ("no/copy.db", "cannot write")]
)
def test_a_backup_names_a_bad_target(path, tmp_path, target, cause):
    with pytest.raises(StorageError, match=cause):
        sqlite_file.backup(path, tmp_path / target)


def test_damage_is_not_passed_off_as_a_backup(path, tmp_path):
    overwrite_a_page(path)
    with pytest.raises(StorageError, match="damaged"):
        sqlite_file.backup(path, tmp_path / "copy.db")
    assert list(tmp_path.glob("copy*")) == []


def test_a_look_at_the_file_sees_one_instant(path):
    def look(connection):
        kept = "SELECT value FROM meta WHERE key = 'kept'"
        before = connection.exec_driver_sql(kept).scalar_one()
        sql(path, "UPDATE meta SET value = 'no' WHERE key = 'kept'")
        return before, connection.exec_driver_sql(kept).scalar_one()

    assert sqlite_file.inspect(path, look) == ("yes", "yes")
