"""Write the pins in 0.1.0/ by running that release, commit d015445:

    git worktree add ../release d015445
    python tests/release/record.py ../release

The pins stand for what operators and their programs hold, so never record them from later code.
"""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

RELEASE = "d015445"
SEED = 2026
# A value for each of the operator's settings, none of them its default.
ENVIRONMENT = {
    "DISCORD_TOKEN": "Bot not-a-token",
    "DATABASE_URL": "sqlite:///elsewhere.db",
    "DISCORD_GUILD_ID": "123456789012345678",
    "LOG_LEVEL": "warning",
    "RATE_LIMIT": "7",
    "SHARD_COUNT": "4",
    "SHARD_IDS": "3, 1",
    "METRICS_PORT": "9100",
    "METRICS_HOST": "localhost",
}
# Each command that answers in JSON.
COMMANDS = [
    "audit --json",
    "replay records.jsonl --json",
    "advise --hand 8,8 --up 10 --hands 1 --preset vegas --rule decks=1 --json",
    "edge --preset single-deck --rule side_bet=yes --json",
    "simulate --rounds 50 --seed 1 --preset single-deck --json",
]


def write(name, data):
    """One line for each entry, or for each item of a list that is one."""

    def compact(value):
        return json.dumps(value, ensure_ascii=False)

    def entry(value):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(compact, value)) + "\n ]"
        return compact(value)

    lines = ",\n".join(f" {compact(key)}: {entry(value)}" for key, value in data.items())
    (server.PINS / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")


async def play(folder):
    url, clock, chance = (
        await migrated(f"sqlite:///{folder / 'played.db'}"),
        SimulatedClock(),
        Chance(Dice(SEED)),
    )
    env = clock.env = PatientEnv(new_bot(url, chance, clock))
    await env.start()
    # Later than the ids that a new simulated Discord gives out as it starts.
    env.backend.advance_clock(3600)
    scenes = Scenes(Club(env, url, {}))
    await env.settle()
    await scenes.all()
    await scenes.club.wait(10)
    settings = await scenes.office.settings()
    assert all(getattr(settings, f.name) != getattr(type(settings)(), f.name) for f in fields(settings))
    write("discord", scenes.left_in_discord())
    write("routes", scenes.route_ids())
    write("forms", scenes.forms_sent())
    write("slash_commands", surface.describe_slash_commands(env))
    files = (
        scenes.club.files(m) for m in scenes.club.messages(scenes.members["Wes"], scenes.channels["past"])
    )
    proof = [content for each in files for name, content in each.items() if name.endswith(".json")][-1]
    write("proof", json.loads(proof))
    await env.shutdown()
    await env.bot.casino.database.close()
    env.raise_errors()
    with closing(sqlite3.connect(folder / "played.db")) as connection:
        (server.PINS / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")


async def play_on(folder):
    """What the release itself makes of its database, and of an empty one."""
    async with server.upgraded(server.released_database(folder)) as club:
        outcomes = {"before": await club.balances(), "export": await club.export("Wes")}
        await server.play_on(club)
        outcomes |= {"after": await club.balances(), "changed": await server.new_table(club, "New", "new")}
    async with server.upgraded(f"sqlite:///{folder / 'empty.db'}") as club:
        outcomes["defaults"] = await server.new_table(club, "New", "new")
    write("outcomes", outcomes)


def record_surface(folder):
    write("python", surface.describe_python(surface.public_names()))
    write("cli", surface.describe_cli())
    write("cli_output", {command: operator_side.run_json(command, folder) for command in COMMANDS})
    assert set(ENVIRONMENT) == {name.upper() for name in Settings.model_fields}
    read = operator_side.read_settings
    write("settings", {"environment": ENVIRONMENT, "read": read(ENVIRONMENT), "defaults": read({})})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    checkout = Path(sys.argv[1]).resolve()
    if not subprocess.check_output(["git", "-C", checkout, "rev-parse", "HEAD"], text=True).startswith(
        RELEASE
    ):
        sys.exit(f"{checkout} is not at {RELEASE}")
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(checkout))

    import operator_side
    import server
    import surface
    from scenes import Scenes

    from blackjack.shoe import Chance
    from bot.settings import Settings
    from tests.support.club import Club, PatientEnv, SimulatedClock, new_bot
    from tests.support.postgres import migrated
    from tests.support.stacking import Dice

    assert Path(surface.blackjack.__file__).is_relative_to(checkout)
    server.PINS.mkdir(exist_ok=True)
    with patch("db.tombstones.secrets.token_hex", lambda: Random(SEED).randbytes(32).hex()):
        for step in (play, play_on):
            with TemporaryDirectory() as folder:
                asyncio.run(step(Path(folder)))
    with TemporaryDirectory() as folder:
        operator_side.prepare(server.released_database(Path(folder)), Path(folder))
        record_surface(Path(folder))
