"""One feature under kills, in a server of its own.

A scene asks one thing at a time, and says what must be stored after it. A kill may leave all of that, or
none if it was not answered. After a restart the request is made again, and must have counted once.
"""

import asyncio
from functools import partial
from itertools import count

from sqlalchemy import func, select

from blackjack.chips import CHIP
from cogs.shop.looks import LOOKS
from db.schema import accounts
from tests.loopback import Message, Response, until
from tests.loopback.world import EPHEMERAL
from tests.system.floor import HOUSE, PATIENCE_SECONDS, set_house

START = HOUSE.starting_chips
STAKE = 100 * CHIP
# A request is refused while the bot is overloaded, and then made again.
_MOST_TRIES = 200


class Scene:
    def __init__(self, floor, random):
        self.storage, self.random = floor.storage, random
        self.guild = floor.discord.add_guild()
        self.channel = self.guild.add_channel()
        # What must be stored, as `read` gives it, and what may be instead while a request is in hand.
        self.stored = self._coming = {}
        self._script = self._step = self._sent = None
        self._names = (f"Member {number}" for number in count(1))

    def script(self):
        """One episode. It yields each step, which is run until it gets through with no kill."""
        raise NotImplementedError

    def read(self, connection):
        raise NotImplementedError

    async def prepare(self):
        await self.storage.write(self.guild.id, partial(set_house, self.guild.id, HOUSE))

    async def before_start(self):
        """Before each process that is to be killed in this scene."""

    async def play(self):
        while True:
            if self._step is None:
                self._script = self.script()
                self._step = next(self._script)
            await self.finish()

    async def finish(self):
        """Play the episode in hand to its end."""
        while self._step:
            result = await self._step()
            try:
                self._step = self._script.send(result)
            except StopIteration:
                self._step = None

    def check(self, connection):
        found, sent = self.read(connection), self._sent
        if found != self._coming:
            wrong = {key: (value, self._coming.get(key)) for key, value in found.items()}
            wrong = [(key, *values) for key, values in wrong.items() if values[0] != values[1]][:5]
            assert not (sent and _promises(sent)), f"{sent.data} was answered, but {wrong}"
            assert found == self.stored, f"{sent and sent.data} is half done, undone or done twice: {wrong}"
        self.stored = found

    def ask(self, send, changes):
        """A step that must change what is stored so. A value of None is a key that goes."""
        self._coming = present(self.stored | changes)

        async def step():
            if self._sent and self._sent.clicked:
                self._sent.dispatch()
            for _ in range(_MOST_TRIES):
                self._sent = send()
                await self._sent
                await self.storage.read(self.check)
                if self.stored == self._coming:
                    self._sent = None
                    return
                await asyncio.sleep(0.2)
            raise AssertionError(f"{self._sent.data} is never done: {self._sent.told}")

        return step

    def open(self, send, label):
        """A step that changes nothing, and gives a way to press a button of its answer."""

        async def step():
            for _ in range(_MOST_TRIES):
                sent = await send()
                await until(lambda sent=sent: sent.told, PATIENCE_SECONDS)
                for message in (sent.message, *sent.followups):
                    if button := message.button(label):
                        return partial(sent.member.click, message, button)
                await asyncio.sleep(0.5)
            raise AssertionError(f"{sent.data} offers no {label}: {sent.told}")

        return step

    def new_member(self):
        return self.guild.add_member(next(self._names))

    def press(self, member, custom_id):
        return partial(member.click, Message(self.channel, EPHEMERAL), custom_id)

    def bankrolls(self, connection):
        """By user, their free chips and their stakes."""
        query = select(accounts.c.user_id, accounts.c.balance, accounts.c.worth)
        rows = connection.execute(query.where(self._here(accounts), accounts.c.user_id.is_not(None)))
        return {user: (balance, worth - balance) for user, balance, worth in rows}

    def rows(self, connection, table, *conditions):
        """How many this server has. None for none, which is a key that is not there."""
        query = select(func.count()).select_from(table).where(self._here(table), *conditions)
        return connection.scalar(query) or None

    def more(self, key, by=1):
        return {key: self.stored.get(key, 0) + by or None}

    def _here(self, table):
        if "guild_id" in table.c:
            return table.c.guild_id == self.guild.id
        return table.c.account_id.in_(select(accounts.c.id).where(self._here(accounts)))

    def buy(self, member, look):
        chips = self.stored.get(member.id, (START, 0))[0] - look.price
        press = self.press(member, f"buy:{look.key}:{look.price}")
        return self.ask(press, {member.id: (chips, 0), **self.more("looks")})

    def leave_a_bet_waiting(self, bettor, other):
        """Two steps. The bet waits, because the other member makes none."""
        channel = self.guild.add_channel()
        yield self.ask(partial(other.slash, channel, "blackjack start"), {other.id: (START, 0)})
        staked = (self.stored[bettor.id][0] - STAKE, STAKE)
        yield self.ask(partial(bettor.slash, channel, "blackjack start", bet="100"), {bettor.id: staked})

    def any_look(self):
        return self.random.choice(list(LOOKS.values()))


def _promises(sent):
    """A refusal is private, and a deferral says nothing yet."""
    return sent.kind is Response.UPDATE or (sent.kind is Response.MESSAGE and not sent.message.private)


def present(facts):
    return {key: value for key, value in facts.items() if value is not None}
