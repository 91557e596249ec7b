"""Work on all of a server's accounts that is under way."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_index("ix_accounts_guild_id_id", "accounts", ["guild_id", "id"])
    op.create_table(
        "sweeps",
        sa.Column("guild_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("key", sa.BigInteger, nullable=False),
        sa.Column("made_at", sa.BigInteger, nullable=False),
        sa.Column("actor_id", sa.BigInteger),
        sa.Column("done_to", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_sweeps"),
        sa.ForeignKeyConstraint(["actor_id"], ["accounts.id"], name="fk_sweeps_actor_id"),
    )
