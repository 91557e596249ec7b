"""Who has turned their avatar off."""

from sqlalchemy import Connection, delete

from db import member_rows
from db.columns import member_table, moment

hidden_avatars = member_table("hidden_avatars", moment("since"))


def is_hidden(connection: Connection, account_id: int) -> bool:
    return member_rows.find(connection, hidden_avatars, account_id) is not None


def hide(connection: Connection, account_id: int, now: float) -> None:
    member_rows.save(connection, hidden_avatars, account_id, since=int(now))


def show(connection: Connection, account_id: int) -> None:
    connection.execute(delete(hidden_avatars).filter_by(account_id=account_id))
