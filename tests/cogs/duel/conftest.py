import pytest

from cogs.duel.service import ROUNDS
from cogs.tournament.standings import PACE_SECONDS


class Ring:
    """The verbs of a duel."""

    def __init__(self, club, hall):
        self.club, self.hall = club, hall

    async def challenge(self, member=None, target=None, **options):
        club = self.club
        return await club.slash(member or club.alice, "blackjack duel", member=target or club.bob, **options)

    async def refusal(self, member=None, target=None, **options):
        before = len(self.messages()), await self.club.in_play()
        told = self.club.told(await self.challenge(member, target, **options))
        assert (len(self.messages()), await self.club.in_play()) == before
        return told

    async def press(self, member, label):
        return await self.club.click(member, label, self.messages()[-1])

    async def begin(self, **options):
        await self.challenge(**options)
        await self.press(self.club.bob, "Accept")

    async def play(self, winner, rounds=ROUNDS, bet=10):
        """Rounds that `winner` alone wins. Without one, both lose."""
        for _ in range(rounds):
            first, _ = self.hall.turn()
            seats = first, self.club.bob if first is self.club.alice else self.club.alice
            await self.hall.round(*((seat, bet, "W" if seat is winner else "L") for seat in seats))

    def messages(self):
        return [message for message in self.club.messages() if "⚔" in self.club.text(message)]

    def text(self):
        return self.club.text(self.messages()[-1])

    async def shown(self):
        await self.club.wait(PACE_SECONDS + 1)
        return self.text()

    async def chips(self):
        return await self.club.chips(self.club.alice), await self.club.chips(self.club.bob)

    def pings(self):
        """Each user whom a request was allowed to ping."""
        bodies = (
            call.json.get("data") or call.json
            for call in self.club.env.http_requests
            if isinstance(call.json, dict)
        )
        return [
            int(user) for body in bodies for user in (body.get("allowed_mentions") or {}).get("users", [])
        ]


@pytest.fixture
def ring(club, hall):
    return Ring(club, hall)
