"""What is played, in each feature, for a kill to land in."""

import asyncio
import json
import time
from collections import Counter
from functools import partial

from sqlalchemy import select

from blackjack.chips import CHIP
from blackjack.proof import check_proof, write_proof
from blackjack.record import Record
from blackjack.seat import Player
from bot.service import grading, house, tables
from bot.service.work import Caller
from cogs.challenge import store as challenges
from cogs.challenge.questions import Attempt, compose
from cogs.gifts import service as gifts
from cogs.kit.layout import custom_id
from cogs.missions.rules import CHALLENGE_REWARD
from cogs.ranks.store import rank_points
from cogs.role_shop import store as role_sales
from cogs.role_shop.service import PURCHASE
from cogs.role_shop.store import Offer
from cogs.roles import store as role_holders
from cogs.shop.looks import LOOKS
from cogs.shop.store import purchases
from cogs.tournament.store import tournaments
from db import guilds, ledger, members, proofs, purge, retention, schema
from db.columns import DAY
from db.guilds import HouseSettings
from db.ledger import Grant, Transfer
from db.schema import accounts, transfers
from db.tables import forget
from tests.loopback import Response, until
from tests.loopback.server import Fault
from tests.support.service import new_casino
from tests.system.floor import HOUSE, PATIENCE_SECONDS, set_house
from tests.system.scene import STAKE, START, Scene, present
from tests.system.simulation.checks import check_nothing_is_left, what_members_see
from tests.system.simulation.faults import ManualClock
from tests.system.witness import position, progress, read_tables


class Purchases(Scene):
    def script(self):
        member = self.new_member()
        for look in self.random.sample(list(LOOKS.values()), 3):
            yield self.buy(member, look)

    def read(self, connection):
        return self.bankrolls(connection) | present({"looks": self.rows(connection, purchases)})


class RoleSales(Scene):
    """One member after another buys a role, and Discord refuses some."""

    OFFER = Offer(300 * CHIP, 1)

    def __init__(self, floor, random):
        super().__init__(floor, random)
        self._role, self._buyers = self.guild.add_role(), []
        # By user, the sales that have been seen delivered.
        self._delivered = {}

    async def prepare(self):
        house = HOUSE.changed(roles_for_sale={self._role: self.OFFER})
        await self.storage.write(self.guild.id, partial(set_house, self.guild.id, house))

    def script(self):
        self._buyers.append(buyer := self.new_member())
        if self.random.random() < 0.3:
            self.guild.discord.faults.append(Fault(403, "give_role", code=50013))
        click = self.press(buyer, custom_id("buy-role", self._role, *self.OFFER))

        async def buy():
            await click()
            await until(lambda: self.storage.read(self._is_settled), PATIENCE_SECONDS)

        yield buy

    async def finish(self):
        await super().finish()
        await until(lambda: self.storage.read(self._only_buyers_have_it), PATIENCE_SECONDS)

    def _only_buyers_have_it(self, connection):
        paid_for = {user for _, user in role_sales.holdings(connection, self.guild.id, time.time())}
        return self._is_settled(connection) and paid_for == {each.id for each in self._buyers if each.roles}

    def _is_settled(self, connection):
        """Each role is delivered or refunded, and those that have run out are gone."""
        due = role_sales.next_due(connection, self.guild.id)
        return due is None or due > time.time()

    def check(self, connection):
        accounts_of = members.find_members(connection, self.guild.id, [each.id for each in self._buyers])
        noted = role_holders.read_holdings(connection, self.guild.id)
        for buyer in self._buyers:
            assert not buyer.roles or (self._role, buyer.id) in noted, "a role that would never be taken back"
            if account := accounts_of.get(buyer.id):
                sale = role_sales.of_member(connection, account.id).get(self._role)
                if sale and sale.delivered:
                    assert buyer.roles or sale.ends_at < time.time(), "a role was paid for and not given"
                    self._delivered[buyer.id] = sale
                paid = self.OFFER.price * bool(sale or buyer.id in self._delivered)
                assert account.balance == START - paid, "a role was not paid for once, or not refunded"


