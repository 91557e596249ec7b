"""Writing finished rounds and retired shoes."""

import json
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, insert

from blackjack.table.shoes import RetiredShoe
from blackjack.table.step import FinishedRound
from db.members import Member
from db.schema import aborted_plays, plays, rounds, shoes
from db.tables import StoredTable

_NOTES = ("aborted", "hinted", "unaffordable", "by_timer", "by_cash_out")


def add_round(connection: Connection, stored: StoredTable, finished: FinishedRound, now: float) -> None:
    notes = {key: getattr(finished, key) for key in _NOTES}
    record = finished.record.to_json() | {key: value for key, value in notes.items() if value}
    row = {
        "table_id": stored.id,
        "number": finished.number,
        "guild_id": stored.guild_id,
        "record": json.dumps(record, separators=(",", ":")),
        "settled_at": int(now),
        "ungraded": 1 if stored.uses_bankrolls and not finished.aborted else None,
    }
    connection.execute(insert(rounds), row)


def add_plays(
    connection: Connection, table_id: int, finished: FinishedRound, members: Mapping[int, Member]
) -> None:
    rows = [
        {
            "account_id": members[result.player].id,
            "table_id": table_id,
            "number": finished.number,
            "seat": result.seat,
            "net": result.net,
            # With their stakes elsewhere, so that only chips from outside a round part it from the next.
            "bankroll": members[result.player].worth + result.net,
        }
        for result in finished.results
    ]
    connection.execute(insert(plays), rows)


def add_aborted_plays(
    connection: Connection, table_id: int, number: int, seats: Mapping[int, int | None]
) -> None:
    """`seats` is by account. The member who dealt has None."""
    rows = [{"account_id": account, "seat": seat} for account, seat in seats.items()]
    connection.execute(insert(aborted_plays).values(table_id=table_id, number=number), rows)


def add_shoes(
    connection: Connection, stored: StoredTable, retired: Sequence[RetiredShoe], now: float
) -> None:
    rows = [
        {
            "guild_id": stored.guild_id,
            "place": stored.place,
            "table_id": stored.id,
            "first_round": entry.shoe.first_round,
            "last_round": entry.last_round,
            "cards_before": entry.shoe.cards_before,
            "cards_after": entry.cards_after,
            "decks": entry.shoe.decks,
            "secret": entry.shoe.secret,
            "cut": entry.shoe.cut,
            "retired_at": int(now),
        }
        for entry in retired
    ]
    connection.execute(insert(shoes), rows)
