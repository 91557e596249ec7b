"""The rounds that members have shared, and what the lobby's channel was told of them lately."""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.create_table(
        "shared_rounds",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("table_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("number", sa.BigInteger, nullable=False, autoincrement=False),
        sa.PrimaryKeyConstraint("account_id", "table_id", "number", name="pk_shared_rounds"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_shared_rounds_account_id"),
    )
    op.create_table(
        "announcements",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("announced_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("account_id", "subject", name="pk_announcements"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_announcements_account_id"),
    )
