"""Bringing balances in from a file, and out to one.

A preview stores the bankrolls that it shows. The confirmation names the preview, and applies only those.
"""

import csv
import io
import re
from collections.abc import Iterable
from functools import partial
from typing import Self

from sqlalchemy import Connection

from blackjack.chips import Chips, format_chips
from bot.runtime.events import in_transaction
from bot.runtime.jobs import Job
from bot.runtime.language import LazyText, lazy, say
from bot.runtime.worker import Worker
from bot.service.alerts import Alert
from bot.service.casino import Casino, reads, writes
from bot.service.errors import Rejected
from bot.service.events import BankrollsChanged, LogLine, SeasonEnded
from bot.service.house.settings import put_in_force
from bot.service.work import Caller, Work
from cogs.imports import store as imports
from cogs.imports import words
from cogs.imports.files import read_content
from cogs.imports.plan import Conversion, Plan, Skip, make_plan
from cogs.imports.store import Imported, PastImport, Undone
from db import alerts, boards, guilds
from db.database import Database

PREVIEW_SECONDS = 3600
_READER = Worker("importer")
_FORMULA = re.compile(r"(^|[,;|])(?=[\s\"]*[-=+@＝＋－＠])")

OPERATOR_IMPORT = Alert("operator_import", lazy("The bot's operator imported balances."))
OPERATOR_UNDO = Alert("operator_undo", lazy("The bot's operator undid an import."))
_PREVIEW_GONE = lazy(
    "That preview has been applied, has been replaced or is over an hour old, so this did nothing. "
    "Run `/house import` for a new one."
)
_NOT_THE_LATEST = lazy(
    "That is no longer the latest import, so this did nothing. "
    "Undo the latest with `/house import` and no file."
)


async def preview(casino: Casino, caller: Caller, content: bytes, conversion: Conversion) -> Plan:
    """The preview takes the id of its interaction."""
    guild_id, expires_at = caller.guild_id, casino.clock.now() + PREVIEW_SECONDS
    plan = await _READER.run(lambda: make_plan(read_content(content, guild_id), guild_id, conversion))

    def store(work: Work) -> None:
        compare_with_accounts(work.connection, guild_id, plan)
        if plan.bankrolls:
            casino.jobs.at(expires_at, DropPreview(guild_id))
            imports.add(work.connection, guild_id, caller.cause, expires_at, plan.bankrolls)

    await casino.transact(guild_id, store)
    return plan


def compare_with_accounts(connection: Connection, guild_id: int, plan: Plan) -> bool:
    """False if the server has no members yet."""
    for user_id in imports.deleted(connection, guild_id, plan.bankrolls):
        plan.drop(user_id, Skip.DELETED)
    plan.compare(stakes := imports.stakes(connection, guild_id), imports.read_settings(connection, guild_id))
    return bool(stakes)


async def confirm(casino: Casino, caller: Caller, preview_id: int, scale: Chips | None = None) -> Imported:
    """With a `scale`, the server's amounts are brought to it."""

    def job(work: Work) -> Imported:
        if not imports.is_waiting(work.connection, work.guild_id, preview_id, work.now):
            raise Rejected(_PREVIEW_GONE())
        actor = partial(work.act_as_admin, caller.player)
        imported = imports.apply(work.connection, work.guild, preview_id, work.now, actor, scale)
        if imported.rescaled:
            put_in_force(casino, work, imported.rescaled, caller.player.id)
        _announce(work, imports.IMPORT, partial(words.imported_by, caller.player.id, imported))
        return imported

    return await casino.transact(caller.guild_id, job)


def _announce(work: Work, reason: str, log_line: LazyText) -> None:
    work.show_bankrolls()
    work.publish(BankrollsChanged(work.guild_id, reason))
    work.publish(LogLine(work.guild_id, log_line))


