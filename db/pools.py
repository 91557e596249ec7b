"""Prize pools: escrows that members buy into, for a feature's game."""

from enum import StrEnum

from sqlalchemy import Connection, Table, delete, insert, select

from db import guilds
from db.columns import metadata
from db.schema import pools


class Reason(StrEnum):
    BUY_IN = "buy_in"
    REFUND = "buy_in_refund"
    FORFEIT = "forfeit"
    PRIZE = "prize"
    ADDED = "added_prize"


def open_pool(connection: Connection, guild_id: int) -> int:
    """Until it is closed, the audit lets it hold chips, and its transfers are not folded."""
    escrow_id = guilds.open_account(connection, guild_id, "escrow")
    connection.execute(insert(pools).values(escrow_id=escrow_id))
    return escrow_id


def close(connection: Connection, escrow_id: int) -> None:
    connection.execute(delete(pools).where(pools.c.escrow_id == escrow_id))


def open_ids(connection: Connection) -> set[int]:
    return set(connection.scalars(select(pools.c.escrow_id)))


def game_tables() -> list[Table]:
    """Those marked `info={"game": True}`. Each has `guild_id`, `channel_id`, `escrow_id` and JSON `state`."""
    return [table for table in metadata.tables.values() if table.info.get("game")]
