"""Deleting what is kept only for a time."""

from functools import partial

from bot.runtime import logs
from bot.runtime.jobs import Job
from bot.service.casino import Casino
from bot.service.work import Work
from db import retention, sweeps
from db.members import DAY
from db.personal import is_personal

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
            elif removed_at is not None and retention.time_is_up(guild_id, removed_at, now):
                await casino.jobs.run(DeleteServer(guild_id))
        for guild_id in await casino.read(partial(retention.servers_with_expired, now=now)):
            if platform.serves(guild_id):
                await casino.transact_until_done(guild_id, _drop_expired)


class DeleteServer(Job):
    async def run(self, casino: Casino) -> None:
        def job(work: Work) -> bool:
            gone = not casino.platform.is_in(self.guild_id)
            if due := gone and retention.is_due(work.connection, self.guild_id, work.now):
                work.sweep(sweeps.PURGE)
            return due

        if await casino.transact(self.guild_id, job, patient=True) and not is_personal(self.guild_id):
            log.info("Deleted the data of server %d", self.guild_id)


async def note_presence(casino: Casino, guild_id: int) -> None:
    """The bot has joined or left a server, or was used in one that it is not in."""

    def job(work: Work) -> None:
        removed_at = None if casino.platform.is_in(guild_id) else int(work.now)
        retention.note_removal(work.connection, guild_id, removed_at)

    await casino.transact_until_done(guild_id, job)


def _drop_expired(work: Work) -> None:
    retention.drop_expired(work.connection, work.guild_id, work.now)
