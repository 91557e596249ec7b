"""Reading the balances that other bots and spreadsheets save. Nothing here passes through a float."""

import csv
import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from blackjack.errors import Refusal
from bot.runtime.language import digits, say

MAX_BYTES = 32 * 2**20
MAX_ROWS = 200_000
# A value takes far more memory than its text, so a file's are counted before it is parsed. JSON's keys count.
MAX_JSON_VALUES = 2_500_000
MAX_CSV_CELLS = 5_000_000
# Longer than any id, balance or header.
MAX_CELL_LENGTH = 200
SQLITE_START = b"SQLite format 3\0"

# Only digits, their separators and the header matter, so Latin-1 can stand for any other code page.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "latin_1"]
_SEPARATORS = ",;\t|"
_HEADER_WITHIN_ROWS, _HEADER_WITHIN_COLUMNS = 20, 1000
_JSON_WITHIN = 1000
# Headers without their case, spaces and punctuation. An earlier one wins.
_ID_HEADERS = ("userid", "discordid", "discorduserid", "memberid", "id", "user", "member")
_AMOUNT_HEADERS = ("total", "balance", "chips", "bankroll", "amount", "coins", "credits", "money", "cash")
_NADEKO = """
    SELECT UserId, CurrencyAmount, (SELECT Balance FROM BankUsers AS b WHERE b.UserId = u.UserId)
    FROM DiscordUser AS u
"""


class Unreadable(Refusal):
    """Its text says why, in whole sentences that quote nothing of the file."""


class Row(NamedTuple):
    # A CSV's line, or the place in a list.
    number: int
    user: str
    # To be added up, as cash and bank are. None if the row does not fit the header.
    amounts: tuple[str, ...] | None


@dataclass(frozen=True)
class Source:
    name: str
    rows: list[Row]
    # Whether a spreadsheet may have rounded its ids, and grouped its digits.
    spreadsheet: bool = False
    notes: tuple[str, ...] = ()


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            say("The file is over {most} MB. Split it, and import each part.", most=MAX_BYTES // 2**20)
        )


def read_path(path: Path, guild_id: int) -> Source:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    return _read_nadeko(path) if content.startswith(SQLITE_START) else read_content(content, guild_id)


def read_content(content: bytes, guild_id: int) -> Source:
    check_size(len(content))
    if content.startswith(SQLITE_START):
        raise Unreadable(
            say("That is a database. The bot's operator can read Nadeko's with `holecard import`.")
        )
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise Unreadable(say("That is a workbook or an archive. Save the sheet as CSV, and import that."))
    text = str(from_bytes(content, cp_isolation=_ENCODINGS, threshold=10).best() or "").lstrip("\ufeff")
    try:
        return _read_json(text, guild_id) if re.match(r"\s*[\[{]", text) else _read_csv(text)
    except json.JSONDecodeError as error:
        raise Unreadable(
            say("The JSON is broken at line {line}, column {column}.", line=error.lineno, column=error.colno)
        ) from None
    except (csv.Error, RecursionError):
        raise Unreadable(say("The file is neither a CSV nor the JSON of a bot that I know.")) from None


def _take(rows: Iterable[Row]) -> list[Row]:
    taken = list(islice(rows, MAX_ROWS + 1))
    if len(taken) > MAX_ROWS:
        raise Unreadable(
            say(
                "The file has over {most} rows. Split it, and import each part.", most=digits(f"{MAX_ROWS:,}")
            )
        )
    if not taken:
        raise Unreadable(say("The file holds no balances."))
    return taken


def _check_values(text: str, marks: str, most: int) -> None:
    if sum(text.count(mark) for mark in marks) > most:
        raise Unreadable(
            say("The file has over {most} values. Split it, and import each part.", most=digits(f"{most:,}"))
        )


def _read_json(text: str, guild_id: int) -> Source:
    _check_values(text, "[{:,", MAX_JSON_VALUES)
    data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object)
    entries = data if isinstance(data, list) else [data]
    if pages := [entry for entry in entries if isinstance(_within(entry, "users"), list)]:
        users = [user for page in pages for user in page["users"]]
        # Its JavaScript client renames the key.
        total = pages[0].get("total_pages", pages[0].get("totalPages", len(pages)))
        whole = str(total) in ("0", str(len(pages)))
        notes = (
            () if whole else (say("The leaderboard has more pages than this file. Import the others too."),)
        )
        return Source("UnbelievaBoat", _take(_unbelievaboat(users)), notes=notes)
    if isinstance(data, list):
        return Source("UnbelievaBoat", _take(_unbelievaboat(data)))
    return _read_red(data, str(guild_id))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Being Python, this also lets the event loop run while a large file is parsed on a thread."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise Unreadable(say("The JSON has the same key twice in one object. Keep the one that is right."))
    return found


