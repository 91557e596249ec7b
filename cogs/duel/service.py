"""Challenging, answering and keeping score. From the first card to the payout, the tournament plays it."""

from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from blackjack.chips import Chips
from blackjack.errors import Refusal
from blackjack.table.commands import AlreadyDone
from bot.runtime.events import in_transaction
from bot.runtime.language import lazy, say
from bot.service import allowance
from bot.service.casino import writes
from bot.service.errors import Rejected
from bot.service.events import AbortAsked, MemberErased, MemberStoppedPlaying
from bot.service.standing import locked_out
from bot.service.tables import allowed_terms, check_channel
from bot.service.tables.bankrolls import check_may_play, check_not_too_new
from bot.service.work import Caller, Work
from bot.text import bold, chips, countdown, holdings
from cogs.duel import store
from cogs.tournament import loading, steps
from cogs.tournament.events import PoolPaidOut
from cogs.tournament.rules.signup import read_buy_in, table_terms
from cogs.tournament.rules.state import Ending, HeadsUp, Tournament
from cogs.tournament.store import StoredTournament, still_members
from db import member_rows, members
from db.columns import DAY
from db.members import Member

ROUNDS = 5
ANSWER_SECONDS = 300
# Each is a table, and a channel's edits are limited.
MAX_IN_A_CHANNEL = 3
# Of challenges in 24 hours that are not accepted: how many a member may make, and how many ping one member.
MAX_UNACCEPTED, MAX_PINGS = 5, 3

_LIMITS = lazy("A stake here is from {least} to {chips}, or `free`.")
_SMALLER_STAKE = lazy("Try `/blackjack duel` with a smaller `stake`, or `free`.")


class Challenge(NamedTuple):
    stored: StoredTournament
    pings: bool = False


@writes
def challenge(work: Work, caller: Caller, target: Caller, typed: str | None = None) -> Challenge:
    """The caller's stake waits in the pool. To challenge back, for the same stake, is to accept."""
    # It takes the id of the interaction, so that one delivered twice makes one duel.
    if loading.find(work, caller.cause):
        raise AlreadyDone
    if target.player.id == caller.player.id:
        raise Rejected(say("It takes two to duel. Choose another member."))
    house, challenger = allowed_terms(work.guild.settings, caller, None), work.member(caller.player)
    check_may_play(challenger, work.now)
    stake, others = read_buy_in(typed, challenger.balance, house, _LIMITS), _open_duels(work)
    for other in others:
        theirs = other.tournament.hosted_by(target.player.id) and _invites(other, caller.player.id)
        if theirs and (other.tournament.buy_in, other.channel_id) == (stake, caller.channel_id):
            return Challenge(_begin(work, caller, other))
    _check_room(others, caller, target)
    found = members.find_member(work.connection, work.guild_id, target.player.id)
    pings = _note_challenge(work, caller, challenger, target) and not (found and found.reminders_off)

    wins = store.score(work.connection, challenger.id, found.id) if found else (0, 0)
    duel = Tournament(
        host=caller.player,
        buy_in=stake,
        terms=replace(table_terms(house, ROUNDS), heads_up=True),
        starts_at=work.now + ANSWER_SECONDS,
        heads_up=HeadsUp(target.player, wins),
    )
    work.answered = caller.cause
    stored = loading.add(work, caller.cause, caller.channel_id, duel)
    _enter(work, caller, stored)
    _check_target(work, target, found, stake)
    return Challenge(stored, pings)


@writes
def accept(work: Work, caller: Caller, duel_id: int) -> StoredTournament:
    stored, _ = _waiting(work, caller, duel_id)
    if stored.tournament.hosted_by(caller.player.id):
        raise Rejected(
            say("That is your own challenge. Wait for the answer, or press Decline to withdraw it.")
        )
    check_channel(work.guild.settings, caller)
    return _begin(work, caller, stored)


@writes
def decline(work: Work, caller: Caller, duel_id: int) -> StoredTournament:
    """For the challenger, this withdraws it."""
    stored, heads_up = _waiting(work, caller, duel_id)
    if stored.tournament.hosted_by(caller.player.id):
        steps.call_off(work, stored, Ending.BY_HOST)
    else:
        heads_up.declined = True
        store.note_declined(work.connection, work.guild_id, duel_id)
        steps.call_off(work, stored, Ending.TOO_FEW)
    return stored


@writes
def cancel(work: Work, admin: Caller, duel_id: int) -> None:
    stored = loading.find(work, duel_id)
    if stored is None or stored.tournament.ending:
        raise Rejected(say("That duel is over."))
    steps.call_off_as_admin(work, admin.player, stored, lazy("{admin} cancelled a duel in {channel}."))


def _open_duels(work: Work) -> list[StoredTournament]:
    return [stored for stored in loading.all_open(work) if stored.tournament.heads_up]


def _invites(stored: StoredTournament, user_id: int) -> bool:
    heads_up = stored.tournament.heads_up
    return bool(heads_up and heads_up.invited and heads_up.invited.id == user_id)


def _check_room(duels: list[StoredTournament], caller: Caller, target: Caller) -> None:
    def duel_of(user_id: int) -> StoredTournament | None:
        return next((d for d in duels if user_id in d.tournament.entrants or _invites(d, user_id)), None)

    if own := duel_of(caller.player.id):
        where = f"<#{own.channel_id}>"
        raise Rejected(
            say("You have a duel or a challenge open in {channel}. Finish it first.", channel=where)
        )
    if duel_of(target.player.id):
        name = bold(target.player.name)
        raise Rejected(say("{name} has a duel or a challenge open. Try again in a few minutes.", name=name))
    if sum(duel.channel_id == caller.channel_id for duel in duels) >= MAX_IN_A_CHANNEL:
        raise Rejected(
            say("This channel has no room for another duel. Wait for one to end, or use a thread.")
        )


