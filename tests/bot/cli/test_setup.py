import asyncio
import stat
from pathlib import Path

import pytest

from bot.cli import setup
from bot.settings import load_settings
from tests.loopback import TOKEN, until
from tests.loopback.world import BOT_ID

ENV = Path(".env")


def saved_token():
    assert stat.S_IMODE(ENV.stat().st_mode) == 0o600
    return load_settings().discord_token.get_secret_value()


async def test_it_saves_the_token_and_then_waits_for_the_invitation(discord, holecard, monkeypatch):
    monkeypatch.setattr(setup, "POLL_SECONDS", 0.01)
    discord.application = {"interactions_endpoint_url": "https://example.com", "bot_require_code_grant": True}
    running = asyncio.create_task(holecard("setup", typed=f"{TOKEN}\n"))
    try:
        await until(lambda: discord.calls["GET", "guilds", 200] > 2)
        assert not running.done() and saved_token() == TOKEN
    finally:
        discord.add_guild()
    result = await running

    assert result.exit_code == 0 and TOKEN not in result.output
    for said in (f"client_id={BOT_ID}", "Endpoint URL", "Code Grant", "server 'Loopback'", "holecard run"):
        assert said in result.output
    assert discord.gateway.logins == 0


@pytest.mark.parametrize("pasted", [' "{}" ', "Bot {}", "DISCORD_TOKEN={}"])
async def test_it_asks_again_until_the_token_works(discord, holecard, pasted):
    discord.add_guild()
    result = await holecard("setup", typed=f"client-secret\ntwo words\n{pasted.format(TOKEN)}\n")
    assert "Discord rejected" in result.output and "holds a space" in result.output
    assert result.exit_code == 0 and ENV.read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.parametrize(
    ("before", "answer"),
    [
        ("DISCORD_TOKEN=\n", ""),
        ("DISCORD_TOKEN=old\n", "y\n"),
        ("\ufeffdiscord_token='old'\r\n", "y\n"),
        ('DISCORD_TOKEN="old\n', "y\n"),
    ],
)
async def test_other_lines_are_kept(discord, holecard, before, answer):
    discord.add_guild()
    ENV.write_bytes(f'{before}# für mich\nRATE_LIMIT="7"'.encode())
    assert (await holecard("setup", typed=f"{answer}{TOKEN}\n")).exit_code == 0
    assert saved_token() == TOKEN and load_settings().rate_limit == 7
    assert "# für mich" in ENV.read_text("utf-8") and "old" not in ENV.read_text("utf-8")


@pytest.mark.parametrize(("token", "answer", "status"), [(TOKEN, "\n", 0), ("old", "n\n", 1), ("old", "", 1)])
async def test_a_token_is_not_replaced_without_a_yes(discord, holecard, token, answer, status):
    discord.add_guild()
    ENV.write_text(f"DISCORD_TOKEN={token}")
    result = await holecard("setup", typed=answer)
    assert result.exit_code == status and "Replace it?" in result.output
    assert ENV.read_text() == f"DISCORD_TOKEN={token}"


async def test_it_names_what_would_hide_the_new_token(discord, holecard, monkeypatch):
    discord.add_guild()
    monkeypatch.setenv("DISCORD_TOKEN", "another")
    Path(".env.txt").touch()
    result = await holecard("setup", typed=f"{TOKEN}\n")
    assert "wins over .env" in result.output and ".env.txt" in result.output


async def test_the_next_command_works_in_a_folder_with_a_space(discord, holecard, monkeypatch):
    discord.add_guild()
    Path("my bot").mkdir()
    monkeypatch.chdir("my bot")
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("sys.executable", str(Path(".venv/bin/python").absolute()))
    result = await holecard("setup", typed=f"{TOKEN}\n")
    assert "\n    .venv/bin/python -m holecard run\n" in result.output


async def test_an_outage_does_not_cost_the_token_that_was_pasted(discord, holecard):
    discord.add_guild()
    discord.inject(503, route="login")
    result = await holecard("setup", typed=f"{TOKEN}\ny\n")
    assert "cannot reach Discord" in result.output and "rejected" not in result.output
    assert result.exit_code == 0 and saved_token() == TOKEN


async def test_a_file_that_cannot_be_written_is_named_before_the_token_is_asked_for(holecard):
    ENV.symlink_to("no/such/folder")
    result = await holecard("setup")
    assert result.exit_code == 1 and "cannot write" in result.stderr and "Token" not in result.stdout


async def test_without_a_token_the_demo_mentions_setup(holecard, monkeypatch):
    demos = []
    monkeypatch.setattr("bot.cli.run.demo", lambda: demos.append(True))
    assert "holecard setup" in (await holecard("run", "--or-demo")).output and demos
