"""Work on all of a server's accounts: a new season, an import, or deleting the server.

SQLite has one writer, so there a large sweep is done in parts, with other servers' clicks between them.
It is decided once its first part commits. Nothing else may touch that server until its last.
"""

from math import ceil
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from db import guilds, imports, purge, seasons
from db.database import allow_time
from db.schema import in_server, sweeps

SEASON, IMPORT, PURGE = "season", "import", "purge"
# Each part writes most of the boards' index again, so small parts are slow in all.
ROWS_AT_ONCE = {SEASON: 2000, IMPORT: 2000, PURGE: 2500}


class Sweep(NamedTuple):
    guild_id: int
    kind: str
    made_at: int
    # The number of the season, or the id of the import's preview.
    key: int = 0
    actor_id: int | None = None
    # The last account that a season or an import has reached.
    done_to: int = 0


def run(connection: Connection, sweep: Sweep, *, whole: bool = False, first: bool = False) -> bool:
    """Do the next part, or the `whole`, and store what is left. True if nothing is."""
    connection, most = allow_time(connection), ROWS_AT_ONCE[sweep.kind]
    # The first shares its transaction with the work that decided it, such as counting an import.
    left = _do_part(connection, sweep, ceil(most / 8) if first else most)
    while left and (whole or connection.dialect.name != "sqlite"):
        left = _do_part(connection, left, most)
    if left:
        connection.execute(insert(sweeps), left._asdict())
    return left is None


def go_on(connection: Connection, guild_id: int, *, whole: bool = False) -> bool:
    """The same for the server's stored sweep, if it has one."""
    row = connection.execute(delete(sweeps).where(sweeps.c.guild_id == guild_id).returning(sweeps)).first()
    return row is None or run(connection, Sweep(**row._asdict()), whole=whole)


def servers(connection: Connection, guild_id: int | None = None) -> set[int]:
    return set(connection.scalars(select(sweeps.c.guild_id).where(in_server(sweeps, guild_id))))


def _do_part(connection: Connection, sweep: Sweep, most: int) -> Sweep | None:
    if sweep.kind == PURGE:
        return None if purge.delete_part(connection, sweep.guild_id, most) else sweep
    guild, order = guilds.open_guild(connection, sweep.guild_id), (sweep.key, sweep.made_at, sweep.actor_id)
    do_part = imports.apply_part if sweep.kind == IMPORT else seasons.reset_part
    done_to = do_part(connection, guild, sweep.done_to, most, *order)
    return sweep._replace(done_to=done_to) if done_to else None
