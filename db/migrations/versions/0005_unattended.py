"""Schedules, alerts for admins, and who has earned or been given a role."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, nullable=False, autoincrement=False)


def upgrade() -> None:
    op.create_table(
        "schedules",
        _key("guild_id"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("due_at", sa.BigInteger),
        sa.Column("last_at", sa.BigInteger, nullable=False),
        sa.Column("tournament_id", sa.BigInteger),
        sa.PrimaryKeyConstraint("guild_id", "kind", name="pk_schedules"),
    )
    op.create_table(
        "alerts",
        _key("guild_id"),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("raised_at", sa.BigInteger, nullable=False),
        sa.Column("told", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "kind", name="pk_alerts"),
    )
    op.create_table(
        "champions",
        _key("guild_id"),
        _key("user_id"),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_champions"),
    )
    op.create_table(
        "role_holders",
        _key("guild_id"),
        _key("role_id"),
        _key("user_id"),
        sa.Column("given", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "role_id", "user_id", name="pk_role_holders"),
    )
