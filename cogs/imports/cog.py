"""`/house import` and `/house export`."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Literal
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, app_commands, ui

from bot.runtime.language import lazy, say, say_as, say_count
from bot.text import chips, number
from cogs.house.section import Exists
from cogs.house.setup_step import SetupStep
from cogs.imports import service as balances
from cogs.imports import store, words
from cogs.imports.files import EXPORT_NAME, Unreadable, check_size
from cogs.imports.plan import Conversion, Plan
from cogs.kit.confirmation import confirmation
from cogs.kit.declarations import LedgerReason
from cogs.kit.feature import Feature, Id, heavy, on_click, subcommand
from cogs.kit.layout import DANGER, Item, Layout, button, row
from cogs.kit.refusals import explain
from cogs.kit.reply import DISCORD_FAULTS, Reply
from db.guilds import HouseSettings

_SKIPPED = "skipped.txt"
_SHOWN_FOR_EACH_REASON = 3
_SCALE_HINT = lazy("To suit the balances to the server, run `/house import` with `scale` set to `{scale}`.")

IMPORT = LedgerReason(store.IMPORT, lazy("imported"))
IMPORT_UNDONE = LedgerReason(store.IMPORT_UNDONE, lazy("import undone"))


class Balances(Feature):
    @app_commands.describe(
        file="Another bot's JSON, or a CSV of user_id and balance. Leave out to undo the last import",
        scale="Multiply each balance by this: 10, 0.5, 1/1000",
        cap="The most chips that anyone gets: 5000, 1m",
        columns="The columns to add up, if I ask: wallet + bank",
        decimal="The file's decimal mark, if I ask",
    )
    @subcommand("house import")
    @heavy
    async def preview(
        self,
        reply: Reply,
        file: discord.Attachment | None = None,
        scale: str | None = None,
        cap: str | None = None,
        columns: str | None = None,
        decimal: Literal["point", "comma"] | None = None,
    ) -> None:
        """Bring balances over from another bot or a spreadsheet, after a preview"""
        if file is None:
            await reply.private(await self._undo_question(reply))
            return
        conversion = Conversion.parse(scale, cap, columns=columns, decimal=decimal)
        await self._show_preview(reply, file.size, file.read, conversion)

    @heavy
    async def preview_upload(self, reply: Reply) -> None:
        """Of the file in a form. discord.py makes an `Attachment` of one only for a form that it keeps."""
        [file] = reply.data["resolved"]["attachments"].values()
        download = partial(self.bot.http.get_from_cdn, file["url"])
        await self._show_preview(reply, file["size"], download, Conversion.parse(None, None))

    async def _show_preview(
        self, reply: Reply, size: int, download: Callable[[], Awaitable[bytes]], conversion: Conversion
    ) -> None:
        check_size(size)
        try:
            content = await download()
        except DISCORD_FAULTS:
            raise Unreadable(say("Discord did not hand the file over. Please try again.")) from None
        plan = await balances.preview(self.casino, reply.caller, content, conversion)
        whole = _shows_all_skipped(plan)
        files = {} if whole else {_SKIPPED: (await asyncio.to_thread(words.skipped_report, plan)).encode()}
        await reply.private(Layout(*_preview(plan, reply.caller.cause), files=files, colour=DANGER))

    @on_click("import", admin=True)
    async def confirm(self, reply: Reply, preview: Id) -> None:
        await self.confirm_at_scale(reply, preview, 0)

    @on_click("import-rescale", admin=True)
    async def confirm_at_scale(self, reply: Reply, preview: Id, scale: Id) -> None:
        """0 leaves the server's scale as it is."""
        done = await balances.confirm(self.casino, reply.caller, preview, scale)
        receipt: list[str | Item] = ["### " + say("Balances imported") + f"\n{words.import_figures(done)}"]
        if done.can_be_undone:
            receipt += [
                row(button(say("Undo import"), "import-undo-ask", preview)),
                "-# " + say("To undo it later this season, run `/house import` with no file."),
            ]
        await reply.update(Layout(*receipt))

    @on_click("import-undo-ask", admin=True)
    @heavy
    async def ask_undo(self, reply: Reply, import_id: Id) -> None:
        await reply.private(await self._undo_question(reply, import_id))

    @on_click("import-undo", admin=True)
    async def undo(self, reply: Reply, import_id: Id) -> None:
        undone = await balances.undo(self.casino, reply.caller, import_id)
        await reply.update(Layout("### " + say("Import undone") + f"\n{words.undo_figures(undone)}"))

    async def _undo_question(self, reply: Reply, import_id: int | None = None) -> Layout:
        caller = reply.caller
        past, undone = await balances.preview_undo(self.casino, caller.guild_id, caller.player.id, import_id)
        made = say("It was made on {date}.", date=f"<t:{past.made_at}:f>")
        figures = f"-# {made}\n{words.undo_figures(undone)}"
        return confirmation(say("Undo this import?"), figures, say("Undo it"), "import-undo", past.id)

    @subcommand("house export")
    @heavy
    async def export(self, reply: Reply) -> None:
        """Get every member's bankroll as a CSV"""
        members, content = await balances.export(self.casino, reply.caller.guild_id)
        name, limit = EXPORT_NAME, reply.interaction.filesize_limit
        if len(content) > limit:
            name, content = f"{name}.zip", await asyncio.to_thread(_zipped, content)
        if len(content) > limit:
            await reply.private(
                say("That is too large for Discord. The operator has `holecard audit --json`.")
            )
            return
        heading, note = say("Balances"), say("`/house import` reads this CSV again.")
        about = f"### {heading}\n{words.members(members)}\n-# {note}"
        await reply.private(Layout(about, ui.File(f"attachment://{name}"), files={name: content}))


