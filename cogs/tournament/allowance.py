"""Prizes from a member's own tournament count toward the allowance of winnings from members."""

from collections import Counter

from blackjack.chips import Chips
from bot.runtime.events import in_transaction
from bot.service import allowance
from bot.service.errors import Rejected
from bot.service.work import Work
from cogs.tournament import loading, store
from cogs.tournament.events import PoolPaidOut
from cogs.tournament.rules.state import MIN_ENTRANTS, Tournament
from cogs.tournament.store import StoredTournament
from db import members


@allowance.Winnable
def winnable(work: Work, besides: int | None) -> Counter[int]:
    most: Counter[int] = Counter()
    for stored in loading.all_open(work):
        if stored.id != besides and _counts(stored.tournament) and not stored.tournament.ending:
            most.update(dict.fromkeys(stored.tournament.entrants, _best_net(stored.tournament)))
    return most


def check_entry(work: Work, stored: StoredTournament, user_id: int, advice: str) -> None:
    """Each entry raises what every entrant could win. A refusal ends with `advice`."""
    tournament = stored.tournament
    if not _counts(tournament):
        return
    entrants = members.find_members(work.connection, work.guild_id, tournament.entrants)
    found = allowance.read(work, entrants.values(), entrants, stored.id)
    if short := [user for user, each in found.items() if each.left < _best_net(tournament)]:
        why = allowance.past_the_limit(None if user_id in short else tournament.entrants[short[0]].player)
        raise Rejected(f"{why} {advice}")


@in_transaction
def count_prizes(work: Work, event: PoolPaidOut) -> None:
    tournament = event.stored.tournament
    if _counts(tournament) and tournament.prizes:
        paid_in = [entrant.account_id for entrant in tournament.entrants.values()]
        paid_in += store.still_members(work.connection, tournament.forfeited)
        nets = dict.fromkeys(paid_in, -tournament.buy_in)
        for prize in tournament.prizes:
            nets[tournament.entrants[prize.user].account_id] += prize.amount
        allowance.count(work, nets)


def _counts(tournament: Tournament) -> bool:
    return bool(tournament.buy_in) and not tournament.official


def _best_net(tournament: Tournament) -> Chips:
    """The whole pool, since the places that forfeits leave empty go to the winner."""
    return tournament.buy_in * (max(tournament.entered, MIN_ENTRANTS) - 1)
