"""A member's choice to have no reminders, and their count of bluffs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("reminders_off", sa.Boolean))
    op.add_column("tallies", sa.Column("bluffs", sa.BigInteger, nullable=False, server_default="0"))
