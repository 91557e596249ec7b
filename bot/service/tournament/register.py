"""The tournaments that one transaction has in hand. Each is read once, however many tables lead to it."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from blackjack.tournament.errors import Bar, Barred
from bot.service.work import Work
from db import tournaments
from db.tournaments import StoredTournament


@dataclass(slots=True)
class InHand:
    tournaments: dict[int, StoredTournament] = field(default_factory=dict)
    # The one that the caller will draw as their reply. All others are announced.
    answered: int | None = None


_IN_HAND: WeakKeyDictionary[Work, InHand] = WeakKeyDictionary()


def in_hand(work: Work) -> InHand:
    return _IN_HAND.setdefault(work, InHand())


def find(work: Work, tournament_id: int) -> StoredTournament | None:
    held = in_hand(work).tournaments
    if tournament_id not in held and (
        found := tournaments.load(work.connection, work.guild_id, tournament_id)
    ):
        held[tournament_id] = found
    return held.get(tournament_id)


def get(work: Work, tournament_id: int) -> StoredTournament:
    stored = find(work, tournament_id)
    if stored is None:
        raise Barred(Bar.OVER)
    return stored


def all_open(work: Work, channel_id: int | None = None) -> list[StoredTournament]:
    return [get(work, id_) for id_ in tournaments.open_ids(work.connection, work.guild_id, channel_id)]


def save(work: Work, stored: StoredTournament) -> None:
    in_hand(work).tournaments[stored.id] = stored
    tournaments.save(work.connection, stored)
