"""Who has turned their avatar off."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.create_table(
        "hidden_avatars",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("account_id", name="pk_hidden_avatars"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_hidden_avatars_account_id"),
    )
