"""Achievements, missions and the shop's looks. Every past round is marked to be searched for achievements."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _create(name: str, key: tuple[str, ...], *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("account_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("account_id", *key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=f"fk_{name}_account_id"),
    )


def upgrade() -> None:
    _create("achievements", ("key",), sa.Column("earned_at", sa.BigInteger, nullable=False))
    _create("purchases", ("key",), sa.Column("bought_at", sa.BigInteger, nullable=False))
    _create(
        "missions",
        ("day", "key"),
        sa.Column("day", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("progress", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("reward", sa.BigInteger),
        sa.Column("owed", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_index("ix_missions_guild_id_day", "missions", ["guild_id", "day"])

    op.add_column("accounts", sa.Column("looks", sa.Text))
    op.add_column("accounts", sa.Column("unsearched_play", sa.BigInteger))
    waiting = sa.text("unsearched_play IS NOT NULL")
    op.create_index(
        "ix_accounts_guild_id_unsearched_play",
        "accounts",
        ["guild_id", "unsearched_play"],
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
    op.execute(
        "UPDATE accounts SET unsearched_play = (SELECT max(id) FROM plays WHERE account_id = accounts.id)"
        " WHERE user_id IS NOT NULL"
    )
    # A tournament has no date of its own, so these take that of the member's first prize, or of today.
    first_prize = "(SELECT min(made_at) FROM transfers WHERE target_id = account_id AND reason = 'prize')"
    won = f"{first_prize} IS NOT NULL"
    earned = {"contender": f"tournaments > 0 OR {won}", "prize": won, "champion": "titles > 0"}
    for key, condition in earned.items():
        op.execute(
            "INSERT INTO achievements (account_id, key, earned_at)"
            f" SELECT account_id, '{key}', coalesce({first_prize}, {int(time.time())}) FROM tallies"
            f" WHERE period = 'life' AND ({condition})"
        )
