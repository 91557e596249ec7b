"""`servers.py URL SETTINGS ID…`: open servers in a new database, with whichever checkout is on the path."""

import asyncio
import json
import sys
from dataclasses import fields
from functools import partial

from db import guilds, migrate
from db.database import Database


async def open_servers(url: str, wanted: dict[str, object], ids: list[int]) -> None:
    # A release lacks the later settings.
    known = {field.name for field in fields(guilds.HouseSettings)}
    settings = guilds.HouseSettings(**{name: wanted[name] for name in known & wanted.keys()})

    def open_server(guild_id, connection):
        guilds.open_guild(connection, guild_id)
        guilds.save_settings(connection, guild_id, settings)

    async with Database(url) as database:
        await migrate.prepare(database)
        for guild_id in ids:
            await database.write(guild_id, partial(open_server, guild_id))


if __name__ == "__main__":
    asyncio.run(open_servers(sys.argv[1], json.loads(sys.argv[2]), list(map(int, sys.argv[3:]))))