class RoleEndings(RoleSales):
    """Before each start, one more member has a role that ran out."""

    async def before_start(self):
        def sell(connection):
            guild = guilds.open_guild(connection, self.guild.id)
            account = members.open_member(connection, guild, Player(buyer.id, buyer.name), 0)
            price = Transfer(account.id, guild.house_id, self.OFFER.price, PURCHASE, f"role:{buyer.id}")
            ledger.post(connection, guild.id, time.time(), [price])
            sale = role_sales.Sale(account.id, buyer.id, self._role, *self.OFFER, 0, True, DAY)
            role_sales.save(connection, sale)
            role_holders.note(connection, guild.id, sale.holding, given=True)
            self._delivered[buyer.id] = sale

        self._buyers.append(buyer := self.new_member())
        buyer.roles.add(self._role)
        await self.storage.write(self.guild.id, sell)

    async def play(self):
        await asyncio.Event().wait()


class Rewards(Scene):
    """Challenges are brought to their last question while the bot is down. Its answer pays and ranks."""

    def __init__(self, floor, random):
        super().__init__(floor, random)
        self._waiting, self._day = [], HOUSE.day_at(time.time())
        challenge = compose(HOUSE.terms().rules, random)
        *answers, self._last = (question.advice.best for question in challenge.questions)
        self._attempt = Attempt(challenge, answers)

    async def before_start(self):
        def begin(connection):
            guild = guilds.open_guild(connection, self.guild.id)
            for member in earners:
                account = members.open_member(connection, guild, Player(member.id, member.name), 0)
                challenges.save(connection, guild.id, challenges.Entry(account.id, self._day, self._attempt))

        earners = [self.new_member() for _ in range(5 - len(self._waiting))]
        await self.storage.write(self.guild.id, begin)
        self._waiting += earners
        opened = {member.id: (START, 0) for member in earners}
        self.stored, self._coming = self.stored | opened, self._coming | opened

    def script(self):
        member, answer = self._waiting.pop(), f"quiz-move:{self._day}:9:{self._last}"
        changes = {member.id: (START + HOUSE.scaled(CHALLENGE_REWARD), 0), **self.more("ranks")}
        yield self.ask(self.press(member, answer), changes)

    def read(self, connection):
        return self.bankrolls(connection) | present({"ranks": self.rows(connection, rank_points)})


class Deletions(Scene):
    """Of a member with a look and a waiting bet."""

    def script(self):
        member = self.new_member()
        yield self.buy(member, self.any_look())
        yield from self.leave_a_bet_waiting(member, self.new_member())
        confirm = yield self.open(self.press(member, "erase"), "Delete")
        yield self.ask(confirm, {member.id: None, **self.more("looks", -1), **self.more("tombstones")})

    def read(self, connection):
        nameless = (accounts.c.kind == "member") & accounts.c.user_id.is_(None)
        facts = {
            "looks": self.rows(connection, purchases),
            "tombstones": self.rows(connection, schema.tombstones),
            "left behind": self.rows(connection, accounts, nameless, accounts.c.balance != 0),
            "waiting": self.rows(connection, accounts, accounts.c.erase_asked_at.is_not(None)),
        }
        return self.bankrolls(connection) | present(facts)


class Seasons(Scene):
    """Each ends with chips spent, a bet waiting and a tournament signing up."""

    def script(self):
        bettor, other, host = self.new_member(), self.new_member(), self.new_member()
        yield self.buy(bettor, self.any_look())
        yield from self.leave_a_bet_waiting(bettor, other)
        yield from sign_up(self, self.guild.add_channel(), [host])
        confirm = yield self.open(partial(host.slash, self.channel, "house season"), "Start season")
        reset = {member.id: (START, 0) for member in (bettor, other, host)}
        yield self.ask(confirm, {**reset, **self.more("seasons"), "tournaments": None})

    def read(self, connection):
        facts = {
            "looks": self.rows(connection, purchases),
            "seasons": self.rows(connection, schema.seasons),
            "tournaments": self.rows(connection, tournaments, ~tournaments.c.closed),
        }
        return self.bankrolls(connection) | present(facts)


