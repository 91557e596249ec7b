"""One server's books with no bot around them, and the command line."""

import asyncio
from itertools import count

from typer.testing import CliRunner

from blackjack.seat import Player
from bot.cli import app
from db import guilds, ledger, members
from db.audit import audit
from db.ledger import Transfer

GUILD = 2**62
NOW = 1_800_000_000
START = guilds.HouseSettings().starting_chips


class Books:
    def __init__(self, database):
        self.database = database
        self._numbers = count(1)

    @classmethod
    async def open(cls, database):
        books = cls(database)
        books.guild = await books.write(lambda connection: guilds.open_guild(connection, GUILD))
        books.house = books.guild.house_id
        books.alice, books.bob = await books.member("Alice"), await books.member("Bob")
        return books

    async def write(self, work):
        return await self.database.write(GUILD, work)

    async def member(self, name):
        player = Player(next(self._numbers), name)
        return await self.write(lambda connection: members.open_member(connection, self.guild, player, NOW))

    def post(self, connection, source, target, amount, key=None):
        transfer = Transfer(source, target, amount, "admin", key or f"test:{next(self._numbers)}")
        ledger.post(connection, GUILD, NOW, [transfer])

    async def pay(self, source, target, amount, key=None):
        await self.write(lambda connection: self.post(connection, source, target, amount, key))

    async def balance(self, member):
        found = await self.database.read(
            lambda connection: members.find_member(connection, GUILD, member.user_id)
        )
        return found.balance

    async def problems(self):
        return (await self.database.read(audit)).problems


async def command_line(*arguments, url=None):
    """Run `holecard`, on a thread because it starts an event loop of its own."""
    return await asyncio.to_thread(
        CliRunner().invoke, app, list(map(str, arguments)), env={"DATABASE_URL": url}, catch_exceptions=False
    )
