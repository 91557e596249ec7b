"""What an import would do with each row of a file."""

import heapq
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, member
from fractions import Fraction
from typing import Self

from blackjack.amounts import MAX_TYPED
from blackjack.chips import CHIP, MAX_AMOUNT, Chips
from blackjack.errors import Refused
from bot.runtime.language import digits, lazy, say
from bot.runtime.typed import folded
from bot.service.house.settings import parse_fixed_amount
from cogs.imports.columns import add_up, find_money, readings, take_member, take_server
from cogs.imports.files import ID, ROUNDED_ID, SPILLED, Source, Unreadable, excerpt
from cogs.imports.fit import Misfit, find_misfit
from db.guilds import HouseSettings

# Of one balance or all of a file's. It is far above any export, and leaves a 64-bit ledger room to play on.
MAX_IMPORT: Chips = 10**16 * CHIP
TOO_MANY_CHIPS = lazy("That is more chips than a server can hold. Give a scale or a cap.")

_SPREADSHEET_DIGITS = 15
# Up to this share of real ids end in zeros by chance.
_CHANCE_OF_ZEROS = 0.05
_SCALE = re.compile(r"[x×*]? ?(\d+(?:[.,]\d+)?|\.\d+) ?(?:(%)|/ ?([1-9]\d*)|[x×])?")


class Skip(Enum):
    ROUNDED_ID = member(
        lazy("A spreadsheet has rounded the id. Format that column as text, and fill it in again.")
    )
    ZEROS_ID = member(
        lazy("The id ends in zeros, as one that a spreadsheet has rounded. If it is right, put ' before it.")
    )
    NOT_AN_ID = member(lazy("That is not a Discord user id."))
    OTHER_SERVER = member(lazy("The row is another server's."))
    SPILLS = member(lazy("The row has more cells than the header. A number with a comma needs quotes."))
    NOT_A_NUMBER = member(lazy("The balance is missing, or is not a number."))
    NEGATIVE = member(lazy("The balance is below zero."))
    TOO_LARGE = member(lazy("The balance is over {most} chips. Give a scale or a cap."))
    REPEATED = member(lazy("An earlier row has the same member and balance."))
    CONFLICT = member(lazy("The member has several rows, with different balances."))
    DELETED = member(lazy("The member asked for their data to be deleted."))
    NEW_WITH_NOTHING = member(lazy("The member is new and has 0, so they will start as any newcomer does."))

    @property
    def sentence(self) -> str:
        return str(self.value(most=digits(f"{MAX_IMPORT // CHIP:,}")))


@dataclass(frozen=True)
class Conversion:
    scale: Fraction = Fraction(1)
    cap: Chips | None = None
    # The admin's answers, for a file that leaves a doubt.
    columns: str | None = None
    decimal: str | None = None

    @classmethod
    def parse(cls, scale: str | None, cap: str | None, **answers: str | None) -> Self:
        factor = Fraction(1) if scale is None else _parse_scale(scale)
        return cls(factor, None if cap is None else _parse_cap(cap), **answers)


@dataclass
class Plan:
    source: str
    # Those that are added up, safe to show.
    columns: list[str]
    notes: list[str]
    conversion: Conversion
    # By user id.
    bankrolls: dict[int, Chips] = field(default_factory=dict)
    rows: dict[int, int] = field(default_factory=dict)
    capped: set[int] = field(default_factory=set)
    # The row, its member as the file has it, which is anybody's text, and why.
    skipped: list[tuple[int, str, Skip]] = field(default_factory=list)
    # Known once it is compared with the accounts: who has none, and who has more in play than the file gives.
    new: int = 0
    staked: dict[int, Chips] = field(default_factory=dict)
    misfit: Misfit | None = None

    @property
    def total(self) -> Chips:
        return sum((self.bankrolls | self.staked).values())

    @property
    def largest(self) -> list[tuple[int, Chips]]:
        return heapq.nlargest(3, (self.bankrolls | self.staked).items(), key=lambda each: each[1])

    def compare(self, stakes: Mapping[int, Chips], settings: HouseSettings) -> None:
        """With the server's accounts: what each member has in play, by user id."""
        for user in [user for user, chips in self.bankrolls.items() if not chips and user not in stakes]:
            self.drop(user, Skip.NEW_WITH_NOTHING)
        self.new = len(self.bankrolls.keys() - stakes.keys())
        self.staked = {user: held for user, held in stakes.items() if held > self.bankrolls.get(user, held)}
        others = len(stakes.keys() - self.bankrolls.keys())
        self.misfit = find_misfit(self.bankrolls.values(), others, settings, self.conversion.scale)

    def drop(self, user_id: int, why: Skip) -> None:
        del self.bankrolls[user_id]
        self.capped.discard(user_id)
        self.skipped.append((self.rows[user_id], str(user_id), why))


