"""All that is stored about one member, as plain data for them to read."""

import json
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Select, Table, case, select

from blackjack.chips import format_chips
from db.boards import Board
from db.export_games import Data, read_games
from db.members import DAY, Member
from db.personal import is_personal
from db.rivals import read_past_nets
from db.schema import (
    SAME_ROUND,
    aborted_plays,
    accounts,
    achievements,
    challenges,
    champions,
    drills,
    import_rows,
    missions,
    plays,
    purchases,
    role_holders,
    rounds,
    season_winners,
    seasons,
    tallies,
    transfers,
)
from db.statements import read_entries

_AMOUNTS = {"balance", "worth", "bankroll", "amount", "net", "dealer_net", "edge_cost", "mistake_cost"}
_AMOUNTS |= {Board.PROFIT.value, Board.BEST_CASHOUT.value, "bet", "side_bet", "chips", "house_net"}
_AMOUNTS |= {"handouts", "gifts_given", "gifts_received", "reward"}
_TIMES = {"break_until", "erase_asked_at", "made_at", "settled_at", "finished_at", "ended_at"}
_TIMES |= {"left_at", "active_at", "answered_at", "earned_at", "bought_at"}
_DAYS = {"daily_on", "challenge_on", "top_up_on", "gifts_on", "mission_on", "day"}
# Too large for a reader that holds numbers as floats.
_IDS = {"user_id", "table_id", "channel_id", "role_id", "about", "user", "interaction_id"}


def read_summary(connection: Connection, guild_id: int, member: Member) -> Data:
    """Everything but the lists that can be long, and are read in parts."""
    attempts = select(*(challenges.c[name] for name in ("day", "score", "finished_at", "streak", "state")))
    wins = select(*(season_winners.c[name] for name in ("season", "board", "position", "score")))
    ended = select(seasons.c.season, seasons.c.ended_at)
    aborted = select(
        rounds.c.table_id, rounds.c.number, aborted_plays.c.seat, rounds.c.settled_at, rounds.c.record
    ).join_from(
        aborted_plays,
        rounds,
        (rounds.c.table_id == aborted_plays.c.table_id) & (rounds.c.number == aborted_plays.c.number),
    )
    notes = select(transfers.c.made_at, transfers.c.note).where(
        transfers.c.guild_id == guild_id, transfers.c.note.is_not(None)
    )

    drill = connection.scalar(select(drills.c.state).where(drills.c.account_id == member.id))

    def rows(query: Any, *conditions: Any) -> list[Data]:
        return [_readable(dict(row)) for row in connection.execute(query.where(*conditions)).mappings()]

    summary: Data = {
        "server_id": None if is_personal(guild_id) else str(guild_id),
        "account": _readable(member._asdict()),
        "totals": rows(_own_columns(tallies), tallies.c.account_id == member.id),
        "challenges": rows(attempts, challenges.c.account_id == member.id),
        "drill": _readable(json.loads(drill)) if drill else None,
        "season_places": rows(wins, season_winners.c.account_id == member.id),
        "seasons_ended_as_admin": rows(
            ended, seasons.c.guild_id == guild_id, seasons.c.ended_by == member.id
        ),
        "aborted_rounds": rows(aborted, aborted_plays.c.account_id == member.id),
        # Not who the others are, which is their data.
        "past_nets_with_members": sorted(map(format_chips, read_past_nets(connection, member.id).values())),
        "mentions_in_reasons": rows(notes, transfers.c.note.contains(str(member.user_id))),
        **{
            table.name: rows(_own_columns(table), table.c.account_id == member.id)
            for table in (achievements, missions, purchases)
        },
        **_readable(read_games(connection, guild_id, member.user_id)),
        "champion": bool(
            rows(select(champions), champions.c.guild_id == guild_id, champions.c.user_id == member.user_id)
        ),
        "reward_roles": rows(
            select(role_holders.c.role_id, role_holders.c.given),
            role_holders.c.guild_id == guild_id,
            role_holders.c.user_id == member.user_id,
        ),
        "waiting_import": rows(
            select(import_rows.c.amount),
            import_rows.c.guild_id == guild_id,
            import_rows.c.user_id == member.user_id,
        ),
    }
    for attempt in summary["challenges"]:
        # The rest of the state is the day's questions with their right answers.
        state = json.loads(attempt.pop("state"))
        attempt |= {"answers": state["answers"], "shared": state.get("shared", False)}
    for place in summary["season_places"]:
        if place["board"] in _AMOUNTS:
            place["score"] = format_chips(place["score"])
    return summary


def read_ledger(connection: Connection, account_id: int, past: int | None, most: int) -> list[Data]:
    """Newest first, from before the entry `past`. It leaves out the names, which are others' data."""
    return [
        _readable({key: value for key, value in entry._asdict().items() if not key.endswith("_name")})
        for entry in read_entries(connection, account_id, past, most)
    ]


def read_orders(connection: Connection, account_id: int, past: int | None, most: int) -> list[Data]:
    """What they moved as an admin. An amount is negative if it was taken from a member."""
    amount = case((accounts.c.kind == "member", -transfers.c.amount), else_=transfers.c.amount)
    query = (
        select(
            transfers.c.id, transfers.c.made_at, amount.label("amount"), transfers.c.reason, transfers.c.note
        )
        .join(accounts, accounts.c.id == transfers.c.source_id)
        .where(transfers.c.actor_id == account_id, *([transfers.c.id < past] if past else []))
        .order_by(transfers.c.id.desc())
        .limit(most)
    )
    return [_readable(dict(order)) for order in connection.execute(query).mappings()]


def read_rounds(connection: Connection, account_id: int, past: int | None, most: int) -> list[Data]:
    query = (
        select(
            *(column for column in plays.c if column.name != "account_id"),
            # Until then, its costs are 0.
            rounds.c.ungraded.is_(None).label("graded"),
            rounds.c.settled_at,
            rounds.c.record,
        )
        .outerjoin(rounds, SAME_ROUND)
        .where(plays.c.account_id == account_id, *([plays.c.id < past] if past else []))
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [_readable(dict(play)) for play in connection.execute(query).mappings()]


def _own_columns(table: Table) -> Select[Any]:
    return select(*(column for column in table.c if column.name not in ("account_id", "guild_id")))


def _readable(row: Data) -> Data:
    # A player's `id` is their user's, where a row's is a small number.
    ids = {"id": str(row["id"])} if "username" in row else {}
    return {key: value if value is None else _readable_value(key, value) for key, value in row.items()} | ids


def _readable_value(key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return _readable(value)
    if isinstance(value, list):
        return [_readable_value(key, item) for item in value]
    if key == "record":
        return json.loads(value)
    if key in _IDS:
        return str(value)
    if key in _AMOUNTS:
        return format_chips(value)
    if key in _TIMES:
        return datetime.fromtimestamp(value, UTC).isoformat()
    if key in _DAYS:
        return datetime.fromtimestamp(value * DAY, UTC).date().isoformat()
    return value
