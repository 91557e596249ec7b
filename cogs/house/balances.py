"""`/house import` and `/house export`."""

import asyncio
import io
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, app_commands, ui

from bot.runtime.language import digits, later, say, say_count
from bot.service import balances
from bot.service.balances import PreviewGone
from bot.service.balances.files import Unreadable, check_size
from bot.service.balances.plan import Conversion, Plan, excerpt, row_name
from cogs.kit.feature import Feature, Id, heavy, on_click, subcommand
from cogs.kit.layout import DANGER, Item, Layout, button, row
from cogs.kit.refusals import SENTENCES, explain
from cogs.kit.reply import DISCORD_FAULTS, Reply
from cogs.kit.text import chips, number
from db.imports import Imported

_EXPORT, _SKIPPED = "balances.csv", "skipped.txt"
_SHOWN_FOR_EACH_REASON = 3

SENTENCES[PreviewGone] = later(
    "That preview has been applied, has been replaced or is over an hour old, so this did nothing. "
    "Run `/house import` for a new one."
)


@explain.register
def _(refusal: Unreadable) -> str:
    return say("Nothing was imported.") + f" {refusal}"


class Balances(Feature):
    @app_commands.describe(
        file="UnbelievaBoat's JSON, Red's bank, or a CSV of user_id and balance",
        scale="Multiply each balance by this: 10, 0.5, 1/1000",
        cap="The most chips that anyone gets: 5000, 1m",
    )
    @subcommand("house import")
    @heavy
    async def preview(
        self, reply: Reply, file: discord.Attachment, scale: str | None = None, cap: str | None = None
    ) -> None:
        """Bring balances over from another bot or a spreadsheet, after a preview"""
        conversion = Conversion.parse(scale, cap)
        check_size(file.size)
        try:
            content = await file.read()
        except DISCORD_FAULTS:
            raise Unreadable(say("Discord did not hand the file over. Please try again.")) from None
        plan = await balances.preview(self.casino, reply.caller, content, conversion)
        whole = _shows_all_skipped(plan)
        files = {} if whole else {_SKIPPED: (await asyncio.to_thread(plan.skipped_report)).encode()}
        await reply.private(Layout(*_preview(plan, reply.caller.cause), files=files, colour=DANGER))

    @on_click("import", admin=True)
    async def confirm(self, reply: Reply, preview: Id) -> None:
        done = await balances.confirm(self.casino, reply.caller, preview)
        await reply.update(Layout("### " + say("Balances imported") + f"\n{import_figures(done)}"))

    @subcommand("house export")
    @heavy
    async def export(self, reply: Reply) -> None:
        """Get every member's bankroll as a CSV"""
        members, content = await balances.export(self.casino, reply.caller.guild_id)
        name, limit = _EXPORT, reply.interaction.filesize_limit
        if len(content) > limit:
            name, content = f"{name}.zip", await asyncio.to_thread(_zipped, content)
        if len(content) > limit:
            await reply.private(
                say("That is too large for Discord. The operator has `holecard audit --json`.")
            )
            return
        heading, note = say("Balances"), say("`/house import` reads this CSV again.")
        about = f"### {heading}\n{_members(members)}\n-# {note}"
        await reply.private(Layout(about, ui.File(f"attachment://{name}"), files={name: content}))


def import_figures(done: Imported) -> str:
    changed = say("Bankrolls changed: {count}", count=digits(f"{done.changed:,}"))
    return f"{_members(done.members)} · {chips(done.total)}\n-# {changed}"


def _members(count: int) -> str:
    return say_count("{count} member", "{count} members", count)


def _preview(plan: Plan, preview_id: int) -> Iterator[str | Item]:
    conversion, count = plan.conversion, len(plan.bankrolls)
    read_as = [plan.source]
    if conversion.scale != 1:
        read_as.append(f"× {conversion.scale}")
    if conversion.cap:
        capped, cap = len(plan.capped), number(conversion.cap)
        # Translators: How many balances were lowered to the cap.
        read_as.append(say_count("{count} capped at {cap}", "{count} capped at {cap}", capped, cap=cap))
    heading = say("Import these balances?") if count else say("Nothing to import")
    yield f"### {heading}\n-# {' · '.join(read_as)}"
    if count:
        largest = "\n".join(f"<@{user}> · {number(amount)}" for user, amount in plan.largest)
        # Translators: Above a list of balances.
        yield f"**{_members(count)} · {chips(plan.total)}**\n" + say("The largest:") + f"\n{largest}"
    yield "\n".join(f"⚠️ {note}" for note in plan.notes)
    if plan.skipped:
        skipped = say_count("{count} row skipped", "{count} rows skipped", len(plan.skipped))
        yield "\n".join([f"**{skipped}**", *_skipped(plan)])
    if not _shows_all_skipped(plan):
        yield ui.File(f"attachment://{_SKIPPED}")
    if count:
        yield say(
            "Each of these members' bankrolls is **replaced**. This can't be undone: `/house export` first."
        )
        label = say_count("Import {count} member", "Import {count} members", count)
        yield row(button(label, "import", preview_id, style=ButtonStyle.danger))
        yield "-# " + say("To scale or cap, run the command again with `scale` or `cap`.")


def _shows_all_skipped(plan: Plan) -> bool:
    return len(plan.skipped) <= _SHOWN_FOR_EACH_REASON


def _skipped(plan: Plan) -> Iterator[str]:
    for why, group in plan.skipped_by_reason().items():
        shown = [f"{row_name(row)} `{excerpt(user)}`" for row, user, _ in group[:_SHOWN_FOR_EACH_REASON]]
        if more := len(group) - len(shown):
            shown.append(say_count("{count} more", "{count} more", more))
        yield f"{why.sentence}\n-# {' · '.join(shown)}"


def _zipped(content: bytes) -> bytes:
    zipped = io.BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr(_EXPORT, content)
    return zipped.getvalue()
