"""`holecard import`. It imports the rest late, so that other commands start quickly."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.terminal import Json, fail, failing_on


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


def import_balances(
    guild: Annotated[int, typer.Option(min=1, max=2**63 - 1, metavar="ID", help="The server's id.")],
    file: Annotated[
        Path | None, typer.Argument(help="Another bot's JSON, Nadeko's database, or a CSV.")
    ] = None,
    scale: Annotated[str | None, typer.Option(help="Multiply each balance: 10, 0.5, 1/1000.")] = None,
    cap: Annotated[str | None, typer.Option(help="The most chips that anyone gets: 5000, 1m.")] = None,
    columns: Annotated[str | None, typer.Option(help="The columns to add up, if asked: wallet+bank.")] = None,
    decimal: Annotated[DecimalMark | None, typer.Option(help="The file's decimal mark, if asked.")] = None,
    rescale: Annotated[
        bool, typer.Option("--rescale", help="Suit the server's daily and prices to the balances.")
    ] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Undo the season's last import. Give no file.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the preview, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    as_json: Json = False,
) -> None:
    """Set a server's bankrolls from another bot's balances. On SQLite, stop the bot first."""
    from bot.settings import BadSetting, load_settings
    from cogs.imports.files import Unreadable, read_path
    from cogs.imports.plan import Conversion, make_plan
    from cogs.imports.terminal import Run
    from db.errors import StorageError

    if undo == bool(file):
        fail("give either a file or --undo", 2)
    with failing_on(BadSetting, StorageError, Unreadable):
        run = Run(load_settings().database_url, guild, dry_run, yes, as_json)
        if file is None:
            run.undo()
            return
        try:
            source = read_path(file, guild)
        except OSError as error:
            fail(f"cannot read {file}: {error.strerror}")
        conversion = Conversion.parse(scale, cap, columns=columns, decimal=decimal)
        run.apply(make_plan(source, guild, conversion), rescale=rescale)


COMMANDS = {"import": import_balances}
