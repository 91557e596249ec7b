"""Four tables under play against the real process, which can be ended and started again."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress

from blackjack.chips import CHIP
from db import guilds, migrate
from db.database import Database
from db.guilds import HouseSettings
from tests.faults.witness import Witness, leaks, position, progress, stored_tables
from tests.loopback import Player, until

TIMER_SECONDS = 3600
# No timer rings, so every move is a member's and can be accounted for.
HOUSE = HouseSettings(
    betting_seconds=TIMER_SECONDS,
    turn_seconds=TIMER_SECONDS,
    alone_seconds=TIMER_SECONDS,
    starting_chips=100_000 * CHIP,
    paced=False,
)


class Floor:
    def __init__(self, discord, folder):
        self.discord, self.folder, self.path = discord, folder, folder / "holecard.db"
        self.witness = Witness(discord, self.path, HOUSE)
        self.bot = None
        self.guild, other = discord.add_guild(), discord.add_guild()
        crowded, dealt_by_member, quiet = (
            self.guild.add_channel(),
            self.guild.add_channel(),
            other.add_channel(),
        )
        alice, bob, carol, dan, eve = map(self.guild.add_member, ("Alice", "Bob", "Carol", "Dan", "Eve"))
        self.players = [
            *(Player(member, crowded) for member in (alice, bob, carol)),
            *(Player(member, dealt_by_member, member_deals=True) for member in (dan, eve)),
            Player(other.add_member("Fay"), quiet),
            # One bankroll at two tables.
            Player(alice, crowded, solo=True),
        ]
        self._latest = {}
        discord.on_dispatch.append(lambda sent: self._latest.update({sent.member: sent}))

    async def prepare(self):
        database = Database(f"sqlite:///{self.path}")
        await migrate.prepare(database)
        for guild_id in self.discord.guilds:
            await database.write(guild_id, lambda connection, id_=guild_id: _set_house(connection, id_))
        await database.close()

    async def start(self):
        """Start the bot. Each public table must be redrawn as it is stored, with a whole timer."""
        before, started = stored_tables(self.path), time.time()
        drawn = set()

        def note(message):
            drawn.add(position(message))

        self.discord.on_draw.append(note)
        self.bot = await self.discord.launch(self.folder, RATE_LIMIT=100_000)
        # Timers start again once the bot has connected.
        await until(lambda: self._timers_start_after(started))
        after = stored_tables(self.path)
        public = {shown[0] for p in self.players if not p.solo and p.table and (shown := position(p.table))}
        for id_, table in before.items():
            assert (after[id_].moment, after[id_].stakes()) == (table.moment, table.stakes())
        await until(lambda: all((id_, progress(before[id_])) in drawn for id_ in public))
        self.discord.on_draw.remove(note)

    def _timers_start_after(self, time):
        deadlines = (table.deadline for table in stored_tables(self.path).values())
        # The bot's clock is Discord's, which it knows to within a second.
        return all(deadline >= time - 1 + TIMER_SECONDS for deadline in deadlines if deadline)

    @asynccontextmanager
    async def playing(self):
        """Everybody plays flat out. First, each member's last interaction is delivered again."""
        for interaction in list(self._latest.values()):
            interaction.dispatch()
        self._latest.clear()
        self.guild.add_member("Newcomer").slash(self.guild.channels[0], "daily")
        tasks = [asyncio.create_task(player.play()) for player in self.players]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for task in tasks:
                with suppress(asyncio.CancelledError):
                    await task

    async def every_table_moves_on(self, rounds=1):
        def reached():
            return [((player.table and position(player.table)) or (0, (0, 0)))[1] for player in self.players]

        goals = [(number + rounds, 0) for number, _ in reached()]
        await until(lambda: all(now > goal for goal, now in zip(goals, reached(), strict=True)))

    async def check(self):
        """Once the bot has ended."""
        await until(lambda: not self.discord.gateway.sessions)
        self.witness.check()
        assert leaks(self.bot.log) == [] and "Traceback" not in self.bot.log, self.bot.log


def _set_house(connection, guild_id):
    guilds.open_guild(connection, guild_id)
    guilds.save_settings(connection, guild_id, HOUSE)
