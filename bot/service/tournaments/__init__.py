"""What members and admins ask of tournaments."""

from collections.abc import Callable

from blackjack.rules import MAX_SEATS
from blackjack.table.commands import AlreadyDone
from blackjack.tournament import signup
from blackjack.tournament.delay import USUAL_DELAY, parse_delay
from blackjack.tournament.errors import Bar, Barred
from blackjack.tournament.state import MAX_ENTRANTS, MIN_ENTRANTS, Ending, Entrant, Tournament
from bot.service.casino import Casino
from bot.service.events import ChipsMoved, TournamentTouched
from bot.service.tables import allowed_terms
from bot.service.tables.bankrolls import check_may_play
from bot.service.tournaments import pool, steps, store
from bot.service.work import Caller, Work
from db import guilds
from db.tournaments import StoredTournament

MAX_OPEN = 5


async def create(
    casino: Casino,
    caller: Caller,
    *,
    buy_in: str | None = None,
    rounds: int = signup.USUAL_ROUNDS,
    starts_in: str | None = None,
    preset: str | None = None,
    one_table: bool = False,
) -> StoredTournament:
    """Open a sign-up. The host has not entered until they join like anyone else."""
    delay = USUAL_DELAY if starts_in is None else parse_delay(starts_in)

    def job(work: Work) -> StoredTournament:
        # It takes the id of the interaction, so that one delivered twice makes one tournament.
        if store.find(work, caller.cause):
            raise AlreadyDone
        house, host = allowed_terms(work.guild.settings, caller, preset), work.member(caller.player)
        check_may_play(host, work.now)
        tournament = Tournament(
            host=caller.player,
            buy_in=signup.read_buy_in(buy_in, host.balance, house),
            terms=signup.table_terms(house, rounds),
            starts_at=work.now + delay,
            capacity=MAX_SEATS if one_table else MAX_ENTRANTS,
        )
        others = [stored.tournament for stored in store.all_open(work)]
        if any(other.signing_up and other.hosted_by(host.user_id) for other in others):
            raise Barred(Bar.ALREADY_HOSTING)
        if len(others) >= MAX_OPEN:
            raise Barred(Bar.TOO_MANY_OPEN)
        escrow_id = guilds.open_account(work.connection, work.guild_id, "escrow")
        stored = StoredTournament(caller.cause, work.guild_id, caller.channel_id, escrow_id, tournament)
        store.save(work, stored)
        work.publish(TournamentTouched(stored, answered=True))
        return stored

    return await casino.transact(caller.guild_id, job)


async def join(casino: Casino, caller: Caller, tournament_id: int) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        member = work.member(caller.player)
        check_may_play(member, work.now)
        entrant = Entrant(caller.player, member.id)
        signup.enter(stored.tournament, entrant, member.balance)
        pool.take_buy_in(work, stored, entrant, caller.cause)
        work.publish(ChipsMoved(member.user_id))

    return await _answer(casino, caller, tournament_id, job)


async def leave(casino: Casino, caller: Caller, tournament_id: int) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        pool.refund(work, stored, signup.leave(stored.tournament, caller.player.id), caller.cause)
        work.publish(ChipsMoved(caller.player.id))

    return await _answer(casino, caller, tournament_id, job)


async def start(
    casino: Casino, caller: Caller, tournament_id: int, *, admin: bool = False
) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        signup.require_open(stored.tournament)
        if not (admin or stored.tournament.hosted_by(caller.player.id)):
            raise Barred(Bar.NOT_THE_HOST)
        if len(stored.tournament.entrants) < MIN_ENTRANTS:
            raise Barred(Bar.TOO_FEW)
        steps.begin(work, stored)

    return await _answer(casino, caller, tournament_id, job)


async def cancel(
    casino: Casino, caller: Caller, tournament_id: int, *, admin: bool = False
) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        tournament = stored.tournament
        if tournament.ending:
            raise Barred(Bar.OVER)
        if tournament.signing_up and tournament.hosted_by(caller.player.id):
            steps.call_off(work, stored, Ending.BY_HOST)
        elif admin:
            work.act_as_admin(caller.player)
            steps.call_off(work, stored, Ending.BY_ADMIN, caller.player.name)
        else:
            raise Barred(Bar.NOT_THE_HOST if tournament.signing_up else Bar.ONLY_AN_ADMIN)

    return await _answer(casino, caller, tournament_id, job)


def involves(work: Work, user_id: int) -> bool:
    """Whether an open tournament still names the member. After `withdraw`, only a dealt hand keeps it so."""
    return any(
        user_id in stored.tournament.entrants or stored.tournament.hosted_by(user_id)
        for stored in store.all_open(work)
    )


async def _answer(
    casino: Casino, caller: Caller, tournament_id: int, change: Callable[[Work, StoredTournament], None]
) -> StoredTournament:
    def job(work: Work) -> StoredTournament:
        work.answered = tournament_id
        stored = store.get(work, tournament_id)
        change(work, stored)
        store.save(work, stored)
        return stored

    return await casino.transact(caller.guild_id, job)
