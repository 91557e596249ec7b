"""`holecard doctor`. A check is one function in a list here: see `exam.Check`."""

from collections.abc import AsyncIterator

from bot.doctor import application, machine, servers
from bot.doctor.exam import Check, Exam, Finding, run_check

DISCORD_SECONDS = 60

# In order. One that needs what an earlier one could not give is skipped.
_SETTINGS: tuple[Check, ...] = (machine.settings, machine.settings_file)
_DISCORD: tuple[Check, ...] = (
    application.token,
    application.endpoint,
    application.gateway,
    application.clock,
    servers.servers,
    servers.commands,
    servers.permissions,
)
_DATABASE: tuple[Check, ...] = (machine.database, machine.disk, machine.audit)


async def examine(exam: Exam) -> AsyncIterator[Finding]:
    """Each finding as it is made."""
    async with exam.cleanup:
        for check in (*_SETTINGS, *_DISCORD, *_DATABASE):
            # An audit takes as long as the ledger needs.
            yield await run_check(check, exam, DISCORD_SECONDS if check in _DISCORD else None)
        if exam.channel_id is not None:
            yield await run_check(servers.table, exam, DISCORD_SECONDS)
