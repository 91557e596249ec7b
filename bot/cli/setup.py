"""`holecard setup`."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

import typer

from bot.terminal import fail, failing_on

POLL_SECONDS = 2

_WHERE_THE_TOKEN_IS = """\
1. Open https://discord.com/developers/applications and choose New Application.
2. On its Bot page, choose Reset Token, and copy the token. Leave the privileged intents off.
3. Paste it here and press Enter. Nothing shows as you paste."""


def setup() -> None:
    """Put the bot in your server: save its token in .env, and invite it."""
    from bot import env_file
    from bot.reach import Unreachable
    from bot.settings import BadSetting, reading_env_file

    with failing_on(BadSetting, Unreachable):
        with reading_env_file():
            saved = env_file.values().get("DISCORD_TOKEN", "")
        token = None if saved == "" else _token_to_keep(saved)
        try:
            # Before the question, because Discord shows a token only once.
            env_file.make_private()
            if token is None:
                token = _ask_for_token()
                env_file.write("DISCORD_TOKEN", token)
                typer.echo(f"Saved the token in {env_file.ENV_FILE.absolute()}. Share that file with nobody.")
        except OSError as error:
            fail(f"cannot write {env_file.ENV_FILE.absolute()}: {error.strerror}")
        if os.environ.get("DISCORD_TOKEN", "").strip("\"'") not in ("", token):
            typer.echo("The environment has another DISCORD_TOKEN, which wins over .env. Remove it there.")
        asyncio.run(_invite(token))
    command = _command()
    typer.echo(f"\nNext, start the bot from this folder, and leave it running:\n    {command} run")
    typer.echo("Then type /blackjack start in a channel.")
    typer.echo(f"If anything is wrong, this says how to mend it:\n    {command} doctor")


def _command() -> str:
    """What to type in this folder. Its whole path may hold a space, which each shell quotes its own way."""
    if shutil.which("holecard"):
        return "holecard"
    python = sys.executable.removeprefix(f"{Path.cwd()}{os.sep}")
    return f"{python} -m holecard"


def _token_to_keep(saved: str | None) -> str | None:
    """The token that is already saved, unless it is to be replaced. `saved` is None if it is unreadable."""
    token = _checked(saved) if saved else None
    if typer.confirm(".env already has a token. Replace it?", default=token is None):
        return None
    return token or fail("the token in .env does not work, and was left as it is")


def _ask_for_token() -> str:
    from bot import env_file

    if other := env_file.misnamed():
        typer.echo(f"Holecard reads .env, and not the {other} in this folder.")
    typer.echo(_WHERE_THE_TOKEN_IS)
    while True:
        if token := _checked(typer.prompt("Token", hide_input=True)):
            return token


def _checked(typed: str) -> str | None:
    """The token, tidied, if Discord takes it. Otherwise this says why not."""
    from bot import reach
    from bot.settings import tidy_token, unquoted

    async def bots_name(token: str) -> str:
        async with reach.signed_in(token) as client:
            return str(client.user)

    try:
        token = tidy_token(unquoted(typed).removeprefix("DISCORD_TOKEN="))
    except ValueError as error:
        typer.echo(f"The token {error}.")
        return None
    while token:
        try:
            typer.echo(f"Discord knows the token as {asyncio.run(bots_name(token))}.")
            return token
        except reach.TokenRejected:
            typer.echo(
                "Discord rejected the token. Copy it from the Bot page: the application's id, public key "
                "and client secret are not it."
            )
            break
        except reach.Unreachable as error:
            typer.confirm(f"Holecard {error}. Try again?", default=True, abort=True)
    return None


async def _invite(token: str) -> None:
    from bot import reach
    from bot.client import invite_link
    from bot.doctor import application, servers
    from bot.doctor.exam import Check, Exam, check_discord

    async with reach.signed_in(token) as client:

        async def warn(check: Check) -> None:
            finding = await check_discord(check, Exam(client=client))
            if finding.cure:
                typer.secho(f"{finding.detail} {finding.cure}", fg="yellow")

        async def server() -> str | None:
            with reach.reaching():
                names = [guild.name async for guild in client.fetch_guilds(limit=1, with_counts=False)]
            return next(iter(names), None)

        await warn(application.endpoint)
        typer.echo(f"\nTo add the bot to a server, open this link:\n{invite_link(client)}")
        if (name := await server()) is None:
            await warn(servers.invitation)
            typer.echo("Waiting for it to be added. Ctrl-C stops waiting, and keeps the token.")
        while name is None:
            await asyncio.sleep(POLL_SECONDS)
            name = await server()
        typer.echo(f"The bot is in the server {name!r}.")
