"""The steps of a tournament, each within the caller's transaction."""

from dataclasses import replace
from functools import partial

from blackjack.seat import Player
from blackjack.table.commands import Abort
from bot.runtime.language import LazyText
from bot.service.events import ChipsMoved, LogLine
from bot.service.tables import new_table
from bot.service.tables.bankrolls import check_may_play, check_not_too_new
from bot.service.work import Caller, Work
from cogs.tournament import allowance, loading, pool
from cogs.tournament.rules import flow, games, signup, titles
from cogs.tournament.rules.state import MIN_ENTRANTS, Ending, Entrant, Tournament
from cogs.tournament.store import StoredTournament, claim_title


def enter(work: Work, caller: Caller, stored: StoredTournament, past_the_limit: str) -> None:
    """`past_the_limit` is the advice for one whom the limit on winnings from members keeps out."""
    member = work.member(caller.player)
    check_may_play(member, work.now)
    if stored.tournament.buy_in:
        check_not_too_new(work, caller)
    entrant = Entrant(caller.player, member.id)
    signup.enter(stored.tournament, entrant, member.balance, member.in_play)
    allowance.check_entry(work, stored, member.user_id, past_the_limit)
    pool.take_buy_in(work, stored, entrant, caller.cause)
    work.publish(ChipsMoved(member.user_id))
    loading.save(work, stored)


def begin(work: Work, stored: StoredTournament) -> None:
    flow.draw_seats(stored.tournament, work.chance.random)
    loading.save(work, stored)


def proceed(work: Work, stored: StoredTournament) -> None:
    """Follow up on a result or a withdrawal, as far as the payout."""
    tournament = stored.tournament
    if tournament.heats and not tournament.ending:
        for entrant in flow.release_leavers(tournament):
            pool.forfeit(work, stored, entrant)
        flow.advance(tournament, work.chance.random)
        if tournament.ending:
            _limit_titles(work, tournament)
            pool.pay_out(work, stored)
    loading.save(work, stored)


def _limit_titles(work: Work, tournament: Tournament) -> None:
    """Members' own tournaments give a member one title a week."""
    for user in () if tournament.official else titles.earn_titles(tournament):
        if not claim_title(work.connection, tournament.entrants[user].account_id, work.today):
            tournament.at_title_limit.append(user)


def cut_short(work: Work, stored: StoredTournament) -> None:
    """Pay the prizes by the stacks as they stand. No round may be in play."""
    stored.tournament.cut_short = True
    for game in list(stored.tournament.games):
        if game.table_id and game.running:
            work.run(work.table(game.table_id), games.Stop())
    proceed(work, stored)


def call_off(work: Work, stored: StoredTournament, ending: Ending, by: str | None = "") -> None:
    stored.tournament.ending = ending
    for game in stored.tournament.games:
        if game.table_id and game.running:
            work.run(work.table(game.table_id), Abort(by))
    pool.pay_out(work, stored)
    loading.save(work, stored)


def call_off_as_admin(work: Work, admin: Player, stored: StoredTournament, line: LazyText) -> None:
    """`line` is for the log, and names the admin and the channel."""
    work.act_as_admin(admin)
    call_off(work, stored, Ending.BY_ADMIN, admin.name)
    who, where = f"<@{admin.id}>", f"<#{stored.channel_id}>"
    work.publish(LogLine(work.guild_id, partial(line, admin=who, channel=where)))


def do_what_is_due(work: Work, stored: StoredTournament) -> None:
    tournament = stored.tournament
    if tournament.signing_up and work.now >= tournament.starts_at:
        if len(tournament.entrants) < MIN_ENTRANTS:
            call_off(work, stored, Ending.TOO_FEW)
        else:
            begin(work, stored)
    for game in list(tournament.games):
        if game.table_id and game.running and game.decided:
            work.run(work.table(game.table_id), games.Stop())


def open_table(work: Work, stored: StoredTournament, heat_number: int, channel_id: int) -> None:
    """Seat a heat's next game, unless it has been cancelled or forfeited since it was called."""
    tournament = stored.tournament
    for heat in tournament.unseated:
        if heat.number == heat_number:
            table = new_table(
                work,
                replace(tournament.terms, rounds=heat.game.rounds),
                channel_id,
                f"tournament:{stored.id}:{heat.number}",
                tournament_id=stored.id,
                players=[tournament.entrants[user].player for user in heat.game.stacks],
            )
            heat.channel_id, heat.game.table_id = channel_id, table.id
            work.run(table)
