"""What was announced lately, and of whom."""

from sqlalchemy import Connection, Table, func, select

from db import member_rows
from db.columns import DAY, member_table, moment, text
from db.schema import accounts

# Longer than a week, which is the longest that a subject lasts.
_KEPT_DAYS = 9

announcements: Table = member_table(
    "announcements",
    text("subject", primary_key=True),
    moment("announced_at"),
    expired=lambda now: announcements.c.announced_at < now - _KEPT_DAYS * DAY,
)


def count_since(connection: Connection, guild_id: int, since: float) -> int:
    recent = select(func.count()).select_from(announcements).where(announcements.c.announced_at >= int(since))
    server = select(accounts.c.guild_id).where(accounts.c.id == announcements.c.account_id).scalar_subquery()
    return connection.execute(recent.where(server == guild_id)).scalar_one()


def add(connection: Connection, account_id: int, subject: str, now: float) -> bool:
    """False if it has been said of them already."""
    return member_rows.add_once(connection, announcements, account_id, subject=subject, announced_at=int(now))
