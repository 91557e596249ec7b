"""Deleting what is kept only for a time."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from sqlalchemy import Connection

from bot.runtime import logs
from bot.runtime.jobs import Job
from bot.service.casino import Casino
from bot.service.work import Work
from db import purge, retention
from db.columns import DAY
from db.personal import is_personal

# Other servers take their turn between two batches.
ROWS_AT_ONCE = 2500

log = logs.Log(__name__)


class DailyCleanUp(Job):
    """Start it once the bot knows its servers. Only the process that serves one can tell if it is there."""

    async def run(self, casino: Casino) -> None:
        now, platform = casino.clock.now(), casino.platform
        casino.jobs.after(DAY, self)
        for guild_id, removed_at in (await casino.read(retention.removals)).items():
            if not platform.serves(guild_id):
                continue
            if platform.is_in(guild_id) != (removed_at is None):
                await note_presence(casino, guild_id)
            elif retention.is_due(guild_id, removed_at, now):
                await casino.jobs.run(DeleteServer(guild_id))
        for guild_id in await casino.read(partial(retention.servers_with_expired, now=now)):
            if platform.serves(guild_id):
                await casino.transact_until_done(guild_id, _drop_expired)


class DeleteServer(Job):
    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, purge.under_way(connection, guild_id))

    async def run(self, casino: Casino) -> None:
        def delete_batch(work: Work) -> bool:
            """Whether there is more to delete."""
            connection, guild_id = work.connection, work.guild_id
            removed_at = retention.removals(connection, guild_id).get(guild_id)
            if not casino.platform.is_in(guild_id) and retention.is_due(guild_id, removed_at, work.now):
                purge.begin(connection, guild_id)
            if not purge.under_way(connection, guild_id):
                return False
            if (done := purge.delete_batch(connection, guild_id, ROWS_AT_ONCE)) and not is_personal(guild_id):
                log.info("Deleted the data of server %d", guild_id)
            return not done

        while await casino.transact(self.guild_id, delete_batch, never_shed=True):
            pass


async def note_presence(casino: Casino, guild_id: int) -> None:
    """The bot has joined or left a server, or was used in one that it is not in."""

    def job(work: Work) -> None:
        removed_at = None if casino.platform.is_in(guild_id) else int(work.now)
        retention.note_removal(work.connection, guild_id, removed_at)

    await casino.transact_until_done(guild_id, job)


def _drop_expired(work: Work) -> None:
    retention.drop_expired(work.connection, work.guild_id, work.now)
