"""One member's side of the ledger."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from blackjack.chips import Chips
from db.ledger import Grant
from db.members import Member
from db.schema import accounts, transfers

_OTHER = accounts.alias()


class Entry(NamedTuple):
    id: int
    made_at: int
    # Negative when chips left the bankroll.
    amount: Chips
    reason: str
    note: str | None
    by_admin: bool
    # None too for an admin who has since been deleted.
    admin_name: str | None
    # The other side of a gift, unless they have been deleted.
    other_name: str | None


def find_holder(connection: Connection, guild_id: int, account_id: int) -> Member | None:
    """The member whose account this is, unless they have been deleted."""
    query = select(*accounts.c[Member._fields]).filter_by(id=account_id, guild_id=guild_id)
    row = connection.execute(query).first()
    return Member(*row) if row and row.user_id else None


def is_as_posted(connection: Connection, entry_id: int) -> bool:
    reason = connection.scalar(select(transfers.c.reason).where(transfers.c.id == entry_id))
    return reason not in (None, Grant.CARRIED)


def read_entries(
    connection: Connection, account_id: int, past: int | None, most: int, *, newer: bool = False
) -> list[Entry]:
    """The entries next to the entry `past`, nearest first: older, or `newer`. None starts at that end."""
    entries = []
    # One query for each side, so that each reads only a range of its index.
    for side, far_side, amount in (
        (transfers.c.target_id, transfers.c.source_id, transfers.c.amount),
        (transfers.c.source_id, transfers.c.target_id, -transfers.c.amount),
    ):
        query = (
            select(transfers.c.id, transfers.c.made_at, amount, transfers.c.reason, transfers.c.note)
            .add_columns(transfers.c.actor_id.is_not(None), accounts.c.name, _OTHER.c.name)
            .select_from(transfers)
            .outerjoin(_OTHER, _OTHER.c.id == far_side)
            .outerjoin(accounts, accounts.c.id == transfers.c.actor_id)
            .where(side == account_id)
            .order_by(transfers.c.id if newer else transfers.c.id.desc())
            .limit(most)
        )
        if past is not None:
            query = query.where(transfers.c.id > past if newer else transfers.c.id < past)
        entries += [Entry(*row) for row in connection.execute(query)]
    return sorted(entries, reverse=not newer)[:most]
