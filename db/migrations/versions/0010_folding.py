"""What stays of rounds and ledger lines that are no longer kept."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "past_nets",
        sa.Column("account_id", sa.BigInteger, nullable=False),
        sa.Column("other_id", sa.BigInteger, nullable=False),
        sa.Column("net", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("account_id", "other_id", name="pk_past_nets"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_past_nets_account_id"),
        sa.ForeignKeyConstraint(["other_id"], ["accounts.id"], name="fk_past_nets_other_id"),
    )
    op.create_index("ix_past_nets_other_id", "past_nets", ["other_id"])
    op.add_column("accounts", sa.Column("netted", sa.Boolean))
    op.add_column("guilds", sa.Column("rounds_dropped", sa.Boolean))
    for table in ("tables", "tournaments"):
        op.create_index(f"ix_{table}_escrow_id", table, ["escrow_id"])
