"""A member's data as one file that Discord will take."""

import asyncio
import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection

from bot.service.casino import Casino
from db import export
from db.export import Data
from db.members import Member

FILENAME = "holecard-data.json"
# For each of the ledger and the rounds. It bounds the memory that one export takes.
MAX_ROWS = 500_000
# Clicks wait while a part is put into words, so it is small.
_ROWS_AT_ONCE = 500
_LISTS = {"ledger": export.read_ledger, "rounds": export.read_rounds}


@dataclass(frozen=True)
class Export:
    filename: str
    content: bytes
    # False if the oldest rows had to be left out.
    complete: bool


async def export_member(casino: Casino, guild_id: int, member: Member, most_bytes: int) -> Export:
    # One at a time, which bounds their memory.
    async with casino.lock(export_member):
        summary = await casino.read(partial(export.read_summary, guild_id=guild_id, member=member))
        lists = {name: await _read_lines(casino, read, member.id) for name, read in _LISTS.items()}
        return await asyncio.to_thread(_pack, summary, lists, most_bytes)


async def _read_lines(
    casino: Casino, read: Callable[[Connection, int, int | None, int], list[Data]], account_id: int
) -> list[str]:
    lines: list[str] = []
    past: int | None = None

    def next_part(connection: Connection) -> list[Data]:
        return read(connection, account_id, past, _ROWS_AT_ONCE)

    while len(lines) <= MAX_ROWS and (rows := await casino.read(next_part)):
        lines += [json.dumps(row, ensure_ascii=False) for row in rows]
        past = rows[-1]["id"]
    return lines


def _pack(summary: Data, lists: Mapping[str, list[str]], most_bytes: int) -> Export:
    """Plain if that fits, else zipped, and only then without the oldest rows."""
    longest = max(map(len, lists.values()))
    rows = min(longest, MAX_ROWS)
    while True:
        complete = rows == longest
        document = _document(
            summary | {"complete": complete}, {name: lines[:rows] for name, lines in lists.items()}
        )
        if len(document) <= most_bytes:
            return Export(FILENAME, document, complete)
        zipped = io.BytesIO()
        with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
            archive.writestr(FILENAME, document)
        if zipped.tell() <= most_bytes or not rows:
            return Export(f"{FILENAME}.zip", zipped.getvalue(), complete)
        rows = rows * most_bytes * 9 // (zipped.tell() * 10)


def _document(summary: Data, lists: Mapping[str, list[str]]) -> bytes:
    """The summary indented, then the long lists with one row to a line."""
    parts = [json.dumps(summary, ensure_ascii=False, indent=2).removesuffix("\n}")]
    parts += [f'  "{name}": [\n    ' + ",\n    ".join(lines) + "\n  ]" for name, lines in lists.items()]
    return (",\n".join(parts) + "\n}\n").encode()
