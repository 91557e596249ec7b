"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("balance", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("worth", sa.BigInteger(), nullable=True),
        sa.Column("daily_on", sa.BigInteger(), nullable=True),
        sa.Column("challenge_on", sa.BigInteger(), nullable=True),
        sa.Column("break_until", sa.BigInteger(), nullable=True),
        sa.Column("erase_asked_at", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("kind = 'house' OR balance >= 0", name=op.f("ck_accounts_no_overdraft")),
        sa.CheckConstraint("kind IN ('member', 'escrow', 'house')", name=op.f("ck_accounts_kind")),
        sa.CheckConstraint(
            "balance BETWEEN -9000000000000000000 AND 9000000000000000000",
            name=op.f("ck_accounts_no_overflow"),
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_accounts")),
        sa.UniqueConstraint("guild_id", "user_id", name=op.f("uq_accounts_guild_id_user_id")),
    )
    op.create_index(
        op.f("ix_accounts_erase_asked_at"),
        "accounts",
        ["erase_asked_at"],
        unique=False,
        sqlite_where=sa.text("erase_asked_at IS NOT NULL"),
        postgresql_where=sa.text("erase_asked_at IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_accounts_guild_id_worth_id"),
        "accounts",
        ["guild_id", "worth", "id"],
        unique=False,
        sqlite_where=sa.text("worth IS NOT NULL"),
        postgresql_where=sa.text("worth IS NOT NULL"),
    )
    op.create_table(
        "claims",
        sa.Column("slot", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("interaction_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("slot", name=op.f("pk_claims")),
    )
    op.create_table(
        "meta",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_meta")),
    )
    op.create_table(
        "next_shoes",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "place", name=op.f("pk_next_shoes")),
    )
    op.create_table(
        "rounds",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.Column("settled_at", sa.BigInteger(), nullable=False),
        sa.Column("ungraded", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("table_id", "number", name=op.f("pk_rounds")),
    )
    op.create_index(
        op.f("ix_rounds_guild_id_settled_at"),
        "rounds",
        ["guild_id", "settled_at"],
        unique=False,
        sqlite_where=sa.text("ungraded IS NOT NULL"),
        postgresql_where=sa.text("ungraded IS NOT NULL"),
    )
    op.create_table(
        "shoes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        sa.Column("first_round", sa.BigInteger(), nullable=False),
        sa.Column("last_round", sa.BigInteger(), nullable=False),
        sa.Column("cards_before", sa.BigInteger(), nullable=False),
        sa.Column("cards_after", sa.BigInteger(), nullable=False),
        sa.Column("decks", sa.BigInteger(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("cut", sa.Text(), nullable=False),
        sa.Column("retired_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_shoes")),
    )
    op.create_index(op.f("ix_shoes_guild_id_id"), "shoes", ["guild_id", "id"], unique=False)
    op.create_index(op.f("ix_shoes_guild_id_place_id"), "shoes", ["guild_id", "place", "id"], unique=False)
    op.create_index(op.f("ix_shoes_table_id_last_round"), "shoes", ["table_id", "last_round"], unique=False)
    op.create_table(
        "tombstones",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_hash", sa.Text(), nullable=False),
        sa.Column("erased_on", sa.BigInteger(), nullable=False),
        sa.Column("daily_on", sa.BigInteger(), nullable=True),
        sa.Column("challenge_on", sa.BigInteger(), nullable=True),
        sa.Column("break_until", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "user_hash", name=op.f("pk_tombstones")),
    )
    op.create_table(
        "challenges",
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("streak", sa.BigInteger(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_challenges_account_id")),
        sa.PrimaryKeyConstraint("account_id", "day", name=op.f("pk_challenges")),
    )
    op.create_index(
        op.f("ix_challenges_guild_id_day_score"), "challenges", ["guild_id", "day", "score"], unique=False
    )
    op.create_table(
        "guilds",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("house_id", sa.BigInteger(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("removed_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["house_id"], ["accounts.id"], name=op.f("fk_guilds_house_id")),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_guilds")),
    )
    op.create_index(op.f("ix_guilds_house_id"), "guilds", ["house_id"], unique=False)
    op.create_table(
        "plays",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.BigInteger(), nullable=False),
        sa.Column("seat", sa.BigInteger(), nullable=True),
        sa.Column("net", sa.BigInteger(), nullable=False),
        sa.Column("bankroll", sa.BigInteger(), nullable=False),
        sa.Column("edge_cost", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("mistake_cost", sa.BigInteger(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_plays_account_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_plays")),
    )
    op.create_index(op.f("ix_plays_account_id_id"), "plays", ["account_id", "id"], unique=False)
    op.create_index(op.f("ix_plays_table_id_number"), "plays", ["table_id", "number"], unique=False)
    op.create_table(
        "season_winners",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("position", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_season_winners_account_id")),
        sa.PrimaryKeyConstraint("guild_id", "season", "board", "position", name=op.f("pk_season_winners")),
    )
    op.create_index(op.f("ix_season_winners_account_id"), "season_winners", ["account_id"], unique=False)
    op.create_table(
        "seasons",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_by", sa.BigInteger(), nullable=False),
        sa.Column("cause", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["ended_by"], ["accounts.id"], name=op.f("fk_seasons_ended_by")),
        sa.PrimaryKeyConstraint("guild_id", "season", name=op.f("pk_seasons")),
    )
    op.create_index(op.f("ix_seasons_ended_by"), "seasons", ["ended_by"], unique=False)
    op.create_table(
        "tables",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("tournament_id", sa.BigInteger(), nullable=True),
        sa.Column("escrow_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("seated", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["escrow_id"], ["accounts.id"], name=op.f("fk_tables_escrow_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tables")),
    )
    op.create_index(op.f("ix_tables_guild_id_place"), "tables", ["guild_id", "place"], unique=False)
    op.create_table(
        "tallies",
        sa.Column("account_id", sa.BigInteger(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("rounds", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("wins", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("pushes", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("naturals", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("net", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("streak", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("best_streak", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("dealer_rounds", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("dealer_net", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("decisions", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("correct", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("edge_cost", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("mistake_cost", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("profit", sa.BigInteger(), nullable=True),
        sa.Column("best_cashout", sa.BigInteger(), nullable=True),
        sa.Column("accuracy", sa.BigInteger(), nullable=True),
        sa.Column("titles", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name=op.f("fk_tallies_account_id")),
        sa.PrimaryKeyConstraint("account_id", "period", name=op.f("pk_tallies")),
    )
    op.create_index(
        op.f("ix_tallies_guild_id_period_accuracy_account_id"),
        "tallies",
        ["guild_id", "period", "accuracy", "account_id"],
        unique=False,
        sqlite_where=sa.text("accuracy IS NOT NULL"),
        postgresql_where=sa.text("accuracy IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_tallies_guild_id_period_best_cashout_account_id"),
        "tallies",
        ["guild_id", "period", "best_cashout", "account_id"],
        unique=False,
        sqlite_where=sa.text("best_cashout IS NOT NULL"),
        postgresql_where=sa.text("best_cashout IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_tallies_guild_id_period_profit_account_id"),
        "tallies",
        ["guild_id", "period", "profit", "account_id"],
        unique=False,
        sqlite_where=sa.text("profit IS NOT NULL"),
        postgresql_where=sa.text("profit IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_tallies_guild_id_period_titles_account_id"),
        "tallies",
        ["guild_id", "period", "titles", "account_id"],
        unique=False,
        sqlite_where=sa.text("titles IS NOT NULL"),
        postgresql_where=sa.text("titles IS NOT NULL"),
    )
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("escrow_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["escrow_id"], ["accounts.id"], name=op.f("fk_tournaments_escrow_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
    )
    op.create_index(op.f("ix_tournaments_guild_id"), "tournaments", ["guild_id"], unique=False)
    op.create_table(
        "transfers",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("source_id", sa.BigInteger(), nullable=False),
        sa.Column("target_id", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("actor_id", sa.BigInteger(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.CheckConstraint("amount > 0 AND source_id <> target_id", name=op.f("ck_transfers_moves_chips")),
        sa.ForeignKeyConstraint(["actor_id"], ["accounts.id"], name=op.f("fk_transfers_actor_id")),
        sa.ForeignKeyConstraint(["source_id"], ["accounts.id"], name=op.f("fk_transfers_source_id")),
        sa.ForeignKeyConstraint(["target_id"], ["accounts.id"], name=op.f("fk_transfers_target_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_transfers")),
        sa.UniqueConstraint("key", name=op.f("uq_transfers_key")),
    )
    op.create_index(
        op.f("ix_transfers_actor_id"),
        "transfers",
        ["actor_id"],
        unique=False,
        sqlite_where=sa.text("actor_id IS NOT NULL"),
        postgresql_where=sa.text("actor_id IS NOT NULL"),
    )
    op.create_index(
        op.f("ix_transfers_guild_id"),
        "transfers",
        ["guild_id"],
        unique=False,
        sqlite_where=sa.text("note IS NOT NULL"),
        postgresql_where=sa.text("note IS NOT NULL"),
    )
    op.create_index(op.f("ix_transfers_source_id_id"), "transfers", ["source_id", "id"], unique=False)
    op.create_index(op.f("ix_transfers_target_id_id"), "transfers", ["target_id", "id"], unique=False)
