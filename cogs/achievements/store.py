"""The achievements that members have earned, and the past plays that are still to be searched for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Row, delete, select, update

from db import member_rows
from db.columns import member_table, moment, number, text
from db.database import upsert_into
from db.schema import SAME_ROUND, accounts, in_server, plays, rounds

achievements = member_table("achievements", text("key", primary_key=True), moment("earned_at"))

# Only an upgrade adds rows. A member's plays are searched from `next_play` back, and then their row goes.
backfill = member_table("achievement_backfill", number("next_play"), export=lambda _: {})


class Batch(NamedTuple):
    account_id: int
    # Newest first.
    plays: Sequence[Row[int, int, str, int]]
    is_last: bool


def earn(connection: Connection, account_id: int, keys: Sequence[str], now: float) -> list[str]:
    """Those of `keys` that the member did not have yet."""
    if not keys:
        return []
    add = upsert_into(connection.dialect.name, achievements).on_conflict_do_nothing()
    rows = [{"account_id": account_id, "key": key, "earned_at": int(now)} for key in keys]
    return sorted(connection.scalars(add.returning(achievements.c.key), rows), key=keys.index)


def earned(connection: Connection, account_id: int) -> set[str]:
    return set(connection.scalars(select(achievements.c.key).filter_by(account_id=account_id)))


def backdate(connection: Connection, account_id: int, earned_at: Mapping[str, int]) -> None:
    for key, at in earned_at.items():
        member_rows.save(connection, achievements, account_id, key=key, earned_at=at)


def servers_to_backfill(connection: Connection, guild_id: int | None) -> list[int]:
    query = select(accounts.c.guild_id).join(backfill).where(in_server(accounts, guild_id))
    return list(connection.scalars(query.distinct()))


def next_batch(connection: Connection, guild_id: int, most: int) -> Batch | None:
    """Some of the plays of one member who is waiting."""
    waiting = select(backfill).join(accounts).where(accounts.c.guild_id == guild_id)
    if not (member := connection.execute(waiting.limit(1)).first()):
        return None
    query = (
        select(plays.c.id, plays.c.seat, rounds.c.record, rounds.c.settled_at)
        .join(rounds, SAME_ROUND)
        .where(plays.c.account_id == member.account_id, plays.c.id <= member.next_play)
    )
    found = connection.execute(query.order_by(plays.c.id.desc()).limit(most)).all()
    return Batch(member.account_id, found, len(found) < most)


def move_on(connection: Connection, batch: Batch) -> bool:
    """Past a batch that has been searched. False if its member is no longer waiting."""
    change = delete(backfill) if batch.is_last else update(backfill).values(next_play=batch.plays[-1].id - 1)
    return bool(connection.execute(change.filter_by(account_id=batch.account_id)).rowcount)
