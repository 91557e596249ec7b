"""Folding old transfers into one for each account, between it and the house."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, delete, exists, insert, select, true

from db import guilds, pools, rivals
from db.columns import metadata
from db.ledger import GIFT, Grant
from db.schema import accounts, transfers


def candidates(before: int) -> Select[int, int, bool]:
    old = transfers.c.made_at < before
    return select(transfers.c.id, transfers.c.guild_id, old).where(transfers.c.reason != Grant.CARRIED)


def fold(connection: Connection, guild_id: int, ids: Sequence[int]) -> bool:
    """Fold a server's oldest lines. False if it had to stop, at a pool that is still open."""
    by_id = select(transfers).where(transfers.c.id.in_(ids), transfers.c.reason != Grant.CARRIED)
    # On SQLite, the id of a row that has gone can pass to another server's.
    asked = [line for line in connection.execute(by_id.order_by(transfers.c.id)) if line.guild_id == guild_id]
    open_pools = pools.open_ids(connection)
    lines = list(takewhile(lambda line: line.target_id not in open_pools, asked))
    if lines:
        bought_into = {line.target_id for line in lines if line.reason == pools.Reason.BUY_IN}
        rivals.keep_pools(connection, bought_into)
        gifts = [(line.target_id, line.source_id, line.amount) for line in lines if line.reason == GIFT]
        rivals.keep(connection, gifts)
        _carry(connection, guild_id, lines)
    return len(lines) == len(asked)


def _carry(connection: Connection, guild_id: int, lines: Sequence[Row[Any]]) -> None:
    house = guilds.open_guild(connection, guild_id).house_id
    touched = {account for line in lines for account in (line.source_id, line.target_id)} - {house}
    earlier = connection.execute(select(transfers).where(transfers.c.key.in_(map(_key, touched)))).all()
    nets: Counter[int] = Counter()
    made_at: dict[int, int] = {}
    # It takes the id of a line that it replaces, so that it comes first in the account's ledger.
    places: dict[int, dict[str, int]] = {}
    for line in (*earlier, *lines):
        nets[line.source_id] -= line.amount
        nets[line.target_id] += line.amount
        made_at[line.source_id] = made_at[line.target_id] = line.made_at
        places.setdefault(line.target_id, {"id": line.id})
    connection.execute(delete(transfers).where(transfers.c.id.in_([line.id for line in (*earlier, *lines)])))
    carried = [
        {
            **places.get(account, {}),
            "guild_id": guild_id,
            "source_id": house if net > 0 else account,
            "target_id": account if net > 0 else house,
            "amount": abs(net),
            "reason": Grant.CARRIED,
            "key": _key(account),
            "made_at": made_at[account],
        }
        for account in touched
        if (net := nets[account])
    ]
    # An account that was paid nothing has no id to take: an escrow, if the lines end within a settlement.
    for placed in (True, False):
        if rows := [row for row in carried if ("id" in row) == placed]:
            connection.execute(insert(transfers), rows)


def _key(account_id: int) -> str:
    return f"carried:{account_id}"


def escrows(_before: int) -> Select[int, int, bool]:
    """Each table and pool had an account, which can go once nothing names it."""
    return select(accounts.c.id, accounts.c.guild_id, true()).where(*_unused_escrow())


def drop_escrows(connection: Connection, _guild_id: int, ids: Sequence[int]) -> bool:
    connection.execute(delete(accounts).where(accounts.c.id.in_(ids), *_unused_escrow()))
    return True


def _unused_escrow() -> list[ColumnElement[bool]]:
    holders = [table.c.escrow_id for table in metadata.tables.values() if "escrow_id" in table.c]
    named = [
        exists().where(column == accounts.c.id)
        for column in (*transfers.c["source_id", "target_id"], *holders)
    ]
    return [accounts.c.kind == "escrow", accounts.c.balance == 0, *(~each for each in named)]
