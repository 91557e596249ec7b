"""What `holecard import` does and prints."""

import asyncio
import json
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import typer

from blackjack.chips import format_chips
from bot.service.errors import Rejected
from bot.terminal import fail
from cogs.imports import service
from cogs.imports.fit import Misfit
from cogs.imports.plan import Conversion, Plan
from cogs.imports.store import Imported, PastImport, Undone
from cogs.imports.words import amounts, misfit_sentence, skipped_report
from db import migrate, sqlite_file
from db.database import Database
from db.guilds import HouseSettings

T = TypeVar("T")


def apply(
    url: str,
    guild_id: int,
    plan: Plan,
    conversion: Conversion,
    *,
    rescale: bool,
    dry_run: bool,
    yes: bool,
    as_json: bool,
) -> None:
    if not asyncio.run(_compare(url, guild_id, plan)):
        plan.notes.append("Nobody has used Holecard in that server yet. Check its id.")
    # Kept, since applying the plan compares it again.
    misfit, scale = plan.misfit, None
    if misfit and rescale:
        scale = (
            misfit.settings
            or fail(f"no daily suits these balances: give --scale {conversion.scale / misfit.factor}")
        ).scale
    applies, done = bool(plan.bankrolls) and not dry_run, None
    _show(
        [*_preview(plan), *(_advice(misfit, conversion, rescale) if misfit else ())],
        "Replace these members' bankrolls?" if applies and not yes else None,
        as_json,
    )
    if applies:
        key = secrets.randbits(62)
        done = asyncio.run(
            _write(url, lambda db: service.import_as_operator(db, guild_id, key, plan, time.time(), scale))
        )
    if as_json:
        typer.echo(
            json.dumps({**_report(plan, done), "suggested": misfit and _suggested(misfit, conversion)})
        )
    elif done:
        total = format_chips(done.total, grouped=True)
        typer.echo(
            f"Imported {total} chips. Bankrolls changed: {done.changed:,}. New accounts: {done.new:,}."
        )
        if done.can_be_undone:
            typer.echo(f"To undo it: holecard import --undo --guild {guild_id}")
    else:
        typer.echo("Nothing was changed.")
    raise typer.Exit(int(not plan.bankrolls))


def undo(url: str, guild_id: int, *, dry_run: bool, yes: bool, as_json: bool) -> None:
    past, foreseen = asyncio.run(_foresee_undo(url, guild_id)) or fail("that server has no import to undo")
    made = time.strftime("The last import was made on %Y-%m-%d at %H:%M UTC.", time.gmtime(past.made_at))
    _show([made, *_undo_figures(foreseen)], None if dry_run or yes else "Undo it?", as_json)
    undone = foreseen
    if not dry_run:
        try:
            undone = asyncio.run(
                _write(url, lambda db: service.undo_as_operator(db, guild_id, past.id, time.time()))
            )
        except Rejected:
            fail("an admin made or undid an import meanwhile, so this changed nothing")
    if as_json:
        figures = undone._asdict() | {"short": format_chips(undone.short), "rescaled": bool(undone.rescaled)}
        typer.echo(json.dumps({"applied": not dry_run, **figures}))
    elif dry_run:
        typer.echo("Nothing was changed.")
    else:
        typer.echo("\n".join(["Undone.", *(_undo_figures(undone) if undone != foreseen else ())]))


def _show(lines: Iterable[str], question: str | None, as_json: bool) -> None:
    if question or not as_json:
        typer.echo("\n".join(lines), err=as_json)
    if question:
        typer.confirm(f"{question} (--yes skips this)", abort=True, err=True)


def _undo_figures(undone: Undone) -> Iterator[str]:
    yield f"Bankrolls back as they were: {undone.restored:,}."
    yield f"Unused new accounts removed: {undone.removed:,}."
    if undone.rescaled:
        yield f"The server's scale back as it was: {amounts(undone.rescaled)}."
        yield "Starting chips, dailies and rewards that were paid since then stay."
    if undone.played:
        yield f"Members active since the import, whose wins and losses stand: {undone.played:,}."
    if undone.short:
        yield f"Lost, spent or in play, so not taken back: {format_chips(undone.short, grouped=True)} chips."


def _preview(plan: Plan) -> Iterator[str]:
    if plan.skipped:
        yield skipped_report(plan) + "\n"
    yield f"Source: {plan.source}"
    yield f"Columns: {' + '.join(plan.columns)}"
    yield f"Members: {len(plan.bankrolls):,}. Capped: {len(plan.capped):,}. Skipped: {len(plan.skipped):,}."
    yield f"New accounts: {plan.new:,}"
    if plan.staked:
        yield f"Members who have more in play than the file gives, and keep it: {len(plan.staked):,}"
    yield f"Total: {format_chips(plan.total, grouped=True)} chips"
    yield from (f"  {user}  {format_chips(chips, grouped=True)}" for user, chips in plan.largest)
    yield from plan.notes


def _advice(misfit: Misfit, conversion: Conversion, rescale: bool) -> Iterator[str]:
    yield misfit_sentence(misfit)
    if misfit.settings:
        option = "This rescales" if rescale else "--rescale suits"
        yield f"{option} the server to them: {amounts(misfit.settings)}. Prices and limits follow."
    if not rescale:
        yield f"--scale {conversion.scale / misfit.factor} suits them to the server."


def _suggested(misfit: Misfit, conversion: Conversion) -> dict[str, str | None]:
    daily = format_chips(misfit.settings.daily_chips) if misfit.settings else None
    return {"scale": str(conversion.scale / misfit.factor), "daily": daily}


def _report(plan: Plan, done: Imported | None) -> dict[str, Any]:
    return {
        "applied": done is not None,
        "changed": done.changed if done else 0,
        "source": plan.source,
        "columns": plan.columns,
        "new": done.new if done else plan.new,
        "staked": done.staked if done else len(plan.staked),
        "members": done.members if done else len(plan.bankrolls),
        "total": format_chips(done.total if done else plan.total),
        "capped": len(plan.capped),
        "largest": [{"user": str(user), "chips": format_chips(chips)} for user, chips in plan.largest],
        "skipped": [
            {"row": row, "user": user, "reason": why.name.lower(), "message": why.sentence}
            for row, user, why in sorted(plan.skipped)
        ],
        "notes": plan.notes,
        "rescaled": bool(done and done.rescaled),
    }


async def _compare(url: str, guild_id: int, plan: Plan) -> bool:
    """It reads only what every release has stored, and makes no database."""
    async with Database(url) as database:
        if (await migrate.describe(database)).revision:
            return await database.read(lambda link: service.compare_with_accounts(link, guild_id, plan))
    plan.compare({}, HouseSettings())
    return False


async def _foresee_undo(url: str, guild_id: int) -> tuple[PastImport, Undone] | None:
    async with Database(url) as database:
        if (await migrate.describe(database)).revision:
            await migrate.require_current(database)
            with suppress(Rejected):
                return await database.read(lambda link: service.foresee_undo(link, guild_id, None))
    return None


async def _write(url: str, job: Callable[[Database], Awaitable[T]]) -> T:
    with ExitStack() as stack:
        async with Database(url) as database:
            if database.path:
                stack.enter_context(sqlite_file.sole_writer(database.path))
            await migrate.prepare(database)
            return await job(database)
