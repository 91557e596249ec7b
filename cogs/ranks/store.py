"""Each member's points. They are a running total, so they outlast the missions and rounds that gave them."""

from collections.abc import Collection

from sqlalchemy import Connection, Row, select

from db.columns import member_table, number
from db.database import upsert_into
from db.schema import accounts

rank_points = member_table("rank_points", number("points"))


def add_point(connection: Connection, account_id: int) -> int:
    """Gives the new total."""
    first = upsert_into(connection.dialect.name, rank_points).values(account_id=account_id, points=1)
    add = first.on_conflict_do_update(
        index_elements=rank_points.primary_key, set_={"points": rank_points.c.points + 1}
    )
    return int(connection.execute(add.returning(rank_points.c.points)).scalar_one())


def points(connection: Connection, account_ids: Collection[int]) -> dict[int, int]:
    found = connection.execute(select(rank_points).where(rank_points.c.account_id.in_(account_ids)))
    return dict.fromkeys(account_ids, 0) | {row.account_id: row.points for row in found}


def owner(connection: Connection, account_id: int) -> Row[int, str]:
    """An account's user and name."""
    return connection.execute(select(accounts.c.user_id, accounts.c.name).filter_by(id=account_id)).one()


def at_least(connection: Connection, guild_id: int, least: int) -> dict[int, int]:
    """The points of a server's members who have so many, by user."""
    query = select(accounts.c.user_id, rank_points.c.points).join(rank_points)
    found = connection.execute(query.where(accounts.c.guild_id == guild_id, rank_points.c.points >= least))
    return dict(found.all())
