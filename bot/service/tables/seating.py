"""Finding a member a seat among a channel's tables: its own, and those in its table threads."""

from contextlib import suppress
from dataclasses import replace

from bot.service.casino import Casino, writes
from bot.service.tables import Asked, NoRoom, check_channel, no_room, open_or_join, threads
from bot.service.work import Caller, Change, Work
from db import table_threads, tables
from db.tables import StoredTable


@writes
def seat(work: Work, caller: Caller, asked: Asked, spare_thread: int | None = None) -> Change:
    """At their own table, the fullest that suits, or a new one: here or else in the spare thread."""
    home = table_threads.home_of(work.connection, work.guild_id, caller.channel_id)

    def sit_in(channel_id: int) -> Change:
        there = replace(caller, channel_id=channel_id, parent_id=None if channel_id == home else home)
        there = caller if channel_id == caller.channel_id else there
        return open_or_join(work, there, tables.channel_place(channel_id), asked)

    channels = home, *table_threads.ids_under(work.connection, work.guild_id, home)
    found = [work.table(id_) for id_ in tables.open_in(work.connection, work.guild_id, channels)]
    found.sort(key=lambda each: (-len(each.table.seats), each.channel_id))
    for each in found:
        # With no preference, they go back to a table of any kind.
        if each.table.find_seat(caller.player.id) and (asked == Asked() or _suits(work, each, asked)):
            return sit_in(each.channel_id)
    check_channel(work.guild.settings, caller)
    for each in found:
        if _suits(work, each, asked) and _takes(each, caller):
            return sit_in(each.channel_id)
    taken = {each.channel_id: each for each in found}
    for channel_id in (caller.channel_id, spare_thread):
        if channel_id and channel_id not in taken:
            return sit_in(channel_id)
    raise no_room(work, caller, taken[caller.channel_id], asked)


async def seat_in_thread(casino: Casino, caller: Caller, full: NoRoom) -> Change:
    async with threads.lock(casino, caller.guild_id):
        # Whoever held the lock may have opened a table with room.
        with suppress(NoRoom):
            return await seat(casino, caller, full.asked)
        spare = await threads.open_spare(casino, caller.guild_id, full.home)
        return await seat(casino, caller, full.asked, spare)


def _suits(work: Work, stored: StoredTable, asked: Asked) -> bool:
    """Unless another kind was asked for, the bot deals by the server's usual rules."""
    table = stored.table
    same_dealer = (table.member_deals or table.bot_stands_in) == bool(asked.member_deals)
    return same_dealer and table.terms.preset == (asked.preset or work.guild.settings.preset)


def _takes(stored: StoredTable, caller: Caller) -> bool:
    """A table elsewhere that everyone is leaving may have lost its thread."""
    staying = stored.channel_id == caller.channel_id or not all(each.leaving for each in stored.table.seats)
    return staying and not stored.table.full
