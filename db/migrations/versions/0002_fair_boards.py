"""Who has left a server, played a tournament or been in an aborted round, and which deletions are old."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("left_at", sa.BigInteger))
    left = sa.text("left_at IS NOT NULL")
    op.create_index(
        "ix_accounts_guild_id_left_at",
        "accounts",
        ["guild_id", "left_at"],
        sqlite_where=left,
        postgresql_where=left,
    )

    op.add_column("tallies", sa.Column("tournaments", sa.BigInteger, nullable=False, server_default="0"))
    # Until now only the tournaments that a member won were counted.
    op.execute("UPDATE tallies SET tournaments = titles WHERE titles IS NOT NULL")

    op.add_column("tombstones", sa.Column("season_ended", sa.Boolean))
    op.execute(
        "UPDATE tombstones SET season_ended = TRUE WHERE EXISTS (SELECT 1 FROM seasons"
        " WHERE seasons.guild_id = tombstones.guild_id AND seasons.ended_at / 86400 > tombstones.erased_on)"
    )

    op.create_table(
        "aborted_plays",
        sa.Column("account_id", sa.BigInteger, nullable=False),
        sa.Column("table_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("number", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("seat", sa.BigInteger),
        sa.PrimaryKeyConstraint("account_id", "table_id", "number", name="pk_aborted_plays"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_aborted_plays_account_id"),
    )
