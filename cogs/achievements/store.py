"""The achievements that members have earned, and the past plays that are still to be searched for them."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from sqlalchemy import Connection, Row, delete, select, update

from db import member_rows
from db.columns import member_table, moment, number, text
from db.database import upsert_into
from db.schema import SAME_ROUND, accounts, in_server, plays, rounds

achievements = member_table("achievements", text("key", primary_key=True), moment("earned_at"))

# Only an upgrade adds rows. A member's plays are searched from `next_play` back, and then their row goes.
backfill = member_table("achievement_backfill", number("next_play"), export=lambda _: {})


def earn(connection: Connection, account_id: int, keys: Sequence[str], now: float) -> list[str]:
    """Those of `keys` that the member did not have yet."""
    if not keys:
        return []
    add = upsert_into(connection.dialect.name, achievements).on_conflict_do_nothing()
    rows = [{"account_id": account_id, "key": key, "earned_at": int(now)} for key in keys]
    return sorted(connection.scalars(add.returning(achievements.c.key), rows), key=keys.index)


def earned(connection: Connection, account_id: int) -> dict[str, int]:
    """When each was earned."""
    query = select(achievements.c.key, achievements.c.earned_at)
    return dict(connection.execute(query.where(achievements.c.account_id == account_id)).all())


def servers_to_backfill(connection: Connection, guild_id: int | None) -> list[int]:
    query = select(accounts.c.guild_id).join(backfill).where(in_server(accounts, guild_id))
    return list(connection.scalars(query.distinct()))


def next_batch(connection: Connection, guild_id: int, most: int) -> tuple[list[Row[Any]], list[int]]:
    """Up to `most` plays, each member's newest first, and the accounts that have no more after these."""
    found: list[Row[Any]] = []
    finished: list[int] = []
    waiting = select(backfill).join(accounts).where(accounts.c.guild_id == guild_id)
    for account_id, next_play in connection.execute(waiting.limit(most)).all():
        query = (
            select(plays.c.account_id, plays.c.id, plays.c.seat, rounds.c.record, rounds.c.settled_at)
            .join(rounds, SAME_ROUND)
            .where(plays.c.account_id == account_id, plays.c.id <= next_play)
        )
        found += connection.execute(query.order_by(plays.c.id.desc()).limit(most - len(found)))
        if len(found) == most:
            break
        finished.append(account_id)
    return found, finished


def save_batch(
    connection: Connection, found: Mapping[tuple[int, str], int], last: Row[Any] | None, finished: list[int]
) -> list[int]:
    """`found` is when each account earned each key, and the earliest is kept. `last` ends the batch.

    Gives the account of each achievement that is new.
    """
    # A member who was deleted meanwhile has no row.
    waiting = select(backfill.c.account_id).where(backfill.c.account_id.in_({id_ for id_, _ in found}))
    had = {account_id: earned(connection, account_id) for account_id in connection.scalars(waiting).all()}
    for (account_id, key), at in found.items():
        if account_id in had and at < had[account_id].get(key, inf):
            member_rows.save(connection, achievements, account_id, key=key, earned_at=at)
    if last:
        theirs = backfill.c.account_id == last.account_id
        connection.execute(update(backfill).where(theirs).values(next_play=last.id - 1))
    connection.execute(delete(backfill).where(backfill.c.account_id.in_(finished)))
    return [account_id for account_id, key in found if account_id in had and key not in had[account_id]]
