"""All that is stored about one member, as plain data for them to read."""

from typing import Any

from sqlalchemy import Connection, case, select

from blackjack.chips import format_chips
from db import member_rows
from db.columns import Data
from db.export_games import read_games
from db.members import Member
from db.personal import is_personal
from db.readable import AMOUNTS, readable
from db.rivals import read_past_nets
from db.schema import (
    SAME_ROUND,
    aborted_plays,
    accounts,
    plays,
    rounds,
    season_winners,
    seasons,
    tallies,
    transfers,
)
from db.statements import read_entries


def read_summary(connection: Connection, guild_id: int, member: Member) -> Data:
    """Everything but the lists that can be long, and are read in parts."""
    totals = select(*(column for column in tallies.c if column.name not in ("account_id", "guild_id")))
    wins = select(*season_winners.c["season", "board", "position", "score"])
    ended = select(seasons.c.season, seasons.c.ended_at).filter_by(guild_id=guild_id)
    aborted = select(*rounds.c["table_id", "number"], aborted_plays.c.seat, *rounds.c["settled_at", "record"])
    same_round = rounds.c.table_id == aborted_plays.c.table_id, rounds.c.number == aborted_plays.c.number
    # Only when: the reason is about another member's chips, and may name them.
    notes = select(transfers.c.made_at).where(transfers.c.guild_id == guild_id, transfers.c.note.is_not(None))

    def rows(query: Any, *conditions: Any) -> list[Data]:
        return [readable(dict(row)) for row in connection.execute(query.where(*conditions)).mappings()]

    summary: Data = {
        "server_id": None if is_personal(guild_id) else str(guild_id),
        "account": readable(member._asdict()),
        "totals": rows(totals, tallies.c.account_id == member.id),
        "season_places": rows(wins, season_winners.c.account_id == member.id),
        "seasons_ended_as_admin": rows(ended, seasons.c.ended_by == member.id),
        "aborted_rounds": rows(aborted, *same_round, aborted_plays.c.account_id == member.id),
        # Not who the others are, which is their data.
        "past_nets_with_members": sorted(map(format_chips, read_past_nets(connection, member.id).values())),
        "mentions_in_reasons": rows(notes, transfers.c.note.contains(str(member.user_id))),
        **readable(read_games(connection, guild_id, member.user_id)),
        **member_rows.export(connection, guild_id, member.id, member.user_id),
    }
    for place in summary["season_places"]:
        if place["board"] in AMOUNTS:
            place["score"] = format_chips(place["score"])
    return summary


def read_ledger(connection: Connection, account_id: int, past: int, most: int) -> list[Data]:
    """Newest first, from before the entry `past`. It leaves out the names, which are others' data."""
    return [
        readable({key: value for key, value in entry._asdict().items() if not key.endswith("_name")})
        for entry in read_entries(connection, account_id, past, most)
    ]


def read_orders(connection: Connection, account_id: int, past: int, most: int) -> list[Data]:
    """What they moved as an admin. An amount is negative if it was taken from a member."""
    amount = case((accounts.c.kind == "member", -transfers.c.amount), else_=transfers.c.amount)
    query = (
        select(*transfers.c["id", "made_at"], amount.label("amount"), *transfers.c["reason", "note"])
        .join(accounts, accounts.c.id == transfers.c.source_id)
        .where(transfers.c.actor_id == account_id, transfers.c.id < past)
        .order_by(transfers.c.id.desc())
        .limit(most)
    )
    return [readable(dict(order)) for order in connection.execute(query).mappings()]


def read_rounds(connection: Connection, account_id: int, past: int, most: int) -> list[Data]:
    query = (
        select(
            *(column for column in plays.c if column.name != "account_id"),
            # Until then, its costs are 0.
            rounds.c.ungraded.is_(None).label("graded"),
            rounds.c.settled_at,
            rounds.c.record,
        )
        .outerjoin(rounds, SAME_ROUND)
        .where(plays.c.account_id == account_id, plays.c.id < past)
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [readable(dict(play)) for play in connection.execute(query).mappings()]
