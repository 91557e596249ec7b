"""A made-up past for one server, written straight into SQLite: playing it would take an hour."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from blackjack.chips import CHIP
from db.tallies import LIFE, SEASON, week_of

# Every round is this push, so a member's balance is the grant that opened their account.
_RECORD = json.dumps({"bets": [10], "cards": ["10S", "10D", "8H", "8C"], "moves": ["stand"]})
_HOUSE, _ESCROW, _FIRST_MEMBER = 1, 2, 3

_STATEMENTS = (
    "CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS"
    " (SELECT 0 UNION ALL SELECT i + 1 FROM up WHERE i + 1 < :rounds) SELECT i FROM up",
    "CREATE TEMP TABLE played AS SELECT i, 1 + i / 20 AS table_id, 1 + i % 20 AS number,"
    " :first + iif(i % 100 = 0, :members / 2, i % :members) AS account FROM n",
    "INSERT INTO accounts (id, guild_id, kind) VALUES (:escrow, :guild, 'escrow')",
    "INSERT INTO accounts (id, guild_id, kind, balance, worth, user_id, name)"
    " SELECT :first + i, :guild, 'member', :chips + i * :bet, :chips + i * :bet,"
    " iif(i = :members / 2, :player, 1 + i), 'Member ' || i FROM n WHERE i < :members",
    "UPDATE accounts SET balance = -(SELECT sum(balance) FROM accounts) WHERE id = :house",
    "INSERT INTO transfers (guild_id, source_id, target_id, amount, reason, key, made_at)"
    " SELECT :guild, :house, id, balance, 'start', 'start:' || id, :now FROM accounts WHERE kind = 'member'"
    " UNION ALL SELECT :guild, account, :escrow, :bet, 'stake', (:cause + 2 * i) || ':0', :now FROM played"
    " UNION ALL SELECT :guild, :escrow, account, :bet, 'payout', (:cause + 2 * i) || ':1', :now FROM played",
    "INSERT INTO rounds (table_id, number, guild_id, record, settled_at)"
    " SELECT table_id, number, :guild, :record, :now FROM played",
    "INSERT INTO plays (account_id, table_id, number, seat, net, bankroll)"
    " SELECT account, table_id, number, 0, 0, :chips FROM played",
    "INSERT INTO tallies (account_id, period, guild_id, rounds, pushes, profit)"
    " SELECT id, periods.column1, :guild, 10, 10, id * :bet"
    " FROM accounts, (VALUES (:life), (:season), (:week)) AS periods WHERE kind = 'member'",
)


def write_past(path: Path, guild_id: int, player_id: int, members: int, rounds: int) -> None:
    """The file must hold this one server, and no account but its house."""
    now = time.time()
    values = {
        **{"guild": guild_id, "player": player_id, "members": members, "rounds": rounds},
        **{"house": _HOUSE, "escrow": _ESCROW, "first": _FIRST_MEMBER, "cause": 10**18},
        **{"chips": 100_000 * CHIP, "bet": 10 * CHIP, "record": _RECORD, "now": int(now)},
        **{"life": LIFE, "season": SEASON, "week": week_of(now)},
    }
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA cache_size=-500000")
        with connection:
            for statement in _STATEMENTS:
                connection.execute(statement, values)
