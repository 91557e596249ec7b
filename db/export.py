"""All that is stored about one member, as plain data for them to read."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from blackjack.chips import format_chips
from db.boards import Board
from db.members import DAY, Member
from db.schema import SAME_ROUND, challenges, plays, rounds, season_winners, seasons, tallies, transfers
from db.statements import read_entries

Data = dict[str, Any]

_AMOUNTS = {"balance", "worth", "bankroll", "amount", "net", "dealer_net", "edge_cost", "mistake_cost"}
_AMOUNTS |= {Board.PROFIT.value, Board.BEST_CASHOUT.value}
_TIMES = {"break_until", "erase_asked_at", "made_at", "settled_at", "finished_at", "ended_at"}
_DAYS = {"daily_on", "challenge_on", "day"}


def read_summary(connection: Connection, guild_id: int, member: Member) -> Data:
    """Everything but the ledger and the rounds, which can be long and are read in parts."""
    totals = select(*(column for column in tallies.c if column.name not in ("account_id", "guild_id")))
    attempts = select(*(challenges.c[name] for name in ("day", "score", "finished_at", "streak", "state")))
    wins = select(*(season_winners.c[name] for name in ("season", "board", "position", "score")))
    ended = select(seasons.c.season, seasons.c.ended_at)
    orders = select(transfers.c.made_at, transfers.c.amount, transfers.c.note).order_by(transfers.c.id.desc())

    def rows(query: Any, *conditions: Any) -> list[Data]:
        return [_readable(dict(row)) for row in connection.execute(query.where(*conditions)).mappings()]

    summary: Data = {
        "server_id": str(guild_id),
        "account": _readable(member._asdict() | {"user_id": str(member.user_id)}),
        "totals": rows(totals, tallies.c.account_id == member.id),
        "challenges": rows(attempts, challenges.c.account_id == member.id),
        "season_places": rows(wins, season_winners.c.account_id == member.id),
        "seasons_ended_as_admin": rows(
            ended, seasons.c.guild_id == guild_id, seasons.c.ended_by == member.id
        ),
        "chips_moved_as_admin": rows(
            orders,
            transfers.c.guild_id == guild_id,
            transfers.c.note.is_not(None),
            transfers.c.actor_id == member.id,
        ),
    }
    for attempt in summary["challenges"]:
        # The rest of the state is the day's questions with their right answers.
        attempt["answers"] = json.loads(attempt.pop("state"))["answers"]
    for place in summary["season_places"]:
        if place["board"] in _AMOUNTS:
            place["score"] = format_chips(place["score"])
    return summary


def read_ledger(connection: Connection, account_id: int, past: int | None, most: int) -> list[Data]:
    """Newest first, from before the entry `past`. It leaves out who the admin was: that is their data."""
    return [
        _readable({key: value for key, value in entry._asdict().items() if key != "admin_name"})
        for entry in read_entries(connection, account_id, past, most)
    ]


def read_rounds(connection: Connection, account_id: int, past: int | None, most: int) -> list[Data]:
    query = (
        select(
            *(column for column in plays.c if column.name != "account_id"),
            rounds.c.settled_at,
            rounds.c.record,
        )
        .join(rounds, SAME_ROUND)
        .where(plays.c.account_id == account_id, *([plays.c.id < past] if past else []))
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [
        _readable({**play, "table_id": str(play["table_id"]), "record": json.loads(play["record"])})
        for play in connection.execute(query).mappings()
    ]


def _readable(row: Data) -> Data:
    return {key: value if value is None else _readable_value(key, value) for key, value in row.items()}


def _readable_value(key: str, value: Any) -> Any:
    if key in _AMOUNTS:
        return format_chips(value)
    if key in _TIMES:
        return datetime.fromtimestamp(value, UTC).isoformat()
    if key in _DAYS:
        return datetime.fromtimestamp(value * DAY, UTC).date().isoformat()
    return value
