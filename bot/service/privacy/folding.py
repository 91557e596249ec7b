"""Keeping rounds, shoes and ledger lines only for as long as the operator has chosen."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, Select

from bot.runtime.hooks import Hook
from bot.runtime.jobs import Job
from bot.service.casino import Casino
from bot.service.privacy.export import export_member
from bot.service.work import Work
from db.columns import DAY
from db.folding import lines, shoes
from db.guilds import ServerBeingDeleted

# The first run waits this long, so that open tables resume first.
START_SECONDS = 60
# Rows fetched per query, over all servers. More of them make fuller batches.
FOUND_AT_ONCE = 5000


class Kind(NamedTuple):
    # Given a time, selects each row's id, its server, and whether it is older.
    candidates: Callable[[int], Select[int, int, bool]]
    # False leaves the rest of the server's rows for another day.
    fold: Callable[[Connection, int, Sequence[int]], bool]
    # A batch holds the write lock, so it is small.
    batch: int


class NeedsOldRounds(Hook[[Connection, int], bool]):
    """Whether a feature has yet to read a server's old rounds, which are then kept."""


def _drop_shoes(connection: Connection, guild_id: int, ids: Sequence[int]) -> bool:
    needed = any(hook.call(connection, guild_id) for hook in NeedsOldRounds.all())
    return not needed and shoes.drop(connection, guild_id, ids)


KINDS = (
    Kind(shoes.candidates, _drop_shoes, 8),
    Kind(lines.candidates, lines.fold, 400),
    Kind(lines.escrows, lines.drop_escrows, 200),
)


class Folding(Job):
    """Once a day, for all the servers of this process. Each batch is whole, so it can stop after any."""

    keep_days: int

    async def run(self, casino: Casino) -> None:
        casino.jobs.after(DAY, self)
        await fold_before(casino, int(casino.clock.now()) - self.keep_days * DAY)


async def fold_before(casino: Casino, before: int) -> None:
    for kind in KINDS:
        after, held = 0, set()
        while old := await casino.database.read(partial(_find_old, kind, after, before), lengthy=True):
            after, _ = old[-1]
            for guild_id, ids in _batches(old, kind.batch):
                if guild_id in held or not casino.platform.serves(guild_id):
                    continue
                # An export reads in parts, and its lines must add up to its balance.
                async with casino.lock(export_member):
                    try:
                        if not await casino.transact(guild_id, partial(_fold, kind, ids), never_shed=True):
                            held.add(guild_id)
                    except ServerBeingDeleted:
                        held.add(guild_id)


def _find_old(kind: Kind, after: int, before: int, connection: Connection) -> list[tuple[int, int]]:
    """Among the next rows by id, which is nearly the order of their age."""
    query = kind.candidates(before)
    id_ = query.selected_columns.id
    rows = connection.execute(query.where(id_ > after).order_by(id_).limit(FOUND_AT_ONCE))
    return [(row_id, guild_id) for row_id, guild_id, old in rows if old]


def _batches(found: Iterable[tuple[int, int]], size: int) -> Iterator[tuple[int, list[int]]]:
    by_server = defaultdict(list)
    for row_id, guild_id in found:
        by_server[guild_id].append(row_id)
    for guild_id, ids in by_server.items():
        for first in range(0, len(ids), size):
            yield guild_id, ids[first : first + size]


def _fold(kind: Kind, ids: Sequence[int], work: Work) -> bool:
    return kind.fold(work.connection, work.guild_id, ids)
