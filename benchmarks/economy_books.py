"""Two ways to keep a simulated server's chips: the real service, and a quick copy of its rules in memory.

Either one keeps each `Person`'s chips and points up to date. A request that is refused changes nothing.
"""

import itertools
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from blackjack.chips import CHIP
from blackjack.errors import Refusal
from blackjack.feats import performances
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.seat import Player
from blackjack.shoe import Chance
from blackjack.table.commands import Bet, CashOut, DealerStep, Join, OfferToDeal, PickDealer, Play
from blackjack.view import Stage
from bot.service import members, tables
from bot.service.feats import MemberRound
from bot.service.work import Caller
from cogs.achievements.rules import earned_in
from cogs.challenge import service as challenge
from cogs.gifts import service as gifts
from cogs.missions import rules as missions
from cogs.missions import service as mission_service
from cogs.ranks import store as ranks
from cogs.role_shop import service as role_shop
from cogs.role_shop.store import STOCK
from cogs.shop import service as shop
from cogs.top_ups import service as top_ups
from cogs.top_ups.service import TOP_UP_CHIPS, TOP_UPS_A_DAY
from db import guilds, ledger, migrate
from db.database import Database
from db.ledger import Transfer
from db.members import find_members
from db.schema import accounts, transfers
from tests.support.service import new_casino
from tests.system.simulation.faults import ManualClock

FIRST_DAY = missions.monday_of(21_000)
_TO_LOSE = {Stage.PLAYING: Move.HIT, Stage.INSURANCE: Move.DECLINE}


@dataclass(eq=False)
class Person:
    player: Player
    chips: int
    kind: str
    shops: bool = False
    points: int = 0
    looks: int = 0
    roles: frozenset = frozenset()
    counts: Counter = field(default_factory=Counter)
    # The day on which each thing first happened. Their first visit is day 1.
    firsts: dict = field(default_factory=dict)
    # At the end of each day.
    bankrolls: list = field(default_factory=list)


class QuickBooks:
    def __init__(self, guild_id, settings):
        self.guild_id, self.settings = guild_id, settings
        self._achievements = defaultdict(set)

    def begin(self, day):
        self._missions = missions.of_day(self.guild_id, day) if self.settings[mission_service.ENABLED] else []
        self._top_ups, self._progress = Counter(), Counter()
        self.finished_today = Counter()
        if day == missions.monday_of(day):
            self._finished, self._shared = Counter(), set()

    async def daily(self, person):
        person.chips += self.settings.daily_chips

    async def top_up(self, person):
        self._top_ups[person] += 1
        if self._top_ups[person] <= self.settings[TOP_UPS_A_DAY]:
            person.chips += self.settings[TOP_UP_CHIPS]

    async def challenge(self, person):
        person.points += 1
        if self._missions:
            person.chips += self.settings.scaled(missions.CHALLENGE_REWARD)

    async def buy(self, person, look):
        if self.settings[shop.ENABLED]:
            person.chips -= self.settings.scaled(look.price)
            person.looks += 1

    async def settle(self, seated, round_):
        by_seat = performances(Record.of(round_))
        for seat, person in enumerate(seated):
            person.chips += round_.seats[seat].net
            self._earn(person, *earned_in(by_seat[seat]))
            for key, target, feat in self._missions:
                if self._progress[person, key] < target:
                    self._progress[person, key] += feat(by_seat[seat])
                    if self._progress[person, key] >= target:
                        self._finish(person)

    def _earn(self, person, *keys):
        person.points += len(set(keys) - self._achievements[person])
        self._achievements[person].update(keys)

    def _finish(self, person):
        person.chips += self.settings.scaled(missions.REWARD)
        person.points += 1
        self._finished[person] += 1
        self.finished_today[person] += 1
        if self.finished_today[person] == len(self._missions):
            self._earn(person, "full_day")
        if self._finished.total() >= missions.GOAL:
            for helper in self._finished.keys() - self._shared:
                helper.chips += self.settings.scaled(missions.GOAL_REWARD)
                self._earn(helper, "teamwork")
            self._shared.update(self._finished)


class EveryRoleIsGiven:
    async def roles_of(self, guild_id, user_ids):
        return None

    async def set_role(self, guild_id, role_id, user_id, *, held):
        return None


