"""`holecard import`."""

import asyncio
import json
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from blackjack.chips import format_chips
from bot.cli.common import Json, fail, failing_on

if TYPE_CHECKING:
    from bot.service.balances.plan import Plan
    from db.imports import Imported


def import_balances(
    file: Annotated[
        Path, typer.Argument(help="UnbelievaBoat's JSON, Red's bank, Nadeko's database, or a CSV.")
    ],
    guild: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The server's id.")],
    scale: Annotated[str | None, typer.Option(help="Multiply each balance: 10, 0.5, 1/1000.")] = None,
    cap: Annotated[str | None, typer.Option(help="The most chips that anyone gets: 5000, 1m.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the preview, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before importing.")] = False,
    as_json: Json = False,
) -> None:
    """Set a server's bankrolls from another bot's balances. On SQLite, stop the bot first."""
    from bot.service.balances import PreviewGone
    from bot.service.balances.files import Unreadable, read_path
    from bot.service.balances.plan import Conversion, make_plan
    from bot.settings import BadSetting, load_settings
    from db.database import StorageError

    with failing_on(BadSetting, StorageError, Unreadable):
        conversion, url = Conversion.parse(scale, cap), load_settings().database_url
        try:
            plan = make_plan(read_path(file, guild), conversion)
        except OSError as error:
            fail(f"cannot read {file}: {error.strerror}")
        asyncio.run(_check(url, guild, plan))
        asks = bool(plan.bankrolls) and not (dry_run or yes)
        if asks or not as_json:
            typer.echo("\n".join(_preview(plan)), err=as_json)
        if asks:
            typer.confirm("Replace these members' bankrolls? (--yes skips this)", abort=True, err=True)
        try:
            done = asyncio.run(_apply(url, guild, plan)) if plan.bankrolls and not dry_run else None
        except PreviewGone:
            fail("an admin began another import meanwhile, so this one changed nothing")
    if as_json:
        typer.echo(json.dumps(_report(plan, done)))
    else:
        typer.echo(f"Imported. Bankrolls changed: {done.changed:,}." if done else "Nothing was changed.")
    raise typer.Exit(int(not plan.bankrolls))


def _preview(plan: "Plan") -> Iterator[str]:
    if plan.skipped:
        yield plan.skipped_report() + "\n"
    yield f"Source: {plan.source}"
    yield f"Members: {len(plan.bankrolls):,}. Capped: {len(plan.capped):,}. Skipped: {len(plan.skipped):,}."
    yield f"Total: {format_chips(plan.total, grouped=True)} chips"
    yield from (f"  {user}  {format_chips(chips, grouped=True)}" for user, chips in plan.largest)
    yield from plan.notes


def _report(plan: "Plan", done: "Imported | None") -> dict[str, Any]:
    return {
        "applied": done is not None,
        "changed": done.changed if done else 0,
        "source": plan.source,
        "members": done.members if done else len(plan.bankrolls),
        "total": format_chips(done.total if done else plan.total),
        "capped": len(plan.capped),
        "largest": [{"user": str(user), "chips": format_chips(chips)} for user, chips in plan.largest],
        "skipped": [
            {"row": row, "user": user, "reason": why.name.lower(), "message": why.sentence}
            for row, user, why in sorted(plan.skipped, key=lambda skipped: skipped.row)
        ],
        "notes": plan.notes,
    }


async def _check(url: str, guild_id: int, plan: "Plan") -> None:
    from bot.service.balances import skip_deleted
    from db import guilds, migrate
    from db.database import Database

    async with Database(url) as database:
        await migrate.require_current(database)
        await skip_deleted(database, guild_id, plan)
        if not await database.read(lambda connection: guilds.find_guild(connection, guild_id)):
            plan.notes.append("Nobody has used Holecard in that server yet. Check its id.")


async def _apply(url: str, guild_id: int, plan: "Plan") -> "Imported":
    from bot.service.balances import import_as_operator
    from db import sqlite_file
    from db.database import Database

    with ExitStack() as stack:
        async with Database(url) as database:
            if database.path:
                stack.enter_context(sqlite_file.sole_writer(database.path))
            return await import_as_operator(database, guild_id, secrets.randbits(62), plan, time.time())
