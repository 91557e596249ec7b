"""The daily sweep of what is kept only for a time."""

import logging
from collections.abc import Callable
from functools import partial

from bot.service.casino import Casino
from bot.service.errors import Busy
from bot.service.work import Work
from db import retention
from db.database import StorageError
from db.members import DAY

log = logging.getLogger(__name__)


class Janitor:
    def __init__(self, casino: Casino, owns: Callable[[int], bool], is_in: Callable[[int], bool]) -> None:
        """Only the process that `owns` a server can tell whether the bot `is_in` it."""
        self._casino = casino
        self._owns = owns
        self._is_in = is_in

    async def sweep(self) -> None:
        """Call once the bot knows its servers. It then runs again every day."""
        casino = self._casino
        now = casino.clock.now()
        casino.scheduler.arm(self, now + DAY, self.sweep)
        try:
            removals = await casino.read(retention.removals)
            expired = await casino.read(partial(retention.servers_with_expired, now=now))
        except StorageError as error:
            log.warning("Old data stays until tomorrow, because the database failed: %s", error)
            return
        for guild_id in filter(self._owns, removals):
            removed_at = removals[guild_id]
            if self._is_in(guild_id) != (removed_at is None):
                await self.note_presence(guild_id)
            elif removed_at is not None and retention.time_is_up(removed_at, now):
                await self._tidy(guild_id, self._purge)
        for guild_id in filter(self._owns, expired):
            await self._tidy(guild_id, _drop_expired)

    async def note_presence(self, guild_id: int) -> None:
        """The bot has joined or left a server. If this is not stored, the next sweep finds it out."""

        def job(work: Work) -> None:
            retention.note_removal(
                work.connection, guild_id, None if self._is_in(guild_id) else int(work.now)
            )

        await self._tidy(guild_id, job)

    def _purge(self, work: Work) -> None:
        if not self._is_in(work.guild_id) and retention.purge_server(
            work.connection, work.guild_id, work.now
        ):
            work.after_commit.append(partial(log.info, "Deleted the data of server %d", work.guild_id))

    async def _tidy(self, guild_id: int, job: Callable[[Work], None]) -> None:
        try:
            await self._casino.transact(guild_id, job, patient=True)
        except Busy:
            # The bot is stopping.
            pass
        except StorageError as error:
            log.warning("Server %d is left to the next sweep: %s", guild_id, error)


def _drop_expired(work: Work) -> None:
    retention.drop_expired(work.connection, work.guild_id, work.now)
