"""The roles that members have bought in the shop."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.create_table(
        "bought_roles",
        sa.Column("account_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("role_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("price", sa.BigInteger, nullable=False),
        sa.Column("days", sa.BigInteger, nullable=False),
        sa.Column("bought_at", sa.BigInteger, nullable=False),
        sa.Column("delivered", sa.Boolean, nullable=False),
        sa.Column("ends_at", sa.BigInteger),
        sa.PrimaryKeyConstraint("account_id", "role_id", name="pk_bought_roles"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_bought_roles_account_id"),
    )