def _note_challenge(work: Work, caller: Caller, challenger: Member, target: Caller) -> bool:
    """Refuse one that pesters, and tell whether it may ping."""
    recent = store.unaccepted(work.connection, work.guild_id, work.now)
    made = [each for each in recent if each.challenger_id == challenger.id]
    got = [each for each in recent if each.user_id == target.player.id]
    repeats = [each for each in made if each in got]
    if declined := [each for each in repeats if each.declined]:
        raise Rejected(
            say(
                "{name} declined your last challenge. You can ask again {when}.",
                name=bold(target.player.name),
                when=countdown(declined[-1].made_at + DAY),
            )
        )
    if len(made) >= MAX_UNACCEPTED:
        when = countdown(made[0].made_at + DAY)
        raise Rejected(
            say("Too many of your challenges were not accepted. You can ask again {when}.", when=when)
        )
    pause = member_rows.find(work.connection, store.pauses, challenger.id)
    if pause and pause.made_at + DAY > work.now:
        when = countdown(pause.made_at + DAY)
        raise Rejected(say("You deleted your data after a challenge. You can ask again {when}.", when=when))
    noted = store.Unaccepted(target.player.id, challenger.id, int(work.now))
    store.add_challenge(work.connection, work.guild_id, caller.cause, noted)
    return not repeats and len(got) < MAX_PINGS


def _check_target(work: Work, target: Caller, found: Member | None, stake: Chips) -> None:
    """So that nobody is asked who could not accept. No account is opened for them."""
    name, settings = bold(target.player.name), work.guild.settings
    if locked_out(work.connection, target, work.now):
        # The challenger is not told why, since a break is the member's own business.
        raise Rejected(say("{name} can't be challenged now.", name=name))
    if not stake:
        return
    try:
        check_not_too_new(work, target)
    except Refusal:
        raise Rejected(
            say("{name} is too new here to play members for chips. The `stake` can be `free`.", name=name)
        ) from None
    has = (
        found.worth
        if found
        else members.starting_chips(work.connection, work.guild_id, target.player.id, settings)
    )
    if has < stake:
        short = say("{name} can't afford a stake of {chips}.", name=name, chips=chips(stake))
        raise Rejected(f"{short} {_SMALLER_STAKE()}")
    if found and allowance.left(work, found) < stake:
        raise Rejected(f"{allowance.past_the_limit(target.player)} {_SMALLER_STAKE()}")


def _enter(work: Work, caller: Caller, stored: StoredTournament) -> None:
    member, stake = work.member(caller.player), stored.tournament.buy_in
    if member.balance < stake:
        has = say("You have {chips}.", chips=holdings(member.balance, member.in_play))
        raise Rejected(f"{has} " + say("The stake is {chips}.", chips=chips(stake)))
    steps.enter(work, caller, stored, _SMALLER_STAKE())


def _waiting(work: Work, caller: Caller, duel_id: int) -> tuple[StoredTournament, HeadsUp]:
    """A challenge that has no answer yet, for one of its two members."""
    work.answered = duel_id
    stored = loading.find(work, duel_id)
    if not (stored and stored.tournament.signing_up and stored.tournament.heads_up):
        raise Rejected(say("That challenge is no longer open."))
    if not (_invites(stored, caller.player.id) or stored.tournament.hosted_by(caller.player.id)):
        raise not_yours()
    return stored, stored.tournament.heads_up


def not_yours() -> Rejected:
    return Rejected(say("That duel is between two other members. Start your own with `/blackjack duel`."))


def _begin(work: Work, caller: Caller, stored: StoredTournament) -> StoredTournament:
    duel = stored.tournament
    assert duel.heads_up is not None
    _enter(work, caller, stored)
    duel.heads_up.invited = None
    for one, other in permutations(duel.entrants.values()):
        store.clear_challenges(work.connection, work.guild_id, one.account_id, other.player.id)
    steps.begin(work, stored)
    # Seated at once, so the tournament calls nobody.
    steps.open_table(work, stored, 0, stored.channel_id)
    return stored


@in_transaction
def keep_score(work: Work, event: PoolPaidOut) -> None:
    """A forfeit is a loss, and a draw counts for nobody."""
    duel = event.stored.tournament
    if duel.heads_up and len(duel.winners) == 1:
        winner = duel.entrants[duel.winners[0]].account_id
        entered = [entrant.account_id for entrant in duel.entrants.values()] + duel.forfeited
        for loser in still_members(work.connection, set(entered) - {winner}):
            store.count_win(work.connection, winner, loser)


@in_transaction
def drop_challenge(work: Work, event: MemberStoppedPlaying) -> None:
    """One that was made to them. The tournament takes them out of those that they have entered."""
    for stored in _open_duels(work):
        if _invites(stored, event.user_id):
            stored.tournament.heads_up = HeadsUp(invited=None)
            steps.call_off(work, stored, Ending.TOO_FEW)


@in_transaction
def forget_scores(work: Work, event: MemberErased) -> None:
    store.forget_opponent(work.connection, event.member.id)


@in_transaction
def pause_challenger(work: Work, event: MemberErased) -> None:
    recent = store.unaccepted(work.connection, work.guild_id, work.now)
    if made := [each.made_at for each in recent if each.challenger_id == event.member.id]:
        member_rows.save(work.connection, store.pauses, event.member.id, made_at=made[-1])


@in_transaction
def refuse_abort(work: Work, event: AbortAsked) -> None:
    if work.table(event.table_id).table.terms.heads_up:
        raise Rejected(
            say("That is a duel's table. Press Cancel on the duel's message, and the stakes go back.")
        )
