"""The running service: the runtime, with the open tables kept in memory between transactions."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection

from blackjack.shoe import Chance
from bot.runtime.clock import Clock
from bot.runtime.events import Subscriber
from bot.runtime.jobs import Job
from bot.runtime.transactions import Runtime
from bot.service.platform import Platform
from bot.service.work import OpenChipSource, Work
from db import tables
from db.database import Database
from db.tables import StoredTable


class Casino(Runtime[Work]):
    def __init__(
        self,
        database: Database,
        clock: Clock,
        platform: Platform,
        chance: Chance,
        subscribers: Iterable[Subscriber],
        jobs: Sequence[type[Job]],
        chip_source: OpenChipSource,
    ) -> None:
        super().__init__(database, clock, platform, subscribers, jobs)
        self.platform = platform
        self.chance = chance
        # The version of each that its timer was set for.
        self.open_tables: dict[int, int] = {}
        self._chip_source = chip_source
        self._cached: dict[int, StoredTable] = {}

    def _begin(self, connection: Connection, guild_id: int) -> Work:
        now = self.clock.now()
        return Work(connection, guild_id, now, self.events, self.chance, self._load, self._chip_source)

    def _load(self, connection: Connection, table_id: int) -> StoredTable | None:
        # Out of memory until the commit: after any failure, the table is read from storage again.
        stored = self._cached.pop(table_id, None)
        if stored and (not self.database.shared or tables.is_current(connection, stored)):
            return stored
        return tables.load(connection, table_id, self.chance)

    def _committed(self, work: Work) -> None:
        self._cached |= {id_: stored for id_, stored in work.tables.items() if not stored.table.closed}
