"""The prize pool's ledger entries. A buy-in counts toward its member's worth for as long as it is staked."""

from collections.abc import Sequence

from blackjack.chips import Chips
from bot.service.events import ChipsMoved
from bot.service.work import Work
from cogs.tournament import store
from cogs.tournament.events import PoolPaidOut, TournamentEnded
from cogs.tournament.rules.state import Entrant
from cogs.tournament.store import StoredTournament
from db import ledger, pools
from db.ledger import Transfer
from db.pools import Reason


def take_buy_in(work: Work, stored: StoredTournament, entrant: Entrant, cause: int) -> None:
    buy_in = stored.tournament.buy_in
    transfer = Transfer(entrant.account_id, stored.escrow_id, buy_in, Reason.BUY_IN, f"{cause}:buy_in")
    ledger.post(work.connection, work.guild_id, work.now, [transfer], {entrant.account_id: buy_in})


def refund(work: Work, stored: StoredTournament, entrant: Entrant, key: int | str) -> None:
    payment = (entrant.account_id, stored.tournament.buy_in, Reason.REFUND)
    _pay(work, stored, f"{key}:refund", [payment], [entrant])


def forfeit(work: Work, stored: StoredTournament, entrant: Entrant) -> None:
    """The house holds the buy-in until the end: escrow is always some member's stake, and this one may go."""
    payment = (work.guild.house_id, stored.tournament.buy_in, Reason.FORFEIT)
    _pay(work, stored, f"t{stored.id}:forfeit:{entrant.account_id}", [payment], [entrant])


def pay_out(work: Work, stored: StoredTournament) -> None:
    """Empty the pool of a tournament that has ended: as prizes or, if there are none, as refunds."""
    tournament = stored.tournament
    entrants, buy_in = tournament.entrants, tournament.buy_in
    forfeited, house = tournament.forfeited, work.guild.house_id
    if tournament.prizes:
        payments = [(entrants[won.user].account_id, won.amount, Reason.PRIZE) for won in tournament.prizes]
        payments.insert(0, (house, -tournament.added, Reason.ADDED))
    else:
        # A deleted member's chips belong to the house, so theirs stay there.
        forfeited = store.still_members(work.connection, forfeited)
        owed = [*(entrant.account_id for entrant in entrants.values()), *forfeited]
        payments = [(account, buy_in, Reason.REFUND) for account in owed]
    payments.insert(0, (house, -buy_in * len(forfeited), Reason.FORFEIT))
    _pay(work, stored, f"t{stored.id}:end", payments, list(entrants.values()))
    pools.close(work.connection, stored.escrow_id)
    work.publish(PoolPaidOut(stored))
    if not tournament.heads_up:
        work.publish(TournamentEnded(stored))
    for user_id in [won.user for won in tournament.prizes] or entrants:
        work.publish(ChipsMoved(user_id))


def _pay(
    work: Work,
    stored: StoredTournament,
    key: str,
    payments: Sequence[tuple[int, Chips, Reason]],
    unstaked: Sequence[Entrant],
) -> None:
    transfers = [
        Transfer(stored.escrow_id, account, amount, reason, f"{key}:{number}", work.actor_id)
        for number, (account, amount, reason) in enumerate(payments)
    ]
    staked = {entrant.account_id: -stored.tournament.buy_in for entrant in unstaked}
    ledger.post(work.connection, work.guild_id, work.now, transfers, staked)
