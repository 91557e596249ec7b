"""Deleting all of a server."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, Table, delete, select, tuple_, update

from db.columns import metadata
from db.schema import accounts, guilds, in_server, rounds, shoes, tables

_IDS_AT_ONCE = 1000


def begin(connection: Connection, guild_id: int) -> None:
    """From here to its last batch, nothing may play in the server, and it has no books to audit."""
    connection.execute(update(guilds).where(guilds.c.guild_id == guild_id).values(deleting=True))


def under_way(connection: Connection, guild_id: int | None = None) -> set[int]:
    query = select(guilds.c.guild_id).where(guilds.c.deleting, in_server(guilds, guild_id))
    return set(connection.scalars(query))


def delete_all(connection: Connection, guild_id: int) -> None:
    delete_batch(connection, guild_id, 2**31 - 1)


def delete_batch(connection: Connection, guild_id: int, most: int) -> bool:
    """Delete up to `most` rows. True if they were the last."""
    for table, which in _in_order(connection, guild_id):
        some = select(*table.primary_key).where(which).limit(most).correlate(None)
        most -= connection.execute(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount
        if not most:
            return False
    for table in (guilds, accounts):
        connection.execute(delete(table).where(table.c.guild_id == guild_id))
    return True


def _in_order(connection: Connection, guild_id: int) -> Iterator[tuple[Table, ColumnElement[bool]]]:
    """The largest tables have no index by server, so they are reached through one that they do have."""
    for dealer, table_id in ((shoes, shoes.c.table_id), (tables, tables.c.id)):
        dealt_at = select(table_id).where(dealer.c.guild_id == guild_id).limit(_IDS_AT_ONCE)
        while ids := connection.scalars(dealt_at).all():
            yield rounds, rounds.c.table_id.in_(ids)
            yield dealer, table_id.in_(ids)
    for table in metadata.sorted_tables:
        if "guild_id" in table.c and not table.foreign_keys and table not in (rounds, accounts):
            yield table, table.c.guild_id == guild_id
    naming_accounts = [
        column
        for table in metadata.sorted_tables
        for column in table.c
        if column.references(accounts.c.id) and table is not guilds
    ]
    house = select(guilds.c.house_id).where(guilds.c.guild_id == guild_id)
    # Neighbours by id share pages. The house's account goes with the server's row.
    others = select(accounts.c.id).where(accounts.c.guild_id == guild_id, accounts.c.id.not_in(house))
    oldest = others.order_by(accounts.c.id).limit(_IDS_AT_ONCE).correlate(None)
    while connection.scalar(oldest.limit(1)):
        yield from ((column.table, column.in_(oldest)) for column in naming_accounts)
        yield accounts, accounts.c.id.in_(oldest)
    yield from ((column.table, column.in_(house)) for column in naming_accounts)
