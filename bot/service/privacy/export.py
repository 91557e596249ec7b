"""A member's data as one file that Discord will take."""

import asyncio
import io
import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import Connection

from blackjack.chips import CHIP, format_chips
from bot.service.casino import Casino
from db import export, statements
from db.columns import Data
from db.members import Member

FILENAME = "holecard-data.json"
# For each of the long lists. It bounds the memory that one export takes.
MAX_ROWS = 500_000
# Serialising a batch blocks the event loop, so it is small.
_ROWS_AT_ONCE = 500
_LISTS = {
    "ledger": export.read_ledger,
    "rounds": export.read_rounds,
    "chips_moved_as_admin": export.read_orders,
}


@dataclass(frozen=True)
class Export:
    filename: str
    content: bytes
    # False if the oldest rows had to be left out.
    complete: bool


async def export_member(casino: Casino, guild_id: int, member: Member, most_bytes: int) -> Export:
    # One at a time, which bounds their memory.
    async with casino.lock(export_member):
        summary, ends = await casino.read(partial(_read_start, guild_id, member))
        lists = {
            name: await _read_lines(casino, read, member.id, ends[name]) for name, read in _LISTS.items()
        }
        return await asyncio.to_thread(_pack, summary, lists, most_bytes)


def _read_start(guild_id: int, member: Member, connection: Connection) -> tuple[Data, dict[str, int]]:
    """The summary, and where each list ended in the same snapshot: the member may play on meanwhile."""
    member = statements.find_holder(connection, guild_id, member.id) or member
    newest = {name: read(connection, member.id, sys.maxsize, 1) for name, read in _LISTS.items()}
    ends = {name: rows[0]["id"] + 1 if rows else 1 for name, rows in newest.items()}
    return export.read_summary(connection, guild_id, member), ends


async def _read_lines(
    casino: Casino, read: Callable[[Connection, int, int, int], list[Data]], account_id: int, past: int
) -> list[bytes]:
    lines: list[bytes] = []

    def next_part(connection: Connection) -> list[Data]:
        return read(connection, account_id, past, _ROWS_AT_ONCE)

    while len(lines) <= MAX_ROWS and (rows := await casino.read(next_part)):
        lines += [json.dumps(row, ensure_ascii=False).encode() for row in rows]
        past = rows[-1]["id"]
    return lines


def _pack(summary: Data, lists: Mapping[str, list[bytes]], most_bytes: int) -> Export:
    """Plain if that fits, else zipped, and only then without the oldest rows."""
    longest = max(map(len, lists.values()))
    rows = min(longest, MAX_ROWS)
    while True:
        complete = rows == longest
        kept = {name: lines[:rows] for name, lines in lists.items()}
        earlier = {} if complete else {"balance_before_ledger": _balance_before(summary, kept["ledger"])}
        document = _document(summary | {"complete": complete} | earlier, kept)
        if len(document) <= most_bytes:
            return Export(FILENAME, document, complete)
        zipped = io.BytesIO()
        with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
            archive.writestr(FILENAME, document)
        if zipped.tell() <= most_bytes or not rows:
            return Export(f"{FILENAME}.zip", zipped.getvalue(), complete)
        rows = rows * most_bytes * 9 // (zipped.tell() * 10)


def _balance_before(summary: Data, ledger: list[bytes]) -> str:
    moved = sum(Decimal(json.loads(line)["amount"]) for line in ledger)
    return format_chips(int((Decimal(summary["account"]["balance"]) - moved) * CHIP))


def _document(summary: Data, lists: Mapping[str, list[bytes]]) -> bytes:
    """The summary indented, then the long lists with one row to a line."""
    parts = [json.dumps(summary, ensure_ascii=False, indent=2).removesuffix("\n}").encode()]
    # Only a join of bytes lets other threads run while it copies.
    for name, lines in lists.items():
        parts += [f',\n  "{name}": [\n    '.encode(), b",\n    ".join(lines), b"\n  ]"]
    return b"".join([*parts, b"\n}\n"])
