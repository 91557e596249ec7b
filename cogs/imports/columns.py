"""Which of a file's columns hold the member, the server and the money. In doubt, the admin is asked."""

import re
from collections.abc import Collection, Iterable
from decimal import Context, Decimal
from functools import reduce

from bot.runtime.language import lazy, say
from cogs.imports.files import ANY_ID, ID, NO_BALANCES, Column, Unreadable, excerpt

# Headers, without their case, spaces and punctuation. Of a member's, an earlier one wins.
_MEMBER = ("userid", "discordid", "discorduserid", "memberid", "user", "member", "id")
_SERVER = {"guildid", "serverid", "guild", "server"}
_TOTAL = {"total", "networth", "balance"}
_PURSE = {"wallet", "cash", "purse", "pocket", "chips", "bankroll", "amount", "coins", "credits", "money"}
_MONEY = {*_TOTAL, *_PURSE, "bank"}
_NOT_MONEY = re.compile(
    r"(user|display|nick)?name|(user|member|discord)?(id|tag)|user|member|discriminator|rank|position|"
    r"level|e?xp|wins|losses|(daily)?streak|(created|updated|joined)(at)?|date|timestamp|lastdaily"
)
# Also an amount that cannot be read, such as "5k", "R$ 5" or "70 gems". A date or a time is none.
_AMOUNT = re.compile(r"([A-Z]{1,3}[$ ])?\W{0,3}\d[\d\s.,'’]{0,60}(e.{1,4}|\D{0,12})|-?Infinity")
# Spaces and apostrophes only ever group digits.
_DECORATION = re.compile(r"(?<=\d)[\s'’_](?=\d{3}(?!\d))|^['+]|\s*[$€£¥₹]\s*|\s*chips?$")
_NUMBER = re.compile(
    r"-?([1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?|(\d+(\.\d*)?|\.\d+)([eE][-+]?\d{1,3})?|Infinity)"
)
_NARROWED = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_LONGEST = 100
# Its sums give NaN and never raise.
_QUIET = Context(traps=[])
_NAN = Decimal("NaN")
_WHICH_MARK = lazy(
    "In row {row}, `{number}` could be thousands or a decimal. "
    "Give the file's decimal mark as the option `decimal`."
)
_WHICH_COLUMNS = lazy(
    "Any of {columns} may hold money. Name those to add up in the option `columns`, joined by `+`."
)


def readings(cell: str) -> dict[str, Decimal]:
    """Its value under each decimal mark that it can be read with."""
    if len(cell) > _LONGEST:
        return {}
    if cell.isdecimal():
        return dict.fromkeys(("point", "comma"), Decimal(cell))
    text = _DECORATION.sub("", cell.translate(_NARROWED)).replace("∞", "Infinity")
    forms = {"point": text, "comma": text.translate(str.maketrans(".,", ",."))}
    return {mark: Decimal(form.replace(",", "")) for mark, form in forms.items() if _NUMBER.fullmatch(form)}


def add_up(columns: Iterable[Column], row: int, mark: str) -> Decimal:
    """NaN if the row has none of them, or one that is no number. `mark` settles only what is ambiguous."""
    cells = (readings(column[row]) for column in columns if row in column)
    return reduce(_QUIET.add, [each.get(mark, next(iter(each.values()), _NAN)) for each in cells] or [_NAN])


def take_server(columns: dict[str, Column], guild_id: int) -> Column:
    for name, column in columns.items():
        cells = column.values()
        if _key(name) in _SERVER or (str(guild_id) in cells and all(map(ID.fullmatch, cells))):
            return columns.pop(name)
    return {}


def take_member(columns: dict[str, Column]) -> Column:
    names = [name for name in columns if _key(name) not in _MONEY]
    names = [name for name in names if any(map(ANY_ID.fullmatch, columns[name].values()))]
    by_header = ([name for name in names if _key(name) == header] for header in _MEMBER)
    names = next(filter(None, by_header), names)
    if len(names) != 1:
        why = say("Each of {columns} holds ids. Name only the members' `user_id`.", columns=_listed(names))
        raise Unreadable(why if names else NO_BALANCES())
    return columns.pop(names[0])


def find_money(columns: dict[str, Column], chosen: str | None, mark: str | None) -> tuple[list[str], str]:
    """Those to add up, and their decimal mark. `chosen` and `mark` are the admin's answers, if any."""
    if chosen:
        names = list(dict.fromkeys(_named(typed.strip(), columns) for typed in re.split("[+,]", chosen)))
    elif not (names := [name for name in columns if _may_be_money(name, columns[name])]):
        raise Unreadable(NO_BALANCES())
    money, keys = {name: columns[name] for name in names}, set(map(_key, names))
    mark = mark or _decimal_mark(money.values())
    if chosen or len(names) == 1 or (len(names) == 2 and "bank" in keys and keys & _PURSE):
        return names, mark
    for name in names:
        if len(names) > 2 and keys <= _MONEY and _key(name) in _TOTAL and _is_total(name, money, mark):
            return [name], mark
    raise Unreadable(_WHICH_COLUMNS(columns=_listed(names)))


def _key(name: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", name[:100].casefold())


def _listed(names: Collection[str], most: int = 12) -> str:
    return ", ".join(f"`{excerpt(name)}`" for name in list(names)[:most]) + "…" * (len(names) > most)


def _may_be_money(name: str, column: Column) -> bool:
    amounts = (cell for cell in column.values() if _AMOUNT.fullmatch(cell) and not ID.fullmatch(cell))
    return _key(name) in _MONEY or (not _NOT_MONEY.fullmatch(_key(name)) and any(amounts))


def _named(typed: str, names: Collection[str]) -> str:
    exact = [name for name in names if typed in (name, excerpt(name))]
    if len(alike := exact or [name for name in names if _key(name) == _key(typed)]) != 1:
        why = say(
            "`{name}` is not one of the columns {columns}.", name=excerpt(typed), columns=_listed(names)
        )
        raise Unreadable(why)
    return alike[0]


def _decimal_mark(money: Iterable[Column]) -> str:
    shown, unclear = set[str](), []
    for row, cell in (each for column in money for each in column.items() if not each[1].isdecimal()):
        if len(found := readings(cell)) == 1:
            shown.update(found)
        elif found and found["point"] != found["comma"]:
            unclear.append((row, cell))
    if unclear and len(shown) != 1:
        row, cell = min(unclear)
        raise Unreadable(_WHICH_MARK(row=row, number=excerpt(cell)))
    return max(shown, default="point")


def _is_total(name: str, money: dict[str, Column], mark: str) -> bool:
    parts = [column for other, column in money.items() if other != name]
    for row in set[int]().union(*parts):
        total = add_up([money[name]], row, mark)
        # A total that is written but is no finite number proves nothing. Its row is skipped or capped.
        if total.is_finite() or row not in money[name]:
            gap = _QUIET.subtract(total, add_up(parts, row, mark))
            # A bot that keeps floats is off in the last places.
            if gap.is_nan() or abs(gap) >= Decimal("0.01"):
                return False
    return True
