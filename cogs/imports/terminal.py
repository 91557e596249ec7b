"""What `holecard import` does and prints."""

import asyncio
import json
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import typer

from blackjack.chips import format_chips
from bot.service.errors import Rejected
from bot.terminal import fail
from bot.text import chips, number
from cogs.imports import service, words
from cogs.imports.fit import Misfit
from cogs.imports.plan import Plan
from cogs.imports.store import Imported, PastImport, Undone
from db import migrate, sqlite_file
from db.database import Database
from db.guilds import HouseSettings

T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    url: str
    guild_id: int
    dry_run: bool
    yes: bool
    as_json: bool

    def apply(self, plan: Plan, *, rescale: bool) -> None:
        if not asyncio.run(self._compare(plan)):
            plan.notes.append("Nobody has used Holecard in that server yet. Check its id.")
        # Kept, since applying the plan compares it again.
        misfit, scale, done = plan.misfit, None, None
        if misfit and rescale:
            if misfit.settings is None:
                fail(f"no daily suits these balances: give --scale {misfit.file_scale}")
            scale = misfit.settings.scale
        question = "Replace these members' bankrolls?" if plan.bankrolls else None
        if self._agrees([*_preview(plan), *(_advice(misfit, rescale) if misfit else ())], question):
            key = secrets.randbits(62)
            done = self._write(
                lambda db: service.import_as_operator(db, self.guild_id, key, plan, time.time(), scale)
            )
        receipt = done and f"Imported {words.import_figures(done)}"
        if done and done.can_be_undone:
            receipt = f"{receipt}\nTo undo it: holecard import --undo --guild {self.guild_id}"
        self._report(receipt, _figures(plan, misfit, done))
        raise typer.Exit(int(not plan.bankrolls))

    def undo(self) -> None:
        past, undone = asyncio.run(self._foresee_undo()) or fail("that server has no import to undo")
        made = time.strftime("The last import was made on %Y-%m-%d at %H:%M UTC.", time.gmtime(past.made_at))
        foreseen, receipt = words.undo_figures(undone), None
        if self._agrees([made, _unformatted(foreseen)], "Undo it?"):
            try:
                undone = self._write(
                    lambda db: service.undo_as_operator(db, self.guild_id, past.id, time.time())
                )
            except Rejected:
                fail("an admin made or undid an import meanwhile, so this changed nothing")
            outcome = words.undo_figures(undone)
            receipt = "Undone." if outcome == foreseen else f"Undone.\n{outcome}"
        as_text = {"short": format_chips(undone.short), "rescaled": bool(undone.rescaled)}
        self._report(receipt, undone._asdict() | as_text)

    def _agrees(self, preview: Iterable[str], question: str | None) -> bool:
        """Show the preview, and tell whether to go on. With no question, there is nothing to do."""
        goes_on = question is not None and not self.dry_run
        asks = goes_on and not self.yes
        if asks or not self.as_json:
            typer.echo("\n".join(preview), err=self.as_json)
        if asks:
            typer.confirm(f"{question} (--yes skips this)", abort=True, err=True)
        return goes_on

    def _report(self, receipt: str | None, figures: dict[str, Any]) -> None:
        if self.as_json:
            typer.echo(json.dumps({"applied": receipt is not None, **figures}))
        else:
            typer.echo(_unformatted(receipt or "Nothing was changed."))

    async def _compare(self, plan: Plan) -> bool:
        """It reads only what every release has stored, and makes no database."""
        async with Database(self.url) as database:
            if (await migrate.describe(database)).revision:
                return await database.read(lambda db: service.compare_with_accounts(db, self.guild_id, plan))
        plan.compare({}, HouseSettings())
        return False

    async def _foresee_undo(self) -> tuple[PastImport, Undone] | None:
        async with Database(self.url) as database:
            if (await migrate.describe(database)).revision:
                await migrate.require_current(database)
                with suppress(Rejected):
                    return await database.read(lambda db: service.foresee_undo(db, self.guild_id, None))
        return None

    def _write(self, job: Callable[[Database], Awaitable[T]]) -> T:
        async def write() -> T:
            with ExitStack() as stack:
                async with Database(self.url) as database:
                    if database.path:
                        stack.enter_context(sqlite_file.sole_writer(database.path))
                    await migrate.prepare(database)
                    return await job(database)

        return asyncio.run(write())


def _unformatted(figures: str) -> str:
    return re.sub("(?m)^(-#|⚠️) ", "", figures)


def _preview(plan: Plan) -> Iterator[str]:
    if plan.skipped:
        yield words.skipped_report(plan) + "\n"
    yield f"Source: {plan.source}"
    yield f"Columns: {' + '.join(plan.columns)}"
    yield f"Members: {len(plan.bankrolls):,}. Capped: {len(plan.capped):,}. Skipped: {len(plan.skipped):,}."
    yield f"Total: {chips(plan.total)}"
    yield from (f"  {user}  {number(amount)}" for user, amount in plan.largest)
    yield words.details(plan.new, len(plan.staked))
    yield from plan.notes


def _advice(misfit: Misfit, rescale: bool) -> Iterator[str]:
    yield words.misfit_sentence(misfit)
    if misfit.settings:
        option = "This rescales" if rescale else "--rescale suits"
        yield f"{option} the server to them: {words.amounts(misfit.settings)}. Prices and limits follow."
    if not rescale:
        yield f"--scale {misfit.file_scale} suits them to the server."


def _figures(plan: Plan, misfit: Misfit | None, done: Imported | None) -> dict[str, Any]:
    daily = format_chips(misfit.settings.daily_chips) if misfit and misfit.settings else None
    return {
        "changed": done.changed if done else 0,
        "source": plan.source,
        "columns": plan.columns,
        "new": done.new if done else plan.new,
        "staked": done.staked if done else len(plan.staked),
        "members": done.members if done else len(plan.bankrolls),
        "total": format_chips(done.total if done else plan.total),
        "capped": len(plan.capped),
        "largest": [{"user": str(user), "chips": format_chips(amount)} for user, amount in plan.largest],
        "skipped": [
            {"row": row, "user": user, "reason": why.name.lower(), "message": why.sentence}
            for row, user, why in sorted(plan.skipped)
        ],
        "notes": plan.notes,
        "rescaled": bool(done and done.rescaled),
        "suggested": misfit and {"scale": str(misfit.file_scale), "daily": daily},
    }
