"""How tournaments follow what happens away from them."""

from blackjack.table.commands import Dismiss
from bot.runtime.events import in_transaction
from bot.runtime.language import say
from bot.service.errors import Rejected
from bot.service.events import AbortAsked, ChannelLost, MemberStoppedPlaying, SeasonEnding
from bot.service.house.seasons import Playing
from bot.service.privacy import DelaysDeletion
from bot.service.work import Work
from cogs.tournament import loading, pool, steps
from cogs.tournament.rules import signup
from cogs.tournament.rules.state import Ending


@in_transaction
def end_all(work: Work, event: SeasonEnding) -> None:
    """Once cards have been dealt, a refund would undo a loss."""
    for stored in loading.all_open(work):
        if any(game.played for game in stored.tournament.games):
            steps.cut_short(work, stored)
        else:
            steps.call_off(work, stored, Ending.NEW_SEASON, by=None)


@Playing
def entrants_under_way(work: Work) -> list[int]:
    started = (stored.tournament for stored in loading.all_open(work) if stored.tournament.heats)
    return [user for tournament in started for user in tournament.entrants]


@in_transaction
def withdraw(work: Work, event: MemberStoppedPlaying) -> None:
    """Take a member out of every tournament: with a refund before the start, and by forfeit after it."""
    user_id = event.user_id
    for stored in loading.all_open(work):
        tournament = stored.tournament
        was_host = tournament.hosted_by(user_id)
        signup.replace_host(tournament, user_id)
        if entrant := tournament.entrants.get(user_id):
            if tournament.signing_up:
                pool.refund(work, stored, signup.leave(tournament, user_id), f"t{stored.id}v{stored.version}")
            else:
                entrant.leaving = True
                for table in work.open_tables(seating=user_id):
                    if table.tournament_id == stored.id:
                        work.run(table, Dismiss(user_id))
        if tournament.signing_up and was_host and not tournament.entrants:
            steps.call_off(work, stored, Ending.HOST_LEFT)
        else:
            steps.proceed(work, stored)


@DelaysDeletion
def names_member(work: Work, user_id: int) -> bool:
    """After `withdraw`, only a dealt hand keeps it so."""
    return any(
        user_id in stored.tournament.entrants or stored.tournament.hosted_by(user_id)
        for stored in loading.all_open(work)
    )


@in_transaction
def cancel_sign_ups(work: Work, event: ChannelLost) -> None:
    """The timers finish a tournament that has started, or deleting its channel would undo a loss."""
    for stored in loading.all_open(work, event.channel_id):
        if stored.tournament.signing_up:
            steps.call_off(work, stored, Ending.CHANNEL_LOST)


@in_transaction
def refuse_abort(work: Work, event: AbortAsked) -> None:
    if not work.table(event.table_id).table.terms.heads_up:
        raise Rejected(
            say(
                "That is a tournament's table. "
                "Press Cancel on the tournament's message, and every buy-in goes back."
            )
        )
