import pytest

from blackjack.cards import parse_cards
from blackjack.chips import CHIP
from blackjack.feats import performances
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.rules import PRESETS


class Profiles:
    """The verbs of the profile, on top of the club's."""

    def __init__(self, club):
        self.club = club

    async def open(self, member, *labels):
        message = (await self.club.slash(member, "profile")).response
        for label in labels:
            await self.club.click(member, label, message)
        return message

    async def read(self, member, *labels):
        return self.club.text(await self.open(member, *labels))

    async def card(self, member):
        """The alt text."""
        parts = self.club.components(await self.open(member))
        return next(part["items"][0]["description"] for part in parts if "items" in part)

    async def buy(self, member, shelf, key):
        message = await self.open(member, "Shop", *([] if shelf == "Cards" else [shelf]))
        await member.select(message, [key], custom_id="look")
        await self.club.click(member, "Buy", message)
        return message

    async def play(self, member, shoe, *moves):
        """A solo round for 10, and what its result says."""
        self.club.stack(shoe)
        await self.club.slash(member, "blackjack solo", bet="10")
        for move in moves:
            await self.club.click(member, move)
        return self.club.text(self.club.table(member))


@pytest.fixture
def profiles(club):
    return Profiles(club)


def performance(seat, seats, cards, moves, *, unaffordable=(), bet=10, rules=None):
    rules = PRESETS[rules or ("vegas" if {"surrender", "decline"} & set(moves.split()) else "classic")]
    moves = tuple(map(Move, moves.split()))
    record = Record(rules, (bet * CHIP,) * seats, (0,) * seats, tuple(parse_cards(cards)), moves)
    return performances(record, (), unaffordable)[seat]
