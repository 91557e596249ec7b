"""What each member has given and received today."""

from typing import NamedTuple

from sqlalchemy import Connection

from blackjack.chips import Chips
from db import member_rows
from db.columns import OnDeletion, amount, day, member_table

# Export and deletion follow from this. The row outlasts a deletion, which would otherwise reset the cap.
gifts = member_table(
    "gifts", day("day"), amount("given"), amount("received"), on_deletion=OnDeletion.RESTORE_ON_RETURN
)


class Totals(NamedTuple):
    day: int
    given: Chips = 0
    received: Chips = 0


def on_day(connection: Connection, account_id: int, today: int) -> Totals:
    last = member_rows.find(connection, gifts, account_id)
    # A later day counts too, so that setting the clock back cannot reset the cap.
    if last and last.day >= today:
        return Totals(last.day, last.given, last.received)
    return Totals(today)


def save(connection: Connection, account_id: int, totals: Totals) -> None:
    member_rows.save(connection, gifts, account_id, **totals._asdict())