class Zones(Scene):
    """To and fro across the date line. The day of each change must keep its hours."""

    def __init__(self, floor, random):
        super().__init__(floor, random)
        self._last = HouseSettings()

    def script(self):
        admin = self.new_member()
        zone = (
            "Pacific/Pago_Pago" if self.stored.get("zone") == "Pacific/Kiritimati" else "Pacific/Kiritimati"
        )
        opening = yield partial(self._open_form, admin)
        yield self.ask(partial(admin.submit, opening, oceania=[zone]), {"zone": zone})

    async def _open_form(self, admin):
        async def opened():
            opening = await self.press(admin, "house:zone")()
            return opening if opening.form else None

        return await until(opened, PATIENCE_SECONDS)

    def read(self, connection):
        settings = guilds.read_settings(connection, self.guild.id)
        if settings.time_zone != self._last.time_zone:
            day = settings.pinned_day.day
            assert all(settings.day_start(each) == self._last.day_start(each) for each in (day, day + 1))
        self._last = settings
        return present({"zone": settings.pinned_day and settings.time_zone})


class Imports(Scene):
    """Each file is stored in two parts, and has both known members and new ones."""

    ROWS = 2100

    def script(self):
        admin, first = self.new_member(), self.random.randrange(100)
        users = range(10**17 + first, 10**17 + first + self.ROWS)
        bankrolls = {user: self.random.randrange(1, 5000) for user in users}
        file = "user_id,balance\n" + "".join(f"'{user},{chips}\n" for user, chips in bankrolls.items())
        confirm = yield self.open(
            partial(admin.slash, self.channel, "house import", file=file.encode()), "Import"
        )
        imported = {user: (chips * CHIP, 0) for user, chips in bankrolls.items()}
        yield self.ask(confirm, imported | {admin.id: (START, 0)})

    def read(self, connection):
        return self.bankrolls(connection)


def sign_up(scene, channel, entrants):
    """Steps that open a tournament of one round and enter it. They give its message."""
    host = entrants[0]
    create = partial(host.slash, channel, "tournament create", buy_in="100", rounds=1, starts_in="12h")
    yield scene.ask(create, {host.id: (START, 0), **scene.more("tournaments")})

    def posted():
        return next((message for message in channel.messages.values() if message.button("Join for")), None)

    message = yield partial(until, posted, PATIENCE_SECONDS)
    for member in entrants:
        join = partial(member.click, message, message.button("Join for"))
        yield scene.ask(join, {member.id: (START - STAKE, STAKE)})
    return message


class Tournaments(Scene):
    """Four play one round. Who won is worked out again from its cards."""

    def __init__(self, floor, random):
        super().__init__(floor, random)
        self._entrants, self._shown = [], {}
        floor.discord.on_draw.append(self._drawn)

    def script(self):
        channel, entrants = self.guild.add_channel(), [self.new_member() for _ in range(4)]
        message = yield from sign_up(self, channel, entrants)
        self._entrants, self._shown = entrants, {}
        start = partial(entrants[0].click, message, message.button("Start"))
        yield partial(self._play_out, channel, message, start)

    async def _play_out(self, channel, message, start):
        # A kill just after the result is posted leaves the standings above it, with their buttons.
        while not any("Final stacks" in each.text for each in channel.messages.values()):
            table, sent = channel.table, None
            turn = [each for each in self._entrants if table and f"**{each.name}**'s turn" in table.text]
            if message.button("Start"):
                sent = await start()
            elif turn and (stand := table.button("Stand")):
                sent = await turn[0].click(table, stand)
            elif turn:
                table_id, (number, _) = position(table)
                # Unequal bets make ties rare.
                bet = 10 + 7 * self._entrants.index(turn[0])
                sent = await turn[0].click(table, f"stake:{table_id}:{number + 1}:{bet}")
            if not (sent and sent.kind is Response.UPDATE):
                await channel.changed(0.5)
        await self.storage.read(self.check)
        assert "tournaments" not in self.stored, "a result was shown before it was stored"
        self._entrants = []

    def _drawn(self, message):
        if message.channel.guild is self.guild and (shown := position(message)):
            self._shown[shown[0]] = shown[1]

    def _is_paid(self, connection):
        return not self.rows(connection, tournaments, ~tournaments.c.closed)

    def check(self, connection):
        if self._entrants and self._is_paid(connection):
            prizes = self._check_prizes(connection)
            paid = {each.id: (START - STAKE + prizes[each.id], 0) for each in self._entrants}
            self.stored = self._coming = present(self.stored | paid | {"tournaments": None})
        for id_, table in read_tables(connection, [self.guild.id]).items():
            assert self._shown.get(id_, (0, 0)) <= progress(table), "a drawing was never stored"
        super().check(connection)

    def _check_prizes(self, connection):
        users = {member.id for member in self._entrants}
        won = select(accounts.c.user_id, transfers.c.amount).join(
            transfers, transfers.c.target_id == accounts.c.id
        )
        paid = connection.execute(
            won.where(accounts.c.user_id.in_(users), transfers.c.reason != Grant.START)
        ).all()
        prizes = Counter(dict(paid))
        assert len(prizes) == len(paid) and prizes.total() == STAKE * len(users), f"the pool went as {paid}"
        first_table = select(schema.rounds.c.record).where(
            schema.rounds.c.table_id == next(iter(self._shown))
        )
        record = Record.from_json(json.loads(connection.execute(first_table).scalar_one()))
        by_bet = {(10 + 7 * place) * CHIP: member.id for place, member in enumerate(self._entrants)}
        nets = {by_bet[bet]: seat.net for bet, seat in zip(record.bets, record.replay().seats, strict=True)}
        assert all(prizes[a] >= prizes[b] for a in nets for b in nets if nets[a] > nets[b]), "a wrong winner"
        return prizes

    def read(self, connection):
        running = self.rows(connection, tournaments, ~tournaments.c.closed)
        return self.bankrolls(connection) | present({"tournaments": running})


