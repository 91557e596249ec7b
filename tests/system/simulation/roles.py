"""Discord as the service sees it: who is in a server and who has which role, with what must hold of that."""

from collections import defaultdict

from sqlalchemy import bindparam, select

from bot.service.events import MemberErased, SeasonEnded
from cogs.roles import alerts
from cogs.roles import store as rewards
from cogs.roles.service import MOST_HOLDERS, HolderErased
from cogs.roles.store import REWARD_ROLES, Reward
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules.delay import HOUR, MINUTE
from cogs.tournament.rules.titles import earn_titles
from db import guilds
from db.boards import Board
from db.personal import is_personal
from db.schema import accounts, tallies
from db.tallies import SEASON
from tests.support.service import NoDiscord

# The longest that a role may be wrong. A restart puts off the first look for up to five minutes.
SOON = 6 * MINUTE
# After what only the hourly check can find.
HOURLY = HOUR + SOON
_PLAYERS = (
    select(accounts.c.user_id, accounts.c.worth)
    .join_from(accounts, tallies, tallies.c.account_id == accounts.c.id)
    .where(accounts.c.guild_id == bindparam("guild"), tallies.c.period == SEASON)
)


class Server:
    def __init__(self):
        self.has_bot = True
        self.away = set()
        # As (role, user). A deleted member's role is tried only once, so a failure leaves it `stranded`.
        self.held, self.last_try, self.stranded = set(), set(), set()
        # By user, the titles that the transactions have shown them to win.
        self.champions, self.season_winners = set(), set()
        # When the roles must be right, if nothing more happens.
        self.right_at = 0


class Discord(NoDiscord):
    def __init__(self, world):
        self._world = world
        self.servers = defaultdict(Server)
        self.reliable = False

    def is_in(self, guild_id):
        return not is_personal(guild_id) and self.servers[guild_id].has_bot

    async def who_left(self, guild_id, user_ids):
        return self.servers[guild_id].away.intersection(user_ids)

    async def who_is_here(self, guild_id, user_ids, *, required):
        return {user: self._world.player(user).name for user in {*user_ids} - self.servers[guild_id].away}

    async def roles_of(self, guild_id, user_ids):
        held, here = self.servers[guild_id].held, await self.who_is_here(guild_id, user_ids, required=True)
        return {user: {role for role, holder in held if holder == user} for user in here}

    async def set_role(self, guild_id, role_id, user_id, *, held):
        world, server, holding = self._world, self.servers[guild_id], (role_id, user_id)
        trouble = None if self.reliable or world.random.random() < 0.8 else world.random.choice(_TROUBLES)
        world.trace(f"  {'give' if held else 'take'} role {role_id} of {user_id}: {trouble}")
        if held and user_id in server.away:
            trouble = "no answer"
        last_try = not held and holding in server.last_try
        if last_try:
            server.last_try.remove(holding)
        if trouble in ("forbidden", "no answer"):
            server.stranded.update([holding] * last_try)
        else:
            (server.held.add if held else server.held.discard)(holding)
            world.counts["roles given" if held else "roles taken"] += 1
        if trouble:
            world.counts["failed role changes"] += 1
            self.allow(guild_id, HOURLY if trouble == "forbidden" else SOON)
        if trouble == "failed commit":
            world.fail_a_commit(world.random.choice(world.processes))
        elif trouble:
            return alerts.FORBIDDEN if trouble == "forbidden" else alerts.UNANSWERED
        return None

    def leave(self, guild_id, user_id):
        server = self.servers[guild_id]
        server.away.add(user_id)
        server.held -= {holding for holding in server.held if holding[1] == user_id}
        self.allow(guild_id, HOURLY)

    def come_back(self, guild_id, user_id):
        self.servers[guild_id].away.remove(user_id)
        self.allow(guild_id, HOURLY)

    def allow(self, guild_id, seconds):
        server = self.servers[guild_id]
        server.right_at = max(server.right_at, self._world.clock.time + seconds)

    def review(self, work, *, answer_lost):
        """Of a transaction that is about to commit. If its answer is lost, nothing follows it."""
        server = self.servers[work.guild_id]
        if work.published:
            self.allow(work.guild_id, HOURLY if answer_lost else SOON)
        for event in work.published:
            match event:
                case TournamentEnded(stored=stored) if stored.tournament.official:
                    server.champions = set(earn_titles(stored.tournament)) or server.champions
                case SeasonEnded(season=season):
                    names = (one.name for one in season.winners[Board.RICHEST] if one.rank == 1)
                    server.season_winners = {self._world.user_named(name) for name in names}
                case MemberErased(member=member):
                    server.champions.discard(member.user_id)
                    server.season_winners.discard(member.user_id)
                case HolderErased(holding=holding):
                    (server.stranded if answer_lost else server.last_try).add(holding)

    def check(self, connection):
        for guild_id in self._world.guilds:
            server, noted = self.servers[guild_id], rewards.read_holdings(connection, guild_id)
            assert server.held - server.stranded <= noted.keys(), "a role that the bot would never take back"
            now, ends = self._world.clock.time, self._world.accountant(guild_id).role_ends.values()
            if now > server.right_at and not any(end <= now <= end + SOON for end in ends):
                self._world.counts["ended roles checked"] += sum(end < now for end in ends)
                assert {*rewards.read_champions(connection, guild_id)} == server.champions, "a wrong champion"
                earned = set(self._earned(connection, guild_id))
                assert server.held - (server.stranded - earned) == earned, "the wrong members hold a role"
                assert noted == dict.fromkeys(earned, True), "the books name the wrong holders"
                self._world.counts["roles checked"] += len(earned)

    def _earned(self, connection, guild_id):
        server = self.servers[guild_id]
        for sale, end in self._world.accountant(guild_id).role_ends.items():
            if end > self._world.clock.time and sale.user_id not in server.away:
                yield sale.holding
        players = connection.execute(_PLAYERS, {"guild": guild_id})
        worth = {user: chips for user, chips in players if user not in server.away}
        earners = {
            Reward.CHAMPION: server.champions,
            Reward.SEASON_WINNER: server.season_winners,
            Reward.RICHEST: {user for user in worth if worth[user] == max(worth.values())},
        }
        for reward, role_id in guilds.read_settings(connection, guild_id)[REWARD_ROLES].items():
            if len(earners[reward]) <= MOST_HOLDERS:
                yield from ((role_id, user) for user in earners[reward] - server.away)


_TROUBLES = ("forbidden", "no answer", "done, but no answer", "failed commit")