class ImportStep(SetupStep):
    key = "import"

    def title(self) -> str:
        return say_as("form title", "Import")

    async def summary(self, settings: HouseSettings, reply: Reply) -> list[str]:
        return [say("Balances from another bot")]

    def fields(self, settings: HouseSettings, exists: Exists, channel_id: int) -> list[Item]:
        hint = say_as("form hint", "Its JSON, or a CSV of ids and balances. You see a preview first.")
        upload: Item = ui.FileUpload(custom_id="file")
        return [ui.Label(text=say("Balances from another bot"), description=hint, component=upload)]

    async def submit(self, reply: Reply) -> None:
        cog = reply.bot.get_cog(Balances.__cog_name__)
        assert isinstance(cog, Balances)
        try:
            await cog.preview_upload(reply)
        except Unreadable as why:
            # Its wording may ask for an option, which a form lacks.
            raise Unreadable(f"{explain(why)} " + say("`/house import` has more options.")) from None


STEP = ImportStep()


def _preview(plan: Plan, preview_id: int) -> Iterator[str | Item]:
    count, conversion = len(plan.bankrolls), plan.conversion
    columns = " + ".join(f"`{name}`" for name in plan.columns)
    # Translators: A kind of file, and those of its columns that are added up.
    read_as = [say("{source}, read from {columns}", source=plan.source, columns=columns)]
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
        details = words.details(plan.new, len(plan.staked))
        yield f"**{words.members(count)} · {chips(plan.total)}**\n-# {details}"
        # Translators: Above a list of balances.
        yield say("The largest:") + f"\n{largest}"
    yield "\n".join(f"⚠️ {note}" for note in plan.notes)
    if plan.skipped:
        skipped = say_count("{count} row skipped", "{count} rows skipped", len(plan.skipped))
        yield "\n".join([f"**{skipped}**", *_skipped(plan)])
    if not _shows_all_skipped(plan):
        yield ui.File(f"attachment://{_SKIPPED}")
    if count:
        yield from _choices(plan, preview_id)


def _choices(plan: Plan, preview_id: int) -> Iterator[str | Item]:
    label = say_count("Import {count} member", "Import {count} members", len(plan.bankrolls))
    buttons = [button(label, "import", preview_id, style=ButtonStyle.danger)]
    hint = say("To scale or cap, run `/house import` with `scale` or `cap`.")
    if misfit := plan.misfit:
        yield from (ui.Separator(), words.misfit_warning(misfit))
        hint = _SCALE_HINT(scale=misfit.file_scale)
        if misfit.settings:
            label, scale = say_as("button", "Rescale and import"), misfit.settings.scale
            buttons.insert(0, button(label, "import-rescale", preview_id, scale, style=ButtonStyle.primary))
    yield say("Each of these members' bankrolls is **replaced**. Chips in play are never taken.")
    yield row(*buttons)
    yield f"-# {hint}"


def _shows_all_skipped(plan: Plan) -> bool:
    return len(plan.skipped) <= _SHOWN_FOR_EACH_REASON


def _skipped(plan: Plan) -> Iterator[str]:
    for why, group in words.skipped_rows(plan).items():
        shown = [f"{name} `{user}`" for name, user in group[:_SHOWN_FOR_EACH_REASON]]
        if more := len(group) - len(shown):
            shown.append(say_count("{count} more", "{count} more", more))
        yield f"{why.sentence}\n-# {' · '.join(shown)}"


def _zipped(content: bytes) -> bytes:
    zipped = io.BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.writestr(EXPORT_NAME, content)
    return zipped.getvalue()
