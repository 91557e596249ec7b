import sqlite3

import pytest

from db.database import Database
from tests.db.books import command_line


def pretend(monkeypatch, *version):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    monkeypatch.setattr(sqlite3, "sqlite_version", ".".join(map(str, version)))


@pytest.mark.parametrize("command", ["run", "audit", "demo --no-browser"])
async def test_an_old_sqlite_is_refused_in_one_line_and_nothing_is_written(command, tmp_path, monkeypatch):
    pretend(monkeypatch, 3, 34, 1)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "never-sent")
    monkeypatch.setattr("discord.Client.login", lambda *_: pytest.fail("it started"))
    # Signal handlers and logging are the test process's own.
    monkeypatch.setattr("bot.process.stop_signal", lambda: None)
    monkeypatch.setattr("bot.process.start_logging", lambda *_: None)
    result = await command_line(*command.split(), url="sqlite:///holecard.db")
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1 and "needs SQLite 3.35 or newer, and this Python has 3.34.1" in line
    assert list(tmp_path.iterdir()) == []


def test_3_35_is_enough_and_postgresql_needs_none(monkeypatch, tmp_path):
    pretend(monkeypatch, 3, 35, 0)
    assert Database(f"sqlite:///{tmp_path}/holecard.db").path
    pretend(monkeypatch, 3, 34, 1)
    assert Database("postgresql://holecard@127.0.0.1/holecard").path is None
