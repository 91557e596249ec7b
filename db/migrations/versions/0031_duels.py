"""The running scores of duels, and the challenges that were not accepted."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger, nullable=False, autoincrement=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "duel_scores",
        *_numbers("account_id", "opponent_id", "wins", "losses"),
        sa.PrimaryKeyConstraint("account_id", "opponent_id", name="pk_duel_scores"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_duel_scores_account_id"),
        sa.ForeignKeyConstraint(["opponent_id"], ["accounts.id"], name="fk_duel_scores_opponent_id"),
    )
    op.create_index("ix_duel_scores_opponent_id", "duel_scores", ["opponent_id"])
    op.create_table(
        "duel_pauses",
        *_numbers("account_id", "made_at"),
        sa.PrimaryKeyConstraint("account_id", name="pk_duel_pauses"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_duel_pauses_account_id"),
    )
    op.create_table(
        "duel_challenges",
        *_numbers("guild_id", "user_id", "interaction_id", "challenger_id", "made_at"),
        sa.Column("declined", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", "interaction_id", name="pk_duel_challenges"),
        sa.ForeignKeyConstraint(["challenger_id"], ["accounts.id"], name="fk_duel_challenges_challenger_id"),
    )
