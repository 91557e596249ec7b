"""What an import would do with each row of a file."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from blackjack.amounts import MAX_TYPED
from blackjack.chips import CHIP, MAX_AMOUNT, Chips
from blackjack.errors import Refused
from bot.runtime.language import digits, later, say
from bot.runtime.typed import folded
from bot.service.balances.files import MAX_CELL_LENGTH, Row, Source, Unreadable
from bot.service.house.settings import parse_fixed_amount

_LARGEST_SHOWN = 3
_SPREADSHEET_DIGITS = 15
# Up to this share of real ids end in zeros by chance.
_CHANCE_OF_ZEROS = 0.05
# Plain, or kept from being rounded: '123, ="123" or <@123>.
_ID = re.compile(r"(?P<as_text>'|=\"|<@!?)?(?P<id>[1-9]\d{16,18})(?:\.0+|[\">])?")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?[eE]\+?1\d")
_DIGITS = re.compile(r"\d{1,40}")
_NUMBER = re.compile(r"-?(?:(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,3})?|Infinity)")
# Spaces and apostrophes only ever group digits.
_DECORATION = re.compile(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))|^['+]|\s*[$€£¥₹]\s*|\s*chips?$")
_GROUPED = {
    ",": re.compile(r"-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?"),
    ".": re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"),
}
_EITHER = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")
_SCALE = re.compile(r"[x×*]? ?(\d+(?:[.,]\d+)?|\.\d+) ?(?:(%)|/ ?([1-9]\d*)|[x×])?")


class Skip(Enum):
    ROUNDED_ID = auto()
    ZEROS_ID = auto()
    NOT_AN_ID = auto()
    SPILLS = auto()
    NOT_A_NUMBER = auto()
    AMBIGUOUS = auto()
    NEGATIVE = auto()
    TOO_LARGE = auto()
    REPEATED = auto()
    CONFLICT = auto()
    DELETED = auto()

    @property
    def sentence(self) -> str:
        return _WHY_SKIPPED[self](most=_most_chips())


_WHY_SKIPPED = {
    Skip.ROUNDED_ID: later(
        "A spreadsheet has rounded the id. Format that column as text, and fill it in again."
    ),
    Skip.ZEROS_ID: later(
        "The id ends in zeros, as one that a spreadsheet has rounded. If it is right, put ' before it."
    ),
    Skip.NOT_AN_ID: later("That is not a Discord user id."),
    Skip.SPILLS: later("The row has more cells than the header. A number with a comma needs quotes."),
    Skip.NOT_A_NUMBER: later("The balance is missing, or is not a number."),
    Skip.AMBIGUOUS: later("The balance's separator could mark thousands or decimals. Write digits alone."),
    Skip.NEGATIVE: later("The balance is below zero."),
    Skip.TOO_LARGE: later("The balance is over {most} chips. Give a scale or a cap."),
    Skip.REPEATED: later("An earlier row has the same member and balance."),
    Skip.CONFLICT: later("The member has several rows, with different balances."),
    Skip.DELETED: later("The member asked for their data to be deleted."),
}


class Skipped(NamedTuple):
    row: int
    # As the file has it, so it is anybody's text.
    user: str
    why: Skip


@dataclass(frozen=True)
class Conversion:
    scale: Fraction = Fraction(1)
    cap: Chips | None = None

    @classmethod
    def parse(cls, scale: str | None, cap: str | None) -> "Conversion":
        return cls(
            Fraction(1) if scale is None else _parse_scale(scale), None if cap is None else _parse_cap(cap)
        )


@dataclass
class Plan:
    source: str
    conversion: Conversion
    notes: list[str]
    # By user id.
    bankrolls: dict[int, Chips] = field(default_factory=dict)
    rows: dict[int, int] = field(default_factory=dict)
    capped: set[int] = field(default_factory=set)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def total(self) -> Chips:
        return sum(self.bankrolls.values())

    @property
    def largest(self) -> list[tuple[int, Chips]]:
        users = heapq.nlargest(_LARGEST_SHOWN, self.bankrolls, key=self.bankrolls.__getitem__)
        return [(user, self.bankrolls[user]) for user in users]

    def drop(self, user_id: int, why: Skip) -> None:
        del self.bankrolls[user_id]
        self.capped.discard(user_id)
        self.skipped.append(Skipped(self.rows[user_id], str(user_id), why))

    def skipped_by_reason(self) -> dict[Skip, list[Skipped]]:
        groups: dict[Skip, list[Skipped]] = {}
        for skipped in sorted(self.skipped, key=lambda skipped: skipped.row):
            groups.setdefault(skipped.why, []).append(skipped)
        return groups

    def skipped_report(self) -> str:
        """Every skipped row, under its reason. A line is short, so that the most rows still fit an upload."""
        return "\n\n".join(
            "\n".join([why.sentence, *(f"{row_name(row)}: {excerpt(user)}" for row, user, _ in group)])
            for why, group in self.skipped_by_reason().items()
        )


def row_name(number: int) -> str:
    # Translators: Of a spreadsheet. Keep it short.
    return say("Row {number}", number=number)


def excerpt(cell: str) -> str:
    """Enough of a cell to find it by, and nothing that a terminal or Discord would act on."""
    return re.sub(r"[^A-Za-z0-9 .,+'_-]", "?", cell.strip()[:24]) or say("(empty)")


def make_plan(source: Source, conversion: Conversion) -> Plan:
    plan = Plan(source.name, conversion, list(source.notes))
    rounded = source.spreadsheet and _has_rounded_ids(source.rows)
    numbers = _Numbers(source.rows if source.spreadsheet else ())
    repeats: list[tuple[Row, int]] = []
    conflicts: set[int] = set()
    for row in source.rows:
        user = _user_id(row.user, rounded)
        chips = user if isinstance(user, Skip) else _chips(row, numbers, conversion)
        if isinstance(chips, Skip):
            plan.skipped.append(Skipped(row.number, row.user, chips))
            continue
        assert isinstance(user, int)
        bankroll = min(chips, conversion.cap or chips)
        if user in plan.bankrolls:
            repeats.append((row, user))
            if plan.bankrolls[user] != bankroll:
                conflicts.add(user)
        else:
            plan.bankrolls[user], plan.rows[user] = bankroll, row.number
            if bankroll < chips:
                plan.capped.add(user)
    for row, user in repeats:
        plan.skipped.append(
            Skipped(row.number, row.user, Skip.CONFLICT if user in conflicts else Skip.REPEATED)
        )
    for user in conflicts:
        plan.drop(user, Skip.CONFLICT)
    if numbers.assumed:
        plan.notes.append(
            say(
                "A balance such as {example} was read as thousands, not as a decimal.",
                example=numbers.assumed,
            )
        )
    return plan


def _user_id(cell: str, rounded: bool) -> int | Skip:
    match = _ID.fullmatch(cell.strip())
    if match is None or int(match["id"]) >= 2**63:
        return Skip.ROUNDED_ID if _ROUNDED_ID.fullmatch(cell.strip()) else Skip.NOT_AN_ID
    return Skip.ZEROS_ID if rounded and _ends_in_zeros(match) else int(match["id"])


def _ends_in_zeros(match: re.Match[str]) -> bool:
    return not match["as_text"] and not int(match["id"][_SPREADSHEET_DIGITS:])


def _has_rounded_ids(rows: list[Row]) -> bool:
    ids = filter(None, (_ID.fullmatch(row.user.strip()) for row in rows))
    zeros = Counter(map(_ends_in_zeros, ids))
    return zeros[True] > zeros.total() * _CHANCE_OF_ZEROS


class _Numbers:
    """Reads balances. Whether 1.234 is a thousand or a decimal is told by the file's other balances."""

    def __init__(self, spreadsheet: Iterable[Row]) -> None:
        cells = {_bare(cell) for row in spreadsheet for cell in row.amounts or () if not cell.isdigit()}
        self._localized = bool(cells)
        clear = (cell for cell in cells if not _EITHER.fullmatch(cell))
        self._points = {point for cell in clear if (point := _decimal_point(cell))}
        # A cell that nothing in the file settled.
        self.assumed: str | None = None

    def read(self, cell: str) -> Decimal | Skip:
        if _DIGITS.fullmatch(cell):
            return Decimal(cell)
        text = _bare(cell)
        if self._localized:
            point = _decimal_point(text)
            if either := _EITHER.fullmatch(text):
                if len(self._points) > 1:
                    return Skip.AMBIGUOUS
                if either[1] in self._points:
                    point = either[1]
                elif not self._points:
                    self.assumed = self.assumed or text
            if point:
                text = text.replace("." if point == "," else ",", "").replace(point, ".")
        return Decimal(text) if _NUMBER.fullmatch(text) else Skip.NOT_A_NUMBER


