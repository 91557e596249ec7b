"""Whether a member can play, which decides the buttons that they are offered. It opens no account."""

from sqlalchemy import Connection

from bot.service.casino import Casino
from bot.service.work import Caller
from db import members, tables, tombstones


async def is_locked_out(casino: Casino, caller: Caller) -> bool:
    return await casino.read(lambda connection: locked_out(connection, caller, casino.clock.now()))


async def may_sit_down(casino: Casino, caller: Caller) -> bool:
    """False too for a member who is at a table in this channel already."""

    def job(connection: Connection) -> bool:
        table_id = tables.open_here(connection, caller.guild_id, caller.channel_id, caller.player.id)
        stored = tables.load(connection, table_id) if table_id else None
        seated = stored and stored.table.find_seat(caller.player.id)
        return not seated and not locked_out(connection, caller, casino.clock.now())

    return await casino.read(job)


def locked_out(connection: Connection, caller: Caller, now: float) -> bool:
    """On a break, or waiting for their data to be deleted."""
    if member := members.find_member(connection, caller.guild_id, caller.player.id):
        return member.erase_asked_at is not None or (member.break_until or 0) > now
    return (tombstones.break_until(connection, caller.guild_id, caller.player.id) or 0) > now
