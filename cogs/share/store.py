"""The rounds that members have shared."""

from sqlalchemy import ColumnElement, Connection, Row, Table, delete, exists, select

from db import member_rows
from db.columns import discord_id, key, member_table
from db.schema import SAME_ROUND, plays, rounds


def _round_is_gone(now: float) -> ColumnElement[bool]:
    same = rounds.c.table_id == shared_rounds.c.table_id, rounds.c.number == shared_rounds.c.number
    return ~exists().where(*same).correlate(shared_rounds)


shared_rounds: Table = member_table(
    "shared_rounds", discord_id("table_id", primary_key=True), key("number"), expired=_round_is_gone
)


def find_play(
    connection: Connection, account_id: int, table_id: int, number: int
) -> Row[int | None, int, str, int] | None:
    """The member's seat and net, and the round's record and time."""
    query = select(plays.c.seat, plays.c.net, rounds.c.record, rounds.c.settled_at).join(rounds, SAME_ROUND)
    theirs = plays.c.account_id == account_id, plays.c.table_id == table_id, plays.c.number == number
    return connection.execute(query.where(*theirs)).first()


def add(connection: Connection, account_id: int, table_id: int, number: int) -> bool:
    """False if it is there already."""
    return member_rows.add_once(connection, shared_rounds, account_id, table_id=table_id, number=number)


def remove(connection: Connection, account_id: int, table_id: int, number: int) -> None:
    row = {"account_id": account_id, "table_id": table_id, "number": number}
    connection.execute(delete(shared_rounds).filter_by(**row))


def member_dealt(connection: Connection, table_id: int, number: int) -> bool:
    dealers = select(plays.c.id).filter_by(table_id=table_id, number=number, seat=None)
    return connection.execute(dealers).first() is not None