def make_plan(source: Source, guild_id: int, conversion: Conversion) -> Plan:
    columns = dict(source.columns)
    spilled, servers, users = columns.pop(SPILLED, {}), take_server(columns, guild_id), take_member(columns)
    names, mark = find_money(columns, conversion.columns, conversion.decimal)
    plan = Plan(source.name, list(map(excerpt, names)), list(source.notes), conversion)
    zeros = [_ends_in_zeros(match) for match in map(ID.fullmatch, users.values()) if match]
    rounded = source.spreadsheet and sum(zeros) > len(zeros) * _CHANCE_OF_ZEROS
    money, repeats = [columns[name] for name in names], []
    for row in source.rows:
        here = row not in servers or str(guild_id) in re.findall(r"\d+", servers[row])
        user = _user_id(users.get(row, ""), rounded) if here else Skip.OTHER_SERVER
        chips = Skip.SPILLS if row in spilled else _chips(add_up(money, row, mark), conversion)
        if isinstance(user, Skip):
            plan.skipped.append((row, users.get(row, ""), user))
        elif isinstance(chips, Skip):
            plan.skipped.append((row, users[row], chips))
        elif user in plan.bankrolls:
            repeats.append((row, user, min(chips, conversion.cap or chips)))
        else:
            plan.bankrolls[user], plan.rows[user] = min(chips, conversion.cap or chips), row
            if plan.bankrolls[user] < chips:
                plan.capped.add(user)
    for user in {user for _, user, chips in repeats if chips != plan.bankrolls[user]}:
        plan.drop(user, Skip.CONFLICT)
    for row, user, _ in repeats:
        plan.skipped.append((row, users[row], Skip.REPEATED if user in plan.bankrolls else Skip.CONFLICT))
    if plan.total > MAX_IMPORT:
        raise Unreadable(TOO_MANY_CHIPS())
    return plan


def _user_id(cell: str, rounded: bool) -> int | Skip:
    match = ID.fullmatch(cell)
    if match is None or int(match["id"]) >= 2**63:
        return Skip.ROUNDED_ID if ROUNDED_ID.fullmatch(cell) else Skip.NOT_AN_ID
    return Skip.ZEROS_ID if rounded and _ends_in_zeros(match) else int(match["id"])


def _ends_in_zeros(match: re.Match[str]) -> bool:
    return not match["as_text"] and not int(match["id"][_SPREADSHEET_DIGITS:])


def _chips(balance: Decimal, conversion: Conversion) -> Chips | Skip:
    """Scaled and rounded down, but not yet capped."""
    if balance.is_nan() or balance < 0:
        return Skip.NOT_A_NUMBER if balance.is_nan() else Skip.NEGATIVE
    chips = int(Fraction(balance) * CHIP * conversion.scale) if balance.is_finite() else MAX_IMPORT + 1
    return Skip.TOO_LARGE if chips > MAX_IMPORT and conversion.cap is None else chips


def _parse_scale(typed: str) -> Fraction:
    # Turkish writes %10, and Russian types its own letter for ×.
    text = re.sub("^%(.*)", r"\1%", folded(typed)).replace("х", "x")
    match = _SCALE.fullmatch(text) if len(typed) <= MAX_TYPED else None
    if match and len(values := set(readings(match[1]).values())) == 1 and any(values):
        return Fraction(values.pop()) / (100 if match[2] else int(match[3] or 1))
    why = say("The scale is what to multiply balances by, such as `10`, `0.5`, `10%` or `1/1000`.")
    raise Unreadable(why)


def _parse_cap(typed: str) -> Chips:
    with suppress(Refused):
        if (cap := parse_fixed_amount(typed)) > 0:
            return cap
    most = digits(f"{MAX_AMOUNT // CHIP:,}")
    raise Unreadable(say("The cap is whole chips from 1 to {most}, such as `5000` or `1m`.", most=most))
