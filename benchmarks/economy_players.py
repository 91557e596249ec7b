"""Simulated members and their habits. They play on the engine, and their books are kept by either kind."""

import itertools
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from benchmarks.economy_books import FIRST_DAY, Person, QuickBooks, RealBooks
from blackjack.chips import CHIP, whole
from blackjack.coach import chart
from blackjack.moves import Move
from blackjack.round import Round
from blackjack.seat import Player
from blackjack.simulation import LazyShoe
from cogs.ranks.rules import rank_of
from cogs.shop.looks import LOOKS

ROUNDS, SEATS, MOST_VISITS, COMES_AGAIN = 20, 3, 3, 1 / 3
CASUAL_ROUNDS = 8, 24
BY_PRICE = sorted(LOOKS.values(), key=lambda look: look.price)


class Habits(NamedTuple):
    # Of their chips, and of the amount that 100 is at the server's scale.
    bet: Callable[[int, int], int]
    # The chance of coming on a day, of then taking the challenge, and of a move being "hit below 17".
    comes: float = 5 / 7
    challenge: float = 1 / 2
    careless: float = 1 / 5


HABITS = {
    "casual": Habits(lambda chips, usual: usual // 2, comes=3 / 7, challenge=0, careless=1 / 2),
    "timid": Habits(lambda chips, usual: usual // 10),
    "ordinary": Habits(lambda chips, usual: usual),
    "bold": Habits(lambda chips, usual: max(usual, chips // 4)),
    "farmer": Habits(lambda chips, usual: usual // 10, careless=0),
}
REGULARS = ("timid", "ordinary", "bold")
KINDS = ("casual", *REGULARS)


class Server:
    def __init__(self, books, seed):
        self.books, self.settings, self.rules = books, books.settings, books.settings.terms().rules
        self.random = Random(f"{seed}:{books.guild_id}")
        self._shoe = LazyShoe(self.rules, f"cards {seed}:{books.guild_id}")
        self._users, self._usual_bet = itertools.count(1), self.settings.scaled(100 * CHIP)

    def person(self, kind, shops=False):
        number = next(self._users)
        return Person(Player(number, f"Member {number}"), self.settings.starting_chips, kind, shops)

    async def live(self, people, days):
        for day in range(FIRST_DAY, FIRST_DAY + days):
            self.books.begin(day)
            here = [person for person in people if self.random.random() < HABITS[person.kind].comes]
            for person in here:
                await self.books.daily(person)
                if self.random.random() < HABITS[person.kind].challenge:
                    await self.books.challenge(person)
                if person.kind == "casual":
                    await self.sit([person], self.random.randint(*CASUAL_ROUNDS))
            await self._play_together([person for person in here if person.kind != "casual"])
            for person in here:
                await self._end_day(person, day)
            for person in people:
                person.bankrolls.append(person.chips)

    async def _play_together(self, here):
        for _ in range(MOST_VISITS):
            self.random.shuffle(here)
            for first in range(0, len(here), SEATS):
                await self.sit(here[first : first + SEATS])
            here = [person for person in here if self.random.random() < COMES_AGAIN]

    async def _end_day(self, person, day):
        """A shopper buys the cheapest look that they lack, if it leaves them the starting chips."""
        person.counts.update(days=1, mission_days=self.books.finished_today[person] > 0)
        today = day - person.counts.setdefault("first_day", day) + 1
        for rank in range(1, rank_of(person.points) + 1):
            person.firsts.setdefault(rank, today)
        for look in BY_PRICE[person.looks :][:1]:
            if person.chips - self.settings.scaled(look.price) >= self.settings.starting_chips:
                person.firsts.setdefault("look", today)
                if person.shops:
                    await self.books.buy(person, look)

    async def sit(self, people, rounds=ROUNDS):
        """One visit. Whoever is broke takes a top-up, or leaves if there is none."""
        seated, played = list(people), set()
        for _ in range(rounds):
            for person in [each for each in seated if each.chips < self.settings.min_bet]:
                person.counts["broke"] += 1
                await self.books.top_up(person)
                if person.chips < self.settings.min_bet:
                    seated.remove(person)
            if seated:
                await self.books.settle(seated, self._play(seated))
                played.update(seated)
        for person in people:
            person.counts.update(visits=1, empty=person not in played)

    def _play(self, seated):
        round_ = Round(self.rules, self._shoe.draw)
        for person in seated:
            wanted = self.settings.within_limits(HABITS[person.kind].bet(person.chips, self._usual_bet))
            round_.bet(whole(min(wanted, person.chips)))
        round_.deal()
        while round_.offering_insurance:
            round_.play(Move.DECLINE)
        while round_.hand:
            round_.play(self._move(round_, seated[round_.turn]))
        round_.play_dealer()
        self._shoe.end_round()
        return round_

    def _move(self, round_, person):
        if self.random.random() < HABITS[person.kind].careless:
            return Move.HIT if round_.hand.total < 17 else Move.STAND
        seat = round_.seats[round_.turn]
        legal = [
            move for move in round_.legal_moves(round_.turn) if seat.staked + seat.cost(move) <= person.chips
        ]
        return chart(round_.rules).move(round_.hand, round_.dealer.cards[0], legal)


async def live(books, seed, days, kinds=KINDS, balance=None):
    """A server with two of each kind: one who shops, and one who never does."""
    server = Server(books, seed)
    people = [server.person(kind, shops) for kind in kinds for shops in (True, False)]
    if balance:
        for person in people:
            person.chips = balance(server.random)
    await server.live(people, days)
    return people


async def books_agree(settings, seed, days):
    async with RealBooks.open(1, settings) as books:
        real = await live(books, seed, days)
    quick = await live(QuickBooks(1, settings), seed, days)
    return all((a.bankrolls, a.points) == (b.bankrolls, b.points) for a, b in zip(real, quick, strict=True))
