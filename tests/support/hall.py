"""The verbs of a tournament, on top of the club's."""

import re
from collections import deque
from fractions import Fraction

from sqlalchemy import func, select

from blackjack.chips import CHIP
from cogs.tournament.rules.titles import TITLE_ROUNDS
from cogs.tournament.standings import PACE_SECONDS
from db import members, schema

_TURN = re.compile(r"\*\*(\w+)\*\*'s turn( to bet)?")


def shoe(*hands):
    """A round for seats that all stand, in seat order: W wins, L loses and P pushes against 19."""
    seconds = {"W": "10H", "L": "8H", "P": "9H"}
    hands = "".join(hands)
    return " ".join(["10S"] * len(hands) + ["9D"] + [seconds[hand] for hand in hands] + ["10C"])


class Hall:
    def __init__(self, club):
        self.club = club
        self.people = {member.name: member for member in (club.alice, club.bob, club.carol, club.admin)}

    def crowd(self, count):
        crowd = [self.club.member(f"Guest{number}") for number in range(count)]
        self.people |= {member.name: member for member in crowd}
        return crowd

    async def create(self, host=None, **options):
        return await self.club.slash(host or self.club.alice, "tournament create", **options)

    async def join(self, *joining):
        message = self.message()
        return await self.club.clicks(
            *((member, self.club.id_of("Join", message)) for member in joining), message=message
        )

    async def begin(self, *joining, host=None, **options):
        await self.create(host, **options)
        await self.join(*joining)
        await self.press(host or self.club.alice, "Start now")

    async def win(self, winner, *others, rounds=TITLE_ROUNDS, **options):
        """A whole tournament in which all play, and `winner` alone wins hands."""
        await self.begin(winner, *others, rounds=rounds, **{"buy_in": "free", **options})
        seats = deque(self.seats())
        for number in range(rounds):
            if number and not self.club.waits_for_dealer:
                await self.club.wait(10)
            await self.round(*((seat, 10, "W" if seat is winner else "L") for seat in seats))
            seats.rotate(-1)

    async def press(self, member, label):
        return await self.club.click(member, label, self.message())

    def messages(self, channel=None):
        found = self.club.messages(channel=channel)
        return [m for m in found if self.club.text(m).startswith(("### 🏆", "### Tournament cancelled"))]

    def message(self, channel=None):
        return self.messages(channel)[-1]

    def text(self):
        return self.club.text(self.message())

    async def details(self, channel=None):
        return self.club.told(await self.club.click(self.club.carol, "Details", self.message(channel)))

    async def shown(self):
        """The message, once its next edit has had time to come."""
        await self.club.wait(PACE_SECONDS + 1)
        return self.text()

    def turn(self, channel=None):
        """Whose turn the newest table shows, and whether it is to bet."""
        found = _TURN.search(self.club.text(self.club.table(channel=channel)))
        return (self.people[found[1]], bool(found[2])) if found else (None, False)

    def seats(self, channel=None):
        """The players in the order of a table that has not dealt yet."""
        text = self.club.text(self.club.table(channel=channel))
        return [self.people[name] for name in re.findall(r"\*\*(\w+)\*\* [\d,]+ chips", text)]

    async def stake(self, member, amount, channel=None):
        table = self.club.table(channel=channel)
        bets = [self.club.id_of(label, table) for label in self.club.buttons(table) if label != "More"]
        place = next(id_.split(":")[1:3] for id_ in bets if id_.startswith(("stake:", "rebet:")))
        [result] = await self.club.clicks((member, ":".join(["stake", *place, str(amount)])), message=table)
        return result

    async def stand(self, member, channel=None):
        table = self.club.table(channel=channel)
        await self.club.clicks((member, self.club.id_of("Stand", table)), message=table)

    async def round(self, *plays, channel=None):
        """Play (member, bet, "W", "L" or "P") for each seat, in the order of the seats."""
        self.club.stack(shoe(*(outcome for _, _, outcome in plays)))
        for member, bet, _ in plays:
            assert self.turn(channel) == (member, True)
            await self.stake(member, bet, channel)
        for member, _, _ in plays:
            await self.stand(member, channel)

    async def take_break(self, member):
        asked = await self.club.ask_for_break(member, "day")
        await self.club.click(member, "Start my break", asked)

    async def delete_data(self, member):
        await self.club.slash(member, "privacy")
        await self.club.click(member, "Delete my data")
        await self.club.click(member, "Delete")

    async def rows(self, table):
        query = select(func.count()).select_from(schema.metadata.tables[table])
        return await self.club.casino.read(lambda connection: connection.scalar(query))

    async def worth(self, member):
        club = self.club
        found = await club.casino.read(lambda link: members.find_member(link, club.guild.id, member.id))
        return Fraction(found.worth, CHIP)

    async def transact(self, job):
        result = await self.club.casino.transact(self.club.guild.id, job)
        await self.club.env.settle()
        return result
