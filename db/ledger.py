"""The only code that changes a balance. Chips move between two accounts; none are made or lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    Text,
    bindparam,
    case,
    cast,
    exists,
    func,
    insert,
    literal,
    select,
    update,
)
from sqlalchemy.exc import IntegrityError

from blackjack.chips import Chips
from blackjack.table.commands import AlreadyDone
from db.guilds import Guild
from db.prepared import Prepared
from db.schema import accounts, import_rows, transfers


class Grant(StrEnum):
    """Why chips pass between the house and a member away from a table."""

    START = "start"
    DAILY = "daily"
    TOP_UP = "top_up"
    ADMIN = "admin"
    SEASON = "season"
    ERASURE = "erasure"
    MISSION = "mission"
    PURCHASE = "purchase"
    IMPORT = "import"
    # The sum of an account's lines that are no longer kept.
    CARRIED = "carried_forward"


# The one reason for a transfer straight from one member to another.
GIFT = "gift"


class Transfer(NamedTuple):
    source_id: int
    target_id: int
    # A negative amount moves the other way.
    amount: Chips
    reason: str
    # A transfer with the same key is never made again.
    key: str
    actor_id: int | None = None
    note: str | None = None


_APPEND = Prepared(insert(transfers))
_ADJUST = Prepared(
    update(accounts)
    .where(accounts.c.id == bindparam("account"))
    .values(balance=accounts.c.balance + bindparam("free"), worth=accounts.c.worth + bindparam("total"))
)


def post(
    connection: Connection,
    guild_id: int,
    now: float,
    batch: Sequence[Transfer],
    staked: Mapping[int, Chips] | None = None,
) -> None:
    """Append transfers and apply them. `staked` is the change in what each member has in escrow."""
    staked = staked or {}
    rows = []
    change: Counter[int] = Counter()
    for transfer in batch:
        source, target, amount = transfer[:3]
        if amount < 0:
            transfer = transfer._replace(source_id=target, target_id=source, amount=-amount)
        if amount:
            rows.append({**transfer._asdict(), "guild_id": guild_id, "made_at": int(now)})
            change[source] -= amount
            change[target] += amount
    try:
        _APPEND.run(connection, *rows)
    except IntegrityError as error:
        if "unique constraint" in str(error.orig).lower():
            raise AlreadyDone from None
        raise
    adjustments = [
        {"account": account, "free": change[account], "total": change[account] + staked.get(account, 0)}
        for account in change.keys() | staked.keys()
        if change[account] or staked.get(account)
    ]
    _ADJUST.run(connection, *adjustments)


# A failure undoes the whole write, so SQLite need not copy each page to undo one statement.
_UPDATE_MANY = update(accounts).prefix_with("OR FAIL", dialect="sqlite")
_WANTED = import_rows.c.amount - accounts.c.worth
# What an import adds to a member's account, if it lists them. It cannot take their stakes.
IMPORTED_GAIN = (
    select(case((-accounts.c.balance > _WANTED, -accounts.c.balance), else_=_WANTED))
    .where(import_rows.c.guild_id == accounts.c.guild_id, import_rows.c.user_id == accounts.c.user_id)
    .correlate(accounts)
    .scalar_subquery()
)


def reset_bankrolls(
    connection: Connection,
    guild: Guild,
    members: ColumnElement[bool],
    season: int,
    now: float,
    actor_id: int | None,
) -> None:
    """Bring members back to the starting chips, as `post` would, but without fetching a row."""
    start = literal(guild.settings.starting_chips, BigInteger)
    changing = members & (accounts.c.balance != start)
    gain = start - accounts.c.balance
    _record(connection, guild, changing, gain, Grant.SEASON, season, now, actor_id)
    connection.execute(_UPDATE_MANY.where(changing).values(balance=start, worth=accounts.c.worth + gain))


def import_bankrolls(
    connection: Connection,
    guild: Guild,
    members: ColumnElement[bool],
    key: int,
    now: float,
    actor_id: int | None,
) -> None:
    """Set those of the members' bankrolls that are in `import_rows`, stakes included."""
    gain = IMPORTED_GAIN
    changing = members & (gain != 0)
    _record(connection, guild, changing, gain, Grant.IMPORT, key, now, actor_id)
    connection.execute(
        _UPDATE_MANY.where(changing).values(balance=accounts.c.balance + gain, worth=accounts.c.worth + gain)
    )


def open_imported(
    connection: Connection, guild: Guild, last_user: int, key: int, now: float, actor_id: int | None
) -> None:
    """Open an account for each of `import_rows` that has none, up to one user's, with its chips in it."""
    rows = import_rows.c
    due = (rows.guild_id == guild.id) & (rows.user_id <= last_user)
    newest = connection.scalar(select(func.max(accounts.c.id)))
    columns = {
        "guild_id": rows.guild_id,
        "kind": literal("member", Text),
        "user_id": rows.user_id,
        # Until they first use the bot.
        "name": literal("User ", Text) + cast(rows.user_id, Text),
        "balance": rows.amount,
        "worth": rows.amount.label("worth"),
    }
    has_account = exists().where(accounts.c.guild_id == guild.id, accounts.c.user_id == rows.user_id)
    opening = insert(accounts).from_select(list(columns), select(*columns.values()).where(due, ~has_account))
    if connection.execute(opening.execution_options(preserve_rowcount=True)).rowcount:
        with_chips = (accounts.c.guild_id == guild.id) & (accounts.c.id > newest) & (accounts.c.balance > 0)
        _record(connection, guild, with_chips, accounts.c.balance, Grant.IMPORT, key, now, actor_id)


def _record(
    connection: Connection,
    guild: Guild,
    which: ColumnElement[bool],
    gain: ColumnElement[int],
    reason: Grant,
    key: int,
    now: float,
    actor_id: int | None,
) -> None:
    """Append a transfer with the house for each of many members, and apply only the house's side."""
    house = literal(guild.house_id, BigInteger)
    paid = int(connection.scalar(select(func.sum(gain)).select_from(accounts).where(which)) or 0)
    columns = {
        "guild_id": accounts.c.guild_id,
        "source_id": case((gain > 0, house), else_=accounts.c.id),
        "target_id": case((gain > 0, accounts.c.id), else_=house),
        "amount": func.abs(gain),
        "reason": literal(reason.value, Text),
        "key": literal(f"{reason}:{key}:", Text) + cast(accounts.c.id, Text),
        "made_at": literal(int(now), BigInteger),
        "actor_id": literal(actor_id, BigInteger),
    }
    connection.execute(insert(transfers).from_select(list(columns), select(*columns.values()).where(which)))
    connection.execute(
        update(accounts).where(accounts.c.id == guild.house_id).values(balance=accounts.c.balance - paid)
    )
