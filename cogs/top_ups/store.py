"""How many top-ups each member has had today."""

from sqlalchemy import Connection

from db import member_rows
from db.columns import OnDeletion, day, member_table, number

top_ups = member_table("top_ups", day("day"), number("taken"), on_deletion=OnDeletion.RESTORE_ON_RETURN)


def on_day(connection: Connection, account_id: int, today: int) -> tuple[int, int]:
    """The day, and how many they have had on it."""
    last = member_rows.find(connection, top_ups, account_id)
    # A later day counts too, so that setting the clock back cannot renew them.
    return (last.day, last.taken) if last and last.day >= today else (today, 0)
