"""The tables. Amounts are hundredths of a chip, times are Unix seconds, and days count from 1970 in UTC.

Only `accounts` and what is still open name Discord users. The rest names accounts, so that
deleting a member unlinks their past and rewrites none of it.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    exists,
    false,
    text,
    true,
)

# Every constraint has a name, because a SQLite table rebuild drops the unnamed ones.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _serial() -> Column[int]:
    # SQLite numbers a key by itself only if its type is exactly INTEGER.
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _number(name: str, *, nullable: bool = False) -> Column[int]:
    return Column(name, BigInteger, nullable=nullable)


def _counter(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False, server_default="0")


def _text(name: str, *, nullable: bool = False) -> Column[str]:
    return Column(name, Text, nullable=nullable)


def _account(name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, ForeignKey("accounts.id"), **{"nullable": False, **options})


def _index_where(condition: str, *columns: str) -> Index:
    return Index(None, *columns, sqlite_where=text(condition), postgresql_where=text(condition))


def in_server(table: Table, guild_id: int | None) -> ColumnElement[bool]:
    """None is every server."""
    return true() if guild_id is None else table.c.guild_id == guild_id


meta = Table("meta", metadata, Column("key", Text, primary_key=True), _text("value"))

# The latest interactions, in a ring, where several processes share the database.
claims = Table("claims", metadata, _key("slot"), _number("interaction_id"))

guilds = Table(
    "guilds",
    metadata,
    _key("guild_id"),
    _account("house_id"),
    _text("settings"),
    # When the bot was removed, or a personal bankroll last used. The data goes some time after.
    _number("removed_at", nullable=True),
    # Set once any of its rounds has been deleted for its age.
    Column("rounds_dropped", Boolean),
    # Deleting an account looks for the rows that name it.
    Index(None, "house_id"),
)

accounts = Table(
    "accounts",
    metadata,
    _serial(),
    _number("guild_id"),
    _text("kind"),
    _counter("balance"),
    # The rest is for members, and is cleared when one is deleted.
    _number("user_id", nullable=True),
    _text("name", nullable=True),
    # The balance plus the member's stakes in escrow.
    _number("worth", nullable=True),
    _number("daily_on", nullable=True),
    _number("challenge_on", nullable=True),
    _number("break_until", nullable=True),
    # When deletion was asked for, while it waits for open rounds to settle.
    _number("erase_asked_at", nullable=True),
    # When the member was found to have left the server. It keeps them off the boards.
    _number("left_at", nullable=True),
    Column("reminders_off", Boolean),
    # How much of their worth is starting chips, dailies and top-ups, which cannot be given away.
    _number("handouts", nullable=True),
    # The last day with a top-up or a gift, and that day's totals.
    *(_number(name, nullable=True) for name in ("top_up_on", "top_ups")),
    *(_number(name, nullable=True) for name in ("gifts_on", "gifts_given", "gifts_received")),
    # The day of the last mission that they finished before they deleted their data.
    _number("mission_on", nullable=True),
    # The keys of the looks that the member wears, between spaces.
    _text("looks", nullable=True),
    # The newest of their plays from before there were achievements, until all have been searched for them.
    _number("unsearched_play", nullable=True),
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
    _index_where("unsearched_play IS NOT NULL", "guild_id", "unsearched_play"),
    _index_where("left_at IS NOT NULL", "guild_id", "left_at"),
)

transfers = Table(
    "transfers",
    metadata,
    _serial(),
    _number("guild_id"),
    _account("source_id"),
    _account("target_id"),
    _number("amount"),
    _text("reason"),
    _text("key"),
    _number("made_at"),
    # The admin who ordered it, and the reason that they gave.
    _account("actor_id", nullable=True),
    _text("note", nullable=True),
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
    _key("id"),
    _number("guild_id"),
    _number("channel_id"),
    # "channel:<channel id>" or "solo:<account id>". A place has one open table, and keeps its next shoes.
    _text("place"),
    # The member whose private table it is.
    _number("owner_id", nullable=True),
    _number("tournament_id", nullable=True),
    _account("escrow_id"),
    _number("message_id", nullable=True),
    _number("version"),
    # The seated members' ids, each between spaces.
    _text("seated"),
    _text("state"),
    # A closed table stays until its last drawing has been shown.
    Column("closed", Boolean, nullable=False),
    Index(None, "guild_id", "place"),
    Index(None, "escrow_id"),
)

next_shoes = Table(
    "next_shoes", metadata, _key("guild_id"), Column("place", Text, primary_key=True), _text("state")
)

shoes = Table(
    "shoes",
    metadata,
    _serial(),
    _number("guild_id"),
    _text("place"),
    _number("table_id"),
    _number("first_round"),
    _number("last_round"),
    # Cards that its first round took from earlier shoes, and its last from later ones.
    _number("cards_before"),
    _number("cards_after"),
    _number("decks"),
    _text("secret"),
    _text("cut"),
    _number("retired_at"),
    Index(None, "guild_id", "id"),
    Index(None, "guild_id", "place", "id"),
    Index(None, "table_id", "last_round"),
)

rounds = Table(
    "rounds",
    metadata,
    _key("table_id"),
    _key("number"),
    _number("guild_id"),
    # The record, with those of the notes in `db/rounds.py` that apply.
    _text("record"),
    _number("settled_at"),
    # Set until the coach has graded it.
    _number("ungraded", nullable=True),
    _index_where("ungraded IS NOT NULL", "guild_id", "settled_at"),
)

plays = Table(
    "plays",
    metadata,
    _serial(),
    _account("account_id"),
    _number("table_id"),
    _number("number"),
    # Null for the member who dealt.
    _number("seat", nullable=True),
    _number("net"),
    _number("bankroll"),
    _counter("edge_cost"),
    _counter("mistake_cost"),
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
    _account("account_id", primary_key=True),
    _account("other_id", primary_key=True),
    _number("net"),
    Index(None, "other_id"),
)

# Who was in a round that was aborted. It has no result, so it is in no history or statistic.
aborted_plays = Table(
    "aborted_plays",
    metadata,
    _account("account_id", primary_key=True),
    _key("table_id"),
    _key("number"),
    _number("seat", nullable=True),
)

# What the boards rank by. Each is null until the member has earned a place.
SCORES = ("profit", "best_cashout", "accuracy", "titles")

tallies = Table(
    "tallies",
    metadata,
    _account("account_id", primary_key=True),
    # "life" for /stats; "season" and a week such as "2026-W52" for the boards.
    Column("period", Text, primary_key=True),
    _number("guild_id"),
    *map(_counter, ("rounds", "wins", "pushes", "naturals", "net", "streak", "best_streak")),
    *map(_counter, ("dealer_rounds", "dealer_net", "bluffs")),
    *map(_counter, ("decisions", "correct", "edge_cost", "mistake_cost")),
    *(_number(score, nullable=True) for score in SCORES),
    _counter("tournaments"),
    *(_index_where(f"{score} IS NOT NULL", "guild_id", "period", score, "account_id") for score in SCORES),
)

achievements = Table(
    "achievements",
    metadata,
    _account("account_id", primary_key=True),
    Column("key", Text, primary_key=True),
    _number("earned_at"),
)

missions = Table(
    "missions",
    metadata,
    _account("account_id", primary_key=True),
    _key("day"),
    Column("key", Text, primary_key=True),
    _number("guild_id"),
    _counter("progress"),
    # Null until it is finished. It is then owed until it is collected, or the season ends.
    _number("reward", nullable=True),
    Column("owed", Boolean, nullable=False, server_default=false()),
    Index(None, "guild_id", "day"),
)

purchases = Table(
    "purchases",
    metadata,
    _account("account_id", primary_key=True),
    Column("key", Text, primary_key=True),
    _number("bought_at"),
)

season_winners = Table(
    "season_winners",
    metadata,
    _key("guild_id"),
    _key("season"),
    Column("board", Text, primary_key=True),
    _key("position"),
    _account("account_id"),
    _number("score"),
    Index(None, "account_id"),
)

seasons = Table(
    "seasons",
    metadata,
    _key("guild_id"),
    _key("season"),
    _number("ended_at"),
    _account("ended_by"),
    # The confirmation that ended it, so that it ends only one.
    _number("cause"),
    Index(None, "ended_by"),
)

# All that is kept of a deleted member, so that deleting neither ends a break nor earns chips.
tombstones = Table(
    "tombstones",
    metadata,
    _key("guild_id"),
    Column("user_hash", Text, primary_key=True),
    _number("erased_on"),
    _number("daily_on", nullable=True),
    _number("challenge_on", nullable=True),
    _number("break_until", nullable=True),
    # Set when a season ends. Everyone starts afresh then, so starting chips are no longer withheld.
    Column("season_ended", Boolean),
    *(_number(name, nullable=True) for name in ("top_up_on", "top_ups", "mission_on")),
)

tournaments = Table(
    "tournaments",
    metadata,
    _key("id"),
    _number("guild_id"),
    _number("channel_id"),
    _account("escrow_id"),
    _number("message_id", nullable=True),
    _number("version"),
    _text("state"),
    # A finished tournament stays until its last drawing has been shown.
    Column("closed", Boolean, nullable=False),
    Index(None, "guild_id"),
    Index(None, "escrow_id"),
)

challenges = Table(
    "challenges",
    metadata,
    _account("account_id", primary_key=True),
    _key("day"),
    _number("guild_id"),
    _text("state"),
    # Null until all are answered.
    _number("score", nullable=True),
    _number("finished_at", nullable=True),
    _counter("streak"),
    Index(None, "guild_id", "day", "score"),
)

# An import that waits for its confirmation, and the bankrolls that its preview showed.
schedules = Table(
    "schedules",
    metadata,
    _key("guild_id"),
    Column("kind", Text, primary_key=True),
    _number("due_at", nullable=True),
    _number("last_at"),
    _number("tournament_id", nullable=True),
)
alerts = Table(
    "alerts",
    metadata,
    _key("guild_id"),
    Column("kind", Text, primary_key=True),
    _number("raised_at"),
    Column("told", Boolean, nullable=False),
)
champions = Table("champions", metadata, _key("guild_id"), _key("user_id"))
role_holders = Table(
    "role_holders",
    metadata,
    _key("guild_id"),
    _key("role_id"),
    _key("user_id"),
    Column("given", Boolean, nullable=False),
)
imports = Table("imports", metadata, _key("guild_id"), _number("id"), _number("expires_at"))
import_rows = Table(
    "import_rows", metadata, _key("guild_id"), _key("user_id"), _number("amount"), sqlite_with_rowid=False
)

# What is left of a new season, an import or a server's deletion, between its parts.
sweeps = Table(
    "sweeps",
    metadata,
    _key("guild_id"),
    _text("kind"),
    _number("key"),
    _number("made_at"),
    _account("actor_id", nullable=True),
    _number("done_to"),
)

drills = Table(
    "drills", metadata, _account("account_id", primary_key=True, autoincrement=False), _text("state")
)
