"""What admins should hear of, because nobody was there to see it. The latest of each kind is kept."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select, update

from db.schema import alerts, in_server


def add(connection: Connection, guild_id: int, kind: str, now: float) -> None:
    clear(connection, guild_id, [kind])
    connection.execute(insert(alerts).values(guild_id=guild_id, kind=kind, raised_at=int(now), told=False))


def clear(connection: Connection, guild_id: int, kinds: Collection[str]) -> None:
    connection.execute(delete(alerts).where(alerts.c.guild_id == guild_id, alerts.c.kind.in_(kinds)))


def since(connection: Connection, guild_id: int, moment: float) -> dict[str, int]:
    """With the time of each, newest first."""
    query = select(alerts).where(alerts.c.guild_id == guild_id, alerts.c.raised_at > int(moment))
    rows = connection.execute(query.order_by(alerts.c.raised_at.desc(), alerts.c.kind))
    return {row.kind: row.raised_at for row in rows}


def take_untold(connection: Connection, guild_id: int) -> dict[str, int]:
    untold = update(alerts).where(alerts.c.guild_id == guild_id, ~alerts.c.told).values(told=True)
    return {row.kind: row.raised_at for row in connection.execute(untold.returning(alerts))}


def servers_untold(connection: Connection, guild_id: int | None) -> set[int]:
    query = select(alerts.c.guild_id).where(in_server(alerts, guild_id), ~alerts.c.told)
    return set(connection.scalars(query))
