"""The tables. Amounts are hundredths of a chip, times are Unix seconds, and days count from 1970.

Only `accounts` and what is still open name Discord users. The rest names accounts, so that
deleting a member unlinks their past and rewrites none of it.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
    exists,
    true,
)
from sqlalchemy import text as sql

from db.columns import (
    OnDeletion,
    account,
    amount,
    counter,
    day,
    key,
    member_table,
    metadata,
    number,
    text,
)


def _serial() -> Column[int]:
    # SQLite numbers a key by itself only if its type is exactly INTEGER.
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _index_where(condition: str, *columns: str) -> Index:
    return Index(None, *columns, sqlite_where=sql(condition), postgresql_where=sql(condition))


def in_server(table: Table, guild_id: int | None) -> ColumnElement[bool]:
    """None is every server."""
    return true() if guild_id is None else table.c.guild_id == guild_id


meta = Table("meta", metadata, Column("key", Text, primary_key=True), text("value"))

# The latest interactions, in a ring, where several processes share the database.
claims = Table("claims", metadata, key("slot"), number("interaction_id"))

guilds = Table(
    "guilds",
    metadata,
    key("guild_id"),
    account("house_id"),
    text("settings"),
    # When the bot was removed, or a personal bankroll last used. The data goes some time after.
    number("removed_at", nullable=True),
    # Set while its rows are deleted, a batch at a time.
    Column("deleting", Boolean),
    # Set once any of its rounds has been deleted for its age.
    Column("rounds_dropped", Boolean),
    # Deleting an account looks for the rows that name it.
    Index(None, "house_id"),
)

accounts = Table(
    "accounts",
    metadata,
    _serial(),
    number("guild_id"),
    text("kind"),
    counter("balance"),
    # The rest is for members, and is cleared when one is deleted.
    number("user_id", nullable=True),
    text("name", nullable=True),
    # The balance plus the member's stakes in escrow.
    number("worth", nullable=True),
    number("daily_on", nullable=True),
    number("break_until", nullable=True),
    # When deletion was asked for, while it waits for open rounds to settle.
    number("erase_asked_at", nullable=True),
    # When the member was found to have left the server. It keeps them off the boards.
    number("left_at", nullable=True),
    Column("reminders_off", Boolean),
    # How much of their worth is starting chips, dailies and top-ups, which cannot be given away.
    number("handouts", nullable=True),
    # Set on a prize pool whose results are in `past_nets`.
    Column("netted", Boolean),
    CheckConstraint("kind IN ('member', 'escrow', 'house')", name="kind"),
    CheckConstraint("kind = 'house' OR balance >= 0", name="no_overdraft"),
    # SQLite would turn an overflowing integer into a float, and lose chips without a word.
    CheckConstraint("balance BETWEEN -9000000000000000000 AND 9000000000000000000", name="no_overflow"),
    UniqueConstraint("guild_id", "user_id"),
    Index(None, "guild_id", "id"),
    _index_where("worth IS NOT NULL", "guild_id", "worth", "id"),
    _index_where("erase_asked_at IS NOT NULL", "erase_asked_at"),
    _index_where("left_at IS NOT NULL", "guild_id", "left_at"),
)

transfers = Table(
    "transfers",
    metadata,
    _serial(),
    number("guild_id"),
    account("source_id"),
    account("target_id"),
    number("amount"),
    text("reason"),
    text("key"),
    number("made_at"),
    # The admin who ordered it, and the reason that they gave.
    account("actor_id", nullable=True),
    text("note", nullable=True),
    CheckConstraint("amount > 0 AND source_id <> target_id", name="moves_chips"),
    UniqueConstraint("key"),
    Index(None, "source_id", "id"),
    Index(None, "target_id", "id"),
    _index_where("actor_id IS NOT NULL", "actor_id"),
    _index_where("note IS NOT NULL", "guild_id"),
)

tables = Table(
    "tables",
    metadata,
    key("id"),
    number("guild_id"),
    number("channel_id"),
    # Set where that channel is a thread.
    number("parent_channel", nullable=True),
    # "channel:<channel id>" or "solo:<account id>". A place has one open table, and keeps its next shoes.
    text("place"),
    # The member whose private table it is.
    number("owner_id", nullable=True),
    number("tournament_id", nullable=True),
    account("escrow_id"),
    number("message_id", nullable=True),
    number("version"),
    # The seated members' ids, each between spaces.
    text("seated"),
    text("state"),
    # A closed table stays until its last drawing has been shown.
    Column("closed", Boolean, nullable=False),
    Index(None, "guild_id", "place"),
    Index(None, "escrow_id"),
)

# The threads that the bot makes for a channel's further tables. Each is used again and again.
table_threads = Table(
    "table_threads",
    metadata,
    key("guild_id"),
    key("parent_channel"),
    # In its name. The table in the channel itself is the first.
    key("number"),
    # None until Discord has made it.
    number("thread_id", nullable=True),
    Column("archived", Boolean, nullable=False),
)

next_shoes = Table(
    "next_shoes", metadata, key("guild_id"), Column("place", Text, primary_key=True), text("state")
)

shoes = Table(
    "shoes",
    metadata,
    _serial(),
    number("guild_id"),
    text("place"),
    number("table_id"),
    number("first_round"),
    number("last_round"),
    # Cards that its first round took from earlier shoes, and its last from later ones.
    number("cards_before"),
    number("cards_after"),
    number("decks"),
    text("secret"),
    text("cut"),
    number("retired_at"),
    Index(None, "guild_id", "id"),
    Index(None, "guild_id", "place", "id"),
    Index(None, "table_id", "last_round"),
)

rounds = Table(
    "rounds",
    metadata,
    key("table_id"),
    key("number"),
    number("guild_id"),
    # The record, with those of the notes in `db/rounds.py` that apply.
    text("record"),
    number("settled_at"),
    # Set until the coach has graded it.
    number("ungraded", nullable=True),
    _index_where("ungraded IS NOT NULL", "guild_id", "settled_at"),
)

plays = Table(
    "plays",
    metadata,
    _serial(),
    account("account_id"),
    number("table_id"),
    number("number"),
    # Null for the member who dealt.
    number("seat", nullable=True),
    number("net"),
    number("bankroll"),
    counter("edge_cost"),
    counter("mistake_cost"),
    # Set on a personal hand that was played out for its member, until they are shown it.
    Column("unseen", Boolean),
    Index(None, "account_id", "id"),
    Index(None, "table_id", "number"),
)
# Joins a play to its round.
SAME_ROUND = (rounds.c.table_id == plays.c.table_id) & (rounds.c.number == plays.c.number)
# A member's latest plays outlive their rounds, for /stats.
ROUND_IS_KEPT = exists().where(SAME_ROUND).correlate(plays)

# What one member had from another, in rounds and transfers that are no longer kept. The lower id is first.
past_nets = Table(
    "past_nets",
    metadata,
    account("account_id", primary_key=True),
    account("other_id", primary_key=True),
    number("net"),
    Index(None, "other_id"),
)

# Who was in a round that was aborted. It has no result, so it is in no history or statistic.
aborted_plays = Table(
    "aborted_plays",
    metadata,
    account("account_id", primary_key=True),
    key("table_id"),
    key("number"),
    number("seat", nullable=True),
)

# What the boards rank by. Each is null until the member has earned a place.
SCORES = ("profit", "best_cashout", "accuracy", "titles")

tallies = Table(
    "tallies",
    metadata,
    account("account_id", primary_key=True),
    # "life" for /stats; "season" and a week such as "2026-W52" for the boards.
    Column("period", Text, primary_key=True),
    number("guild_id"),
    *map(counter, ("rounds", "wins", "pushes", "naturals", "net", "streak", "best_streak")),
    *map(counter, ("dealer_rounds", "dealer_net", "bluffs")),
    *map(counter, ("decisions", "correct", "edge_cost", "mistake_cost")),
    *(number(score, nullable=True) for score in SCORES),
    counter("tournaments"),
    *(_index_where(f"{score} IS NOT NULL", "guild_id", "period", score, "account_id") for score in SCORES),
)

# What a member had won from other members, less its refills, on the last day that it changed.
allowances = member_table("allowances", day("day"), amount("used"), on_deletion=OnDeletion.RESTORE_ON_RETURN)

season_winners = Table(
    "season_winners",
    metadata,
    key("guild_id"),
    key("season"),
    Column("board", Text, primary_key=True),
    key("position"),
    account("account_id"),
    number("score"),
    Index(None, "account_id"),
)

seasons = Table(
    "seasons",
    metadata,
    key("guild_id"),
    key("season"),
    number("ended_at"),
    account("ended_by"),
    # The confirmation that ended it, so that it ends only one.
    number("cause"),
    Index(None, "ended_by"),
)

# All that is kept of a deleted member, so that deleting neither ends a break nor earns chips.
tombstones = Table(
    "tombstones",
    metadata,
    key("guild_id"),
    Column("user_hash", Text, primary_key=True),
    number("erased_on"),
    number("daily_on", nullable=True),
    number("break_until", nullable=True),
    # Set when a season ends. Everyone starts afresh then, so starting chips are no longer withheld.
    Column("season_ended", Boolean),
    # As JSON, their rows of the tables that are restored on their return.
    text("kept", nullable=True),
)

# The escrows of features' open games. The stakes of a table are not among them.
pools = Table("pools", metadata, account("escrow_id", primary_key=True))


alerts = Table(
    "alerts",
    metadata,
    key("guild_id"),
    Column("kind", Text, primary_key=True),
    number("raised_at"),
    Column("told", Boolean, nullable=False),
)
