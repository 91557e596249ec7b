"""Each member's drill."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "drills",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("account_id", name="pk_drills"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_drills_account_id"),
    )
