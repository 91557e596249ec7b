"""Real processes, from an empty folder to a played hand."""

import asyncio
import os
import pty
import socket
import sys
import termios
import tomllib
from pathlib import Path

import pytest

from db import sqlite_file
from tests.loopback import TOKEN, Player, until
from tests.loopback.redirect import LeftTheLoopback

pytestmark = pytest.mark.usefixtures("new_machine")

ROOT = Path(__file__).parents[2]


async def test_setup_doctor_and_run_lead_to_a_played_hand(discord, tmp_path):
    keyboard, terminal = pty.openpty()
    setup = await discord.spawn(tmp_path, "setup", stdin=terminal, DISCORD_TOKEN="")
    # The prompt comes first, and turning the echo off then discards whatever was typed.
    await until(lambda: "Token:" in setup.log and not termios.tcgetattr(terminal)[3] & termios.ECHO)
    os.write(keyboard, f"{TOKEN}\n".encode())
    await until(lambda: "Waiting for it to be added" in setup.log)
    guild = discord.add_guild()
    channel, alice = guild.add_channel(), guild.add_member("Alice")
    assert await setup.wait() == 0
    os.write(terminal, b"That is all.")
    assert os.read(keyboard, 1000) == b"That is all."
    os.close(keyboard)
    os.close(terminal)

    doctor = await discord.spawn(tmp_path, "doctor", "--channel", str(channel.id), DISCORD_TOKEN="")
    assert await doctor.wait() == 0, doctor.log
    assert "posted, edited and deleted" in doctor.log

    # As a hosting panel starts it.
    bot = await discord.launch(tmp_path, script=ROOT / "main.py", DISCORD_TOKEN="")
    playing = asyncio.create_task(Player(alice, channel, think=0.05).play())
    await until(lambda: rounds_settled(tmp_path / "holecard.db"))
    playing.cancel()
    assert await bot.stop() == 0
    assert TOKEN not in setup.log + doctor.log + bot.log


def rounds_settled(path):
    return sqlite_file.inspect(path, lambda db: db.exec_driver_sql("SELECT count(*) FROM rounds").scalar())


async def test_the_version(holecard):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (await holecard("--version")).output == f"holecard {project['version']}\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
async def test_no_other_host_can_be_reached(discord, tmp_path):
    with socket.create_server(("127.0.0.2", 0)) as other, socket.socket() as client:
        with pytest.raises(LeftTheLoopback):
            client.connect(other.getsockname())
        script = tmp_path / "stray.py"
        on_the_bots_loop = "import asyncio, bot.process; bot.process.new_event_loop().run_until_complete"
        for attempt in (
            f"import socket; socket.create_connection({other.getsockname()})",
            f"{on_the_bots_loop}(asyncio.open_connection{other.getsockname()})",
        ):
            script.write_text(attempt)
            stray = await discord.spawn(tmp_path, script=script)
            assert await stray.wait() == 1 and "LeftTheLoopback: 127.0.0.2" in stray.log