class RealBooks:
    """The service on SQLite. A round that was played on the engine is posted and published."""

    def __init__(self, casino, guild_id, settings):
        self.guild_id, self.settings = guild_id, settings
        self._casino, self._causes, self._people = casino, itertools.count(1), {}
        self.finished_today = Counter()

    @classmethod
    @asynccontextmanager
    async def open(cls, guild_id, settings):
        with TemporaryDirectory() as folder:
            database = Database(f"sqlite:///{Path(folder, 'economy.db')}")
            await migrate.prepare(database)
            casino = new_casino(database, ManualClock(), Chance(Random(guild_id)))
            casino.adapters.append(EveryRoleIsGiven())
            try:
                await casino.transact(
                    guild_id, lambda work: guilds.save_settings(work.connection, work.guild.id, settings)
                )
                yield cls(casino, guild_id, settings)
            finally:
                await casino.close()
                await database.close()

    def begin(self, day):
        self._casino.clock.time = self.settings.day_start(day)

    async def daily(self, person):
        await self._ask(members.daily, person)

    async def top_up(self, person):
        await self._ask(top_ups.take, person)

    async def challenge(self, person):
        entry = (await self._ask(challenge.begin, person)).entry
        for index in range(len(entry.attempt.challenge.questions)):
            await self._ask(challenge.answer, person, entry.day, index, Move.STAND)

    async def buy(self, person, look):
        person.looks += bool(await self._ask(shop.buy, person, look))

    async def buy_role(self, person, role_id):
        if basket := await self._ask(
            role_shop.buy, person, role_id, self.settings[STOCK][role_id], has_it=False
        ):
            person.roles = frozenset(basket.bought)

    async def give_all(self, person, friend):
        await self._ask(gifts.give, person, friend.player.id, "all")

    async def lose_to(self, person, friend, most_rounds):
        """At a real table, hit until bust. False if the friend may not deal."""
        table = (await self._ask(tables.start, friend, member_deals=True)).table.id

        async def order(who, command, *arguments):
            change = await self._ask(tables.play, who, table, command(who.player, *arguments))
            return change and change.table.view

        await order(friend, OfferToDeal)
        seated = await order(person, Join)
        view = dealt = await order(friend, PickDealer)
        for _ in range(most_rounds):
            if not (view and view.bank and (seat := view.seat(person.player.id))):
                break
            # Part of the bank, so that an unwanted blackjack does not break it. Even, so that it pays whole.
            bet = max(min(seat.chips, view.bank.share, view.bank.chips // 4) // (2 * CHIP) * 2, 1)
            view = await order(person, Bet, str(bet), "", view.next_round)
            while view and view.stage not in (Stage.BETTING, Stage.CLOSED):
                if view.stage in _TO_LOSE:
                    view = await order(person, Play, _TO_LOSE[view.stage], view.moment)
                else:
                    view = await order(friend, DealerStep, view.moment)
        for who in (person, friend):
            await order(who, CashOut)
        return bool(dealt or not seated)

    async def settle(self, seated, round_):
        def post(work):
            by_seat, house = performances(Record.of(round_)), work.guild.house_id
            players = [work.member(person.player) for person in seated]
            payouts = [
                Transfer(house, account.id, seat.net, "payout", str(next(self._causes)))
                for account, seat in zip(players, round_.seats, strict=True)
            ]
            ledger.post(work.connection, self.guild_id, work.now, payouts)
            for seat, account in enumerate(players):
                work.publish(MemberRound({}, 0, account, by_seat[seat], False))
            self._update_people(work.connection)

        await self._casino.transact(self.guild_id, post)

    async def _ask(self, request, person, *arguments, **options):
        self._people[person.player.id] = person
        caller = Caller(self.guild_id, 1, person.player, next(self._causes), role_ids=person.roles)
        with suppress(Refusal):
            answer = await request(self._casino, caller, *arguments, **options)
            await self._casino.read(self._update_people)
            return answer
        return None

    def _update_people(self, connection):
        found = find_members(connection, self.guild_id, self._people)
        points = ranks.points(connection, [member.id for member in found.values()])
        for user_id, member in found.items():
            person = self._people[user_id]
            person.chips, person.points = member.worth, points[member.id]

    async def total(self, person, reason):
        """What the ledger has paid them for one reason."""
        theirs = select(accounts.c.id).filter_by(user_id=person.player.id).scalar_subquery()
        query = select(func.sum(transfers.c.amount)).filter_by(target_id=theirs, reason=reason)
        return await self._casino.read(lambda connection: connection.scalar(query) or 0)
