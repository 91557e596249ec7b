"""What members and admins ask of tournaments, and the timer that closes a sign-up and seats each game."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, Self, runtime_checkable

from sqlalchemy import Connection

from blackjack.rules import MAX_SEATS
from blackjack.table.commands import AlreadyDone
from bot.runtime.events import after_commit
from bot.runtime.jobs import Job
from bot.runtime.language import lazy, say, say_count
from bot.runtime.typed import time_in_english
from bot.service.casino import Casino, reads, writes
from bot.service.errors import Rejected
from bot.service.events import ChipsMoved
from bot.service.tables import allowed_terms
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller, Work
from cogs.tournament import loading, pool, steps
from cogs.tournament.events import TournamentTouched
from cogs.tournament.rules import flow, signup
from cogs.tournament.rules.delay import USUAL_DELAY, parse_delay
from cogs.tournament.rules.state import MAX_ENTRANTS, MIN_ENTRANTS, Ending, Heat, Tournament
from cogs.tournament.store import StoredTournament, all_ids, load

# Of members' own, and as many again of official ones, so that neither kind crowds out the other.
MAX_OPEN = 5
# Nobody could join or leave while the bot was away, so a sign-up stays open at least this long after.
GRACE_SECONDS = 60


@runtime_checkable
class CallsPlayers(Protocol):
    async def call_players(self, stored: StoredTournament, heat: Heat) -> int:
        """Call a heat to its next game, and give the channel. After a crash it is asked again."""


@writes
def create(
    work: Work,
    caller: Caller,
    *,
    buy_in: str | None = None,
    rounds: int = signup.USUAL_ROUNDS,
    starts_in: str | None = None,
    preset: str | None = None,
    one_table: bool = False,
    admin: bool = False,
    or_find: bool = False,
) -> StoredTournament:
    """Open a sign-up, `or_find` one like it in the channel. The host joins like anyone else."""
    delay = USUAL_DELAY if starts_in is None else parse_delay(time_in_english(starts_in))
    # It takes the id of the interaction, so that one delivered twice makes one tournament.
    if loading.find(work, caller.cause):
        raise AlreadyDone
    house, host = allowed_terms(work.guild.settings, caller, preset), work.member(caller.player)
    check_may_play(host, work.now)
    tournament = Tournament(
        host=caller.player,
        buy_in=signup.read_buy_in(buy_in, host.worth, house),
        terms=signup.table_terms(house, rounds),
        starts_at=work.now + delay,
        capacity=MAX_SEATS if one_table else MAX_ENTRANTS,
        official=admin,
    )
    not_duels = [stored for stored in loading.all_open(work) if not stored.tournament.heads_up]
    for stored in not_duels if or_find else ():
        other = stored.tournament
        same = (other.buy_in, other.terms) == (tournament.buy_in, tournament.terms)
        if same and other.signing_up and stored.channel_id == caller.channel_id:
            return stored
    others = [stored.tournament for stored in not_duels]
    if any(other.signing_up and other.hosted_by(host.user_id) for other in others):
        raise Rejected(say("You already host a sign-up. Start or cancel that one first."))
    if sum(other.official == tournament.official for other in others) >= MAX_OPEN:
        raise Rejected(
            say_count(
                "This server has {count} tournament open. Join one, or wait for one to end.",
                "This server has {count} tournaments open. Join one, or wait for one to end.",
                len(others),
            )
        )
    work.answered = caller.cause
    return loading.add(work, caller.cause, caller.channel_id, tournament)


@reads
def read(connection: Connection, guild_id: int, tournament_id: int) -> Tournament:
    if stored := load(connection, guild_id, tournament_id):
        return stored.tournament
    raise signup.already_over()


@writes
def join(work: Work, caller: Caller, tournament_id: int) -> StoredTournament:
    stored = _clicked(work, tournament_id)
    steps.enter(work, caller, stored, say("A free tournament, or an admin's, has no such limit."))
    return stored


@writes
def leave(work: Work, caller: Caller, tournament_id: int) -> StoredTournament:
    stored = _clicked(work, tournament_id)
    pool.refund(work, stored, signup.leave(stored.tournament, caller.player.id), caller.cause)
    work.publish(ChipsMoved(caller.player.id))
    return loading.save(work, stored)


@writes
def start(work: Work, caller: Caller, tournament_id: int, *, admin: bool = False) -> StoredTournament:
    stored = _clicked(work, tournament_id)
    signup.require_open(stored.tournament)
    if not (admin or stored.tournament.hosted_by(caller.player.id)):
        raise Rejected(say("Only the host or an admin can do that."))
    if len(stored.tournament.entrants) < MIN_ENTRANTS:
        raise Rejected(
            say_count(
                "It takes {count} player. The host, too, presses Join to play.",
                "It takes {count} players. The host, too, presses Join to play.",
                MIN_ENTRANTS,
            )
        )
    steps.begin(work, stored)
    return stored


@writes
def cancel(work: Work, caller: Caller, tournament_id: int, *, admin: bool = False) -> StoredTournament:
    stored = _clicked(work, tournament_id)
    tournament = stored.tournament
    if tournament.ending:
        raise signup.already_over()
    if tournament.signing_up and tournament.hosted_by(caller.player.id):
        steps.call_off(work, stored, Ending.BY_HOST)
    elif admin:
        line = lazy("{admin} cancelled a tournament in {channel}.")
        steps.call_off_as_admin(work, caller.player, stored, line)
    elif tournament.signing_up:
        raise Rejected(say("Only the host or an admin can do that."))
    else:
        raise Rejected(say("The tournament has started, so only an admin can cancel it."))
    return stored


def _clicked(work: Work, tournament_id: int) -> StoredTournament:
    work.answered = tournament_id
    stored = loading.get(work, tournament_id)
    if stored.tournament.heads_up:
        raise signup.already_over()
    return stored


class TournamentTimer(Job):
    tournament_id: int
    needs_connection_seconds = GRACE_SECONDS

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return (cls(*row) for row in all_ids(connection, guild_id))

    async def run(self, casino: Casino) -> None:
        stored = await self._step(casino, steps.do_what_is_due)
        while unseated := stored.tournament.unseated:
            channel_id = await casino.adapter(CallsPlayers).call_players(stored, unseated[0])
            seat = partial(steps.open_table, heat_number=unseated[0].number, channel_id=channel_id)
            stored = await self._step(casino, seat)

    async def resume(self, casino: Casino) -> None:
        await self._step(casino, _allow_grace)

    async def _step(self, casino: Casino, step: Callable[[Work, StoredTournament], None]) -> StoredTournament:
        def job(work: Work) -> StoredTournament:
            stored = loading.get(work, self.tournament_id)
            step(work, stored)
            return stored

        return await casino.transact(self.guild_id, job, never_shed=True)


@after_commit
def set_timer(casino: Casino, event: TournamentTouched) -> None:
    stored = event.stored
    casino.jobs.at(
        flow.due(stored.tournament, casino.clock.now()), TournamentTimer(stored.guild_id, stored.id)
    )


def _allow_grace(work: Work, stored: StoredTournament) -> None:
    if stored.tournament.signing_up:
        stored.tournament.starts_at = max(stored.tournament.starts_at, work.now + GRACE_SECONDS)
        loading.save(work, stored)