async def import_as_operator(
    database: Database, guild_id: int, preview_id: int, plan: Plan, now: float, scale: Chips | None = None
) -> Imported:
    """From outside the bot's process. An open table shows a new bankroll at its next move."""

    def job(connection: Connection) -> Imported:
        # Someone may have been deleted since the preview.
        compare_with_accounts(connection, guild_id, plan)
        imports.add(connection, guild_id, preview_id, now, plan.bankrolls)
        alerts.add(connection, guild_id, OPERATOR_IMPORT.key, now)
        guild = guilds.open_guild(connection, guild_id)
        return imports.apply(connection, guild, preview_id, now, lambda: None, scale)

    return await database.write(guild_id, job)


def foresee_undo(
    connection: Connection, guild_id: int, admin_id: int | None, import_id: int | None = None
) -> tuple[PastImport, Undone]:
    """What undoing an import would do now. By default it is the latest."""
    past, guild = _latest(connection, guild_id, import_id), guilds.find_guild(connection, guild_id)
    assert guild is not None
    return past, imports.foresee_undo(connection, guild, past, admin_id)[0]


preview_undo = reads(foresee_undo)


async def undo(casino: Casino, caller: Caller, import_id: int) -> Undone:
    def job(work: Work) -> Undone:
        past = _latest(work.connection, work.guild_id, import_id)
        # First, so that an account that this opens for the admin starts with the old amount.
        if earlier := past.scaled_back(work.guild.settings):
            put_in_force(casino, work, earlier, caller.player.id)
        undone = imports.undo(work.connection, work.guild, past, work.now, work.act_as_admin(caller.player))
        _announce(work, imports.IMPORT_UNDONE, partial(words.undone_by, caller.player.id, undone))
        return undone

    return await casino.transact(caller.guild_id, job)


async def undo_as_operator(database: Database, guild_id: int, import_id: int, now: float) -> Undone:
    def job(connection: Connection) -> Undone:
        past = _latest(connection, guild_id, import_id)
        alerts.add(connection, guild_id, OPERATOR_UNDO.key, now)
        return imports.undo(connection, guilds.open_guild(connection, guild_id), past, now, None)

    return await database.write(guild_id, job)


def _latest(connection: Connection, guild_id: int, import_id: int | None) -> PastImport:
    past = imports.latest(connection, guild_id)
    if past is None:
        raise Rejected(say("There is no import to undo. To make one, attach a file to `/house import`."))
    if import_id not in (None, past.id):
        raise Rejected(_NOT_THE_LATEST())
    return past


@in_transaction
def forget_imports(work: Work, event: SeasonEnded) -> None:
    """A reset of the bankrolls has undone all that they did."""
    if not event.kept_bankrolls:
        imports.forget(work.connection, work.guild_id)


unnamed = reads(imports.unnamed)


@writes
def set_name(work: Work, caller: Caller, user_id: int, name: str) -> None:
    boards.rename(work.connection, work.guild_id, {user_id: name})


class DropPreview(Job):
    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, imports.expiries(connection, guild_id))

    async def run(self, casino: Casino) -> None:
        def job(work: Work) -> int | None:
            expires_at = imports.expiries(work.connection, self.guild_id).get(self.guild_id)
            if expires_at and expires_at > work.now:
                return expires_at
            imports.drop(work.connection, self.guild_id)
            return None

        if later := await casino.transact(self.guild_id, job, never_shed=True):
            casino.jobs.at(later, self)


@reads
def export(connection: Connection, guild_id: int) -> tuple[int, bytes]:
    """How many members there are, and their bankrolls as a CSV. Stakes count, as they do in an import."""
    members, text = 0, io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(("user_id", "name", "balance"))
    # Clicks are served between two batches.
    for batch in imports.read_bankrolls(connection, guild_id):
        members += len(batch)
        # The apostrophe keeps a spreadsheet from rounding the id.
        writer.writerows((f"'{user}", _as_text(name), format_chips(worth)) for user, name, worth in batch)
    return members, text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """No formula comes of it, even in a spreadsheet that splits the line at another separator."""
    return _FORMULA.sub(r"\1'", " ".join(name.split()))
