"""One member's rows in the tables that have a `Policy`."""

from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, Row, Table, delete, insert, select

from db.columns import Data, OnDeletion, metadata, policies
from db.database import upsert_into

_OWNER_COLUMNS = ("account_id", "guild_id", "user_id")
# By table.
Kept = dict[str, list[Data]]


def find(connection: Connection, table: Table, account_id: int) -> Row[Any] | None:
    """For a table with one row to a member."""
    return connection.execute(select(table).where(table.c.account_id == account_id)).first()


def save(connection: Connection, table: Table, account_id: int, **values: object) -> None:
    """Insert a row, or update the one with the same key."""
    row = upsert_into(connection.dialect.name, table).values(account_id=account_id, **values)
    connection.execute(row.on_conflict_do_update(index_elements=table.primary_key, set_=values))


def add_once(connection: Connection, table: Table, account_id: int, **values: object) -> bool:
    """Insert a row. False if there is one with the same key, which stays as it is."""
    row = upsert_into(connection.dialect.name, table).values(account_id=account_id, **values)
    return connection.execute(row.on_conflict_do_nothing().returning(table.c.account_id)).first() is not None


def export(connection: Connection, guild_id: int, account_id: int, user_id: int) -> Data:
    entries: Data = {}
    for table, policy in policies().items():
        found = connection.execute(select(table).where(_owned(table, guild_id, account_id, user_id)))
        columns = [column for column in table.c if column.name not in _OWNER_COLUMNS]
        rows = [{each.name: _readable(each, row[each.name]) for each in columns} for row in found.mappings()]
        entries |= policy.export(rows) if policy.export else {table.name: rows}
    return entries


def erase(connection: Connection, guild_id: int, account_id: int, user_id: int) -> Kept:
    """Delete them all, and give those that are to come back with the member."""
    kept: Kept = {}
    for table, policy in reversed(policies().items()):
        theirs = _owned(table, guild_id, account_id, user_id)
        if policy.on_deletion is OnDeletion.RESTORE_ON_RETURN:
            unnamed = select(*(column for column in table.c if column.name not in _OWNER_COLUMNS))
            if rows := [dict(row) for row in connection.execute(unnamed.where(theirs)).mappings()]:
                kept[table.name] = rows
        connection.execute(delete(table).where(theirs))
    return kept


def restore(connection: Connection, guild_id: int, account_id: int, user_id: int, kept: Kept) -> None:
    owner = dict(zip(_OWNER_COLUMNS, (account_id, guild_id, user_id), strict=True))
    # A table may have gone since, with its feature.
    for table in (metadata.tables[name] for name in kept if name in metadata.tables):
        named = {name: value for name, value in owner.items() if name in table.c}
        connection.execute(insert(table), [row | named for row in kept[table.name]])


def _owned(table: Table, guild_id: int, account_id: int, user_id: int) -> ColumnElement[bool]:
    if "account_id" in table.c:
        return table.c.account_id == account_id
    return (table.c.guild_id == guild_id) & (table.c.user_id == user_id)


def _readable(column: Column[Any], value: object) -> object:
    return column.info["export"](value) if value is not None and "export" in column.info else value
