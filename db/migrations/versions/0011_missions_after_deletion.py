"""The day of a deleted member's last mission, so that its reward is not earned again."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for table in ("accounts", "tombstones"):
        op.add_column(table, sa.Column("mission_on", sa.BigInteger))