def _within(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _unbelievaboat(users: list[Any]) -> Iterator[Row]:
    for number, user in enumerate(users, 1):
        keys = ("total",) if _within(user, "total") is not None else ("balance", "cash", "bank")
        yield Row(number, _text(_within(user, "user_id")), tuple(_text(_within(user, key)) for key in keys))


def _read_red(data: dict[str, Any], server: str) -> Source:
    # Translators: Red is another bot.
    name, accounts = say("Red's bank"), data.get(server)
    for bank in data.values():
        if _within(bank, "GLOBAL", "is_global") is True:
            name, accounts = say("Red's global bank"), _within(bank, "USER")
        elif members := _within(bank, "MEMBER", server):
            accounts = members
    if not isinstance(accounts, dict):
        raise Unreadable(
            say("That JSON is neither UnbelievaBoat's leaderboard nor Red's bank of this server.")
        )
    rows = (
        Row(number, user, (_text(_within(account, "balance")),))
        for number, (user, account) in enumerate(accounts.items(), 1)
    )
    return Source(name, _take(rows))


def _read_nadeko(path: Path) -> Source:
    """Only the command line comes here, so its words stay English."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_BYTES)
            # The bank came in a later version.
            banked = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'BankUsers'").fetchone()
            found = database.execute(_NADEKO if banked else "SELECT UserId, CurrencyAmount FROM DiscordUser")
            rows = _take(
                Row(number, _text(user), tuple(map(_text, amounts)))
                for number, (user, *amounts) in enumerate(found, 1)
            )
    except sqlite3.Error as error:
        raise Unreadable(f"That cannot be read as Nadeko's database: {error}.") from None
    return Source("Nadeko", rows, notes=("Nadeko keeps one balance for all servers, so all its users come.",))


class _Columns(NamedTuple):
    user: int
    amounts: tuple[int, ...]
    width: int
    # The lines above the first balance.
    heading: int
    name: str


def _read_csv(text: str) -> Source:
    _check_values(text, _SEPARATORS + ("\n" if "\n" in text else "\r"), MAX_CSV_CELLS)
    # First, because its keys would pass for a header.
    if re.search(r'\{\s*"\w+"\s*:', text[:_JSON_WITHIN]):
        raise Unreadable(say("Something comes before the JSON. Remove all that is outside its brackets."))
    for find in (_by_header, _without_header):
        for separator in _SEPARATORS:
            if columns := find(islice(_lines(text, separator), _HEADER_WITHIN_ROWS)):
                return Source(columns.name, _take(_cells(text, separator, columns)), spreadsheet=True)
    if not text.strip():
        raise Unreadable(say("The file is empty."))
    raise Unreadable(say("I found no ids and balances. Name the file's columns `user_id` and `balance`."))


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if "".join(cells).strip())


def _by_header(lines: Iterable[tuple[int, list[str]]]) -> _Columns | None:
    for number, cells in lines:
        headers = (cell.strip()[:MAX_CELL_LENGTH].lower() for cell in cells[:_HEADER_WITHIN_COLUMNS])
        names = [re.sub(r"\(.*\)|[^a-z]", "", header) for header in headers]
        user = next((name for name in _ID_HEADERS if name in names), None)
        amount = next((name for name in _AMOUNT_HEADERS if name in names), None)
        if user and amount:
            summed = [amount, "bank"] if amount != "total" and "bank" in names else [amount]
            if twice := [name for name in (user, *summed) if names.count(name) > 1]:
                raise Unreadable(
                    say("Two columns are named `{name}`. Keep the one that is right.", name=twice[0])
                )
            name = say("CSV, by its {columns}", columns=" + ".join(summed))
            return _Columns(names.index(user), tuple(map(names.index, summed)), len(cells), number, name)
    return None


def _without_header(lines: Iterable[tuple[int, list[str]]]) -> _Columns | None:
    """Only an id and one other column leave no doubt."""
    _, cells = next(iter(lines), (0, []))
    if len(cells) == 2 and re.search(r"\d{17}|\dE\+1\d", cells[0]):
        return _Columns(0, (1,), 2, 0, "CSV")
    return None


def _cells(text: str, separator: str, columns: _Columns) -> Iterator[Row]:
    needed = max(columns.user, *columns.amounts) + 1
    for number, cells in _lines(text, separator):
        if number > columns.heading:
            cells += [""] * (needed - len(cells))
            # As when 1,000 has no quotes around it.
            spills = any(cell.strip() for cell in cells[columns.width :])
            amounts = tuple(cells[column] for column in columns.amounts)
            yield Row(number, cells[columns.user], None if spills else amounts)