class Folding(Scene):
    """An old past is added before each start. Whatever is folded of it, members must see the same."""

    async def before_start(self):
        await add_a_past(self, self.guild.id, sittings=9)
        self.stored = self._coming = await self.storage.read(self.read)

    async def play(self):
        await asyncio.Event().wait()

    async def finish(self):
        def is_done(connection):
            unfolded = self.rows(connection, transfers, transfers.c.reason != Grant.CARRIED)
            return not (unfolded or self.rows(connection, schema.rounds))

        await until(lambda: self.storage.read(is_done), PATIENCE_SECONDS)

    def read(self, connection):
        kept = proofs.recent(connection, self.guild.id, 10**6)
        for shoe in kept:
            check_proof(write_proof(shoe.retired, shoe.records))
        proved = sum(len(shoe.records) for shoe in kept)
        assert proved == (self.rows(connection, schema.rounds) or 0), "a round has outlived its shoe"
        return what_members_see(connection, self.guild.id)


class ServersThatLeft(Scene):
    """Three more are due for deletion at each start. Each must stay whole until it is deleted for good."""

    async def before_start(self):
        for guild_id in (self.guild.discord.new_id() for _ in range(3)):
            await add_a_past(self, guild_id, sittings=1)
            await self.storage.write(
                guild_id, partial(retention.note_removal, guild_id=guild_id, removed_at=1)
            )
            self.stored[guild_id] = await self.storage.read(partial(what_members_see, guild_id=guild_id))

    async def play(self):
        await asyncio.Event().wait()

    async def finish(self):
        def all_are_gone(connection):
            self.check(connection)
            return not self.stored

        await until(lambda: self.storage.read(all_are_gone), PATIENCE_SECONDS)

    def check(self, connection):
        for guild_id in self.stored.keys() - purge.under_way(connection):
            if guilds.find_guild(connection, guild_id):
                assert what_members_see(connection, guild_id) == self.stored[guild_id], "half deleted"
            else:
                check_nothing_is_left(connection, guild_id)
                del self.stored[guild_id]


async def add_a_past(scene, guild_id, sittings):
    """A month ago some members played a round at a time, and one made a gift."""
    clock, new_id = ManualClock(time.time() - 30 * DAY), scene.guild.discord.new_id
    casino = new_casino(scene.storage.database, clock)
    for number in range(sittings):
        player = Player(number % 3 + 1, "Old hand")
        caller = partial(Caller, guild_id, scene.channel.id, player)
        table = (await tables.start(casino, caller(new_id()), bet="10", private=True)).table
        await tables.cash_out(casino, caller(new_id()))
        await casino.transact(guild_id, lambda work, id_=table.id: forget(work.connection, id_))
    giver = Player(4, "Giver")
    await house.give(casino, caller(new_id()), giver, "500", "to give away")
    await gifts.give(casino, Caller(guild_id, scene.channel.id, giver, new_id()), 1, "1")
    await grading.catch_up(casino, guild_id)
    await casino.close()
    await scene.storage.database.close()
