"""Members' progress in the missions, and what each has paid."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Index, Table, func, select

from blackjack.chips import Chips
from db import columns, member_rows
from db.columns import DAY, OnDeletion, amount, counter, member_table, number, text
from db.database import upsert_into
from db.schema import accounts

missions: Table = member_table(
    "missions",
    columns.day("day", primary_key=True),
    text("key", primary_key=True),
    number("guild_id"),
    counter("progress"),
    # Null until it is finished.
    amount("reward", nullable=True),
    Index(None, "guild_id", "day"),
    # The week's goal counts the missions since Monday.
    expired=lambda now: missions.c.day < int(now // DAY) - 7,
)

# The day of the last mission that a member finished before they deleted their data.
pauses = member_table("mission_pauses", columns.day("day"), on_deletion=OnDeletion.RESTORE_ON_RETURN)

# A member's share in the week's goal is stored as a mission of that week's Monday.
GOAL = "goal"


class Contributor(NamedTuple):
    """A member who has finished missions in a week."""

    account_id: int
    user_id: int
    missions: int
    shares_goal: bool


def advance(
    connection: Connection, guild_id: int, account_id: int, day: int, steps: Mapping[str, int]
) -> dict[str, int]:
    """Add to a member's progress, and give the sums. Both are by key."""
    add = upsert_into(connection.dialect.name, missions)
    further = add.on_conflict_do_update(
        index_elements=missions.primary_key, set_={"progress": missions.c.progress + add.excluded.progress}
    )
    whose = {"guild_id": guild_id, "account_id": account_id, "day": day}
    rows = [{**whose, "key": key, "progress": count} for key, count in steps.items()]
    return dict(connection.execute(further.returning(missions.c.key, missions.c.progress), rows).all())


def finish(connection: Connection, guild_id: int, account_id: int, day: int, key: str, reward: Chips) -> None:
    member_rows.save(connection, missions, account_id, guild_id=guild_id, day=day, key=key, reward=reward)


def progress(connection: Connection, account_id: int, day: int) -> dict[str, int]:
    query = select(missions.c.key, missions.c.progress).where(
        missions.c.account_id == account_id, missions.c.day == day
    )
    return dict(connection.execute(query).all())


def contributors(connection: Connection, guild_id: int, monday: int) -> list[Contributor]:
    is_goal = missions.c.key == GOAL
    query = (
        select(
            accounts.c.id, accounts.c.user_id, func.count().filter(~is_goal), func.count().filter(is_goal) > 0
        )
        .join(missions)
        .where(missions.c.guild_id == guild_id, missions.c.day >= monday, missions.c.reward.is_not(None))
        .group_by(accounts.c.id)
        .order_by(accounts.c.id)
    )
    return [Contributor(*row) for row in connection.execute(query)]


def pause(connection: Connection, account_id: int) -> None:
    """Deleting one's data forgets the week's rewards, which could otherwise be earned again."""
    theirs = missions.c.account_id == account_id, missions.c.reward.is_not(None)
    if day := connection.scalar(select(func.max(missions.c.day)).where(*theirs)):
        member_rows.save(connection, pauses, account_id, day=day)


def is_paused(connection: Connection, account_id: int, monday: int) -> bool:
    last = member_rows.find(connection, pauses, account_id)
    return last is not None and last.day >= monday
