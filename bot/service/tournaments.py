"""What members and admins ask of tournaments. A `Director` on the same casino runs them."""

from collections.abc import Callable
from contextlib import suppress

from blackjack.rules import MAX_SEATS
from blackjack.table.commands import AlreadyDone, Dismiss
from blackjack.tournament import signup
from blackjack.tournament.delay import USUAL_DELAY, parse_delay
from blackjack.tournament.errors import Bar, Barred
from blackjack.tournament.state import MAX_ENTRANTS, MIN_ENTRANTS, Ending, Entrant, Tournament
from bot.service.bankrolls import check_may_play
from bot.service.casino import Casino
from bot.service.errors import Busy
from bot.service.house import sign_in
from bot.service.tables import allowed_terms
from bot.service.tournament import pool, register, steps
from bot.service.work import Caller, Work
from db import guilds, tournaments
from db.database import StorageError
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
        if register.find(work, caller.cause):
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
        others = [stored.tournament for stored in register.all_open(work)]
        if any(other.signing_up and other.hosted_by(host.user_id) for other in others):
            raise Barred(Bar.ALREADY_HOSTING)
        if len(others) >= MAX_OPEN:
            raise Barred(Bar.TOO_MANY_OPEN)
        escrow_id = guilds.open_account(work.connection, work.guild_id, "escrow")
        stored = StoredTournament(caller.cause, work.guild_id, caller.channel_id, escrow_id, tournament)
        register.save(work, stored)
        register.in_hand(work).answered = stored.id
        return stored

    return await casino.transact(caller.guild_id, job)


async def join(casino: Casino, caller: Caller, tournament_id: int) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        member = work.member(caller.player)
        check_may_play(member, work.now)
        entrant = Entrant(caller.player, member.id)
        signup.enter(stored.tournament, entrant, member.balance)
        pool.take_buy_in(work, stored, entrant, caller.cause)
        work.refresh_tables(member.user_id)

    return await _answer(casino, caller, tournament_id, job)


async def leave(casino: Casino, caller: Caller, tournament_id: int) -> StoredTournament:
    def job(work: Work, stored: StoredTournament) -> None:
        pool.refund(work, stored, signup.leave(stored.tournament, caller.player.id), caller.cause)
        work.refresh_tables(caller.player.id)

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
            sign_in(work, caller.player)
            steps.call_off(work, stored, Ending.BY_ADMIN, caller.player.name)
        else:
            raise Barred(Bar.NOT_THE_HOST if tournament.signing_up else Bar.ONLY_AN_ADMIN)

    return await _answer(casino, caller, tournament_id, job)


def cancel_all(work: Work, admin: str) -> None:
    """Refund and close every tournament of the server, in an admin's name."""
    for stored in register.all_open(work):
        steps.call_off(work, stored, Ending.BY_ADMIN, admin)


def withdraw(work: Work, user_id: int) -> None:
    """Take a member out of every tournament: with a refund before the start, and by forfeit after it."""
    for stored in register.all_open(work):
        tournament = stored.tournament
        signup.replace_host(tournament, user_id)
        if entrant := tournament.entrants.get(user_id):
            if tournament.signing_up:
                pool.refund(work, stored, signup.leave(tournament, user_id), f"t{stored.id}v{stored.version}")
            else:
                entrant.leaving = True
                for table in work.open_tables(seating=user_id):
                    if table.tournament_id == stored.id:
                        work.run(table, Dismiss(user_id))
        steps.proceed(work, stored)


def involves(work: Work, user_id: int) -> bool:
    """Whether an open tournament still names the member. After `withdraw`, only a dealt hand keeps it so."""
    return any(
        user_id in stored.tournament.entrants or stored.tournament.hosted_by(user_id)
        for stored in register.all_open(work)
    )


async def abandon(casino: Casino, guild_id: int, channel_id: int | None = None) -> None:
    """The bot has lost a channel, or the whole server, so its sign-ups are refunded.

    The timers finish a tournament that has started, or deleting its channel would undo a loss.
    """

    def job(work: Work) -> None:
        for stored in register.all_open(work, channel_id):
            if stored.tournament.signing_up:
                steps.call_off(work, stored, Ending.CHANNEL_LOST)

    # If this is not stored, the timers still bring the tournament to an end and empty its pool.
    with suppress(Busy, StorageError):
        await casino.transact(guild_id, job, patient=True)


async def note_message(casino: Casino, guild_id: int, tournament_id: int, message_id: int) -> None:
    await casino.transact(
        guild_id,
        lambda work: tournaments.set_message(work.connection, tournament_id, message_id),
        patient=True,
    )


async def forget(casino: Casino, guild_id: int, tournament_id: int) -> None:
    """Drop a finished tournament and its names, once its last drawing has been shown or cannot be."""
    await casino.transact(
        guild_id, lambda work: tournaments.forget(work.connection, tournament_id), patient=True
    )


async def _answer(
    casino: Casino, caller: Caller, tournament_id: int, change: Callable[[Work, StoredTournament], None]
) -> StoredTournament:
    def job(work: Work) -> StoredTournament:
        stored = register.get(work, tournament_id)
        change(work, stored)
        register.save(work, stored)
        register.in_hand(work).answered = stored.id
        return stored

    return await casino.transact(caller.guild_id, job)