def _bare(cell: str) -> str:
    if len(cell := cell.strip()) > MAX_CELL_LENGTH:
        return ""
    return _DECORATION.sub("", cell).replace("−", "-").replace("∞", "Infinity")


def _decimal_point(text: str) -> str | None:
    """The decimal point of whoever wrote this number, taking 1.234 for a thousand."""
    for mark, point in (",.", ".,"):
        if _GROUPED[mark].fullmatch(text):
            return point
    marks = re.findall("[.,]", text)
    return marks[0] if len(marks) == 1 and _NUMBER.fullmatch(text.replace(",", ".")) else None


def _chips(row: Row, numbers: _Numbers, conversion: Conversion) -> Chips | Skip:
    """Scaled and rounded down, but not yet capped."""
    if row.amounts is None:
        return Skip.SPILLS
    parts = []
    for cell in filter(str.strip, row.amounts):
        if isinstance(part := numbers.read(cell), Skip):
            return part
        parts.append(part)
    if not parts:
        return Skip.NOT_A_NUMBER
    if -Decimal("Infinity") in parts or (balance := sum(parts, Decimal())) < 0:
        return Skip.NEGATIVE
    chips = MAX_AMOUNT + 1
    if balance.is_finite():
        (above, below), scale = balance.as_integer_ratio(), conversion.scale
        chips = above * CHIP * scale.numerator // (below * scale.denominator)
    return Skip.TOO_LARGE if chips > MAX_AMOUNT and conversion.cap is None else chips


def _parse_scale(typed: str) -> Fraction:
    # Turkish writes %10, and Russian types its own letter for ×.
    text = re.sub("^%(.*)", r"\1%", folded(typed)).replace("х", "x")
    match = _SCALE.fullmatch(text) if len(typed) <= MAX_TYPED else None
    if match and not _EITHER.fullmatch(match[1]):
        scale = Fraction(match[1].replace(",", ".")) / (100 if match[2] else int(match[3] or 1))
        if scale:
            return scale
    raise Unreadable(
        say("The scale is what to multiply balances by, such as `10`, `0.5`, `10%` or `1/1000`.")
    )


def _parse_cap(typed: str) -> Chips:
    try:
        if (cap := parse_fixed_amount(typed)) > 0:
            return cap
    except Refused:
        pass
    raise Unreadable(
        say("The cap is whole chips from 1 to {most}, such as `5000` or `1m`.", most=_most_chips())
    )


def _most_chips() -> str:
    return digits(f"{MAX_AMOUNT // CHIP:,}")
