"""Taking the daily challenge. No chips are at stake, so a member on a break may too."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from blackjack.moves import Move
from blackjack.rules import RuleSet
from bot.runtime.language import lazy, say, say_as
from bot.runtime.worker import COACH
from bot.service.casino import Casino, reads, writes
from bot.service.errors import BeingErased, Rejected
from bot.service.feats import Milestone
from bot.service.offers import Gives, Offer, WhenBroke
from bot.service.work import Caller, Work
from bot.text import countdown
from cogs.challenge import store
from cogs.challenge.questions import Attempt, Challenge, compose
from cogs.challenge.store import DayBoard, Entry, last_challenges
from cogs.missions.service import pay_challenge
from db import member_rows, members

_NOT_ASKED = lazy("That isn't where your challenge stands.")
_TRIED_TODAY = lazy("You've had today's try, before you deleted your data. The next ten come {when}.")

has_begun = reads(store.has_begun)


@dataclass(frozen=True)
class Progress:
    entry: Entry
    # None until the attempt is finished.
    board: DayBoard | None
    # When the next day's questions come.
    next_at: int


@WhenBroke
def offer(*_: object) -> Iterator[Offer]:
    yield Offer(Gives.FREE_PLAY, say("The daily challenge takes no chips."), _button())


def _button() -> tuple[str, str]:
    return say_as("button", "Challenge"), "quiz"


async def begin(casino: Casino, caller: Caller) -> Progress:
    """Today's attempt, begun if need be. One that midnight interrupted comes first."""
    found = await _begin(casino, caller, None)
    while isinstance(found, RuleSet):
        # The day's first taker draws the questions, outside any transaction. In a race the first stored wins.
        found = await _begin(casino, caller, await COACH.run(compose, found, Random(casino.chance.secret())))
    return found


@writes
def _begin(work: Work, caller: Caller, fresh: Challenge | None) -> Progress | RuleSet:
    """Gives the rules instead, if the day has no questions yet."""
    member, today = work.member(caller.player), work.today
    if member.erase_asked_at is not None:
        raise BeingErased
    entry = store.find(work.connection, member.id, today - 1)
    if entry is None or entry.attempt.finished:
        entry = store.find(work.connection, member.id, today)
    if entry is None:
        if store.has_begun(work.connection, member.id, today):
            raise Rejected(_TRIED_TODAY(when=countdown(work.guild.settings.day_start(today + 1))))
        challenge = store.of_day(work.connection, work.guild_id, today) or fresh
        if challenge is None:
            return work.guild.settings.terms().rules
        member_rows.save(work.connection, last_challenges, member.id, day=today)
        entry = Entry(member.id, today, Attempt(challenge))
        store.save(work.connection, work.guild_id, entry)
    return _progress(work, entry)


@writes
def resume(work: Work, caller: Caller, day: int) -> Progress:
    return _progress(work, _entry(work, caller, day))


@writes
def answer(work: Work, caller: Caller, day: int, index: int, move: Move) -> Entry:
    """The first answer to a question stands."""
    entry = _entry(work, caller, day)
    attempt = entry.attempt
    if index < len(attempt.answers):
        return entry
    if (
        attempt.finished
        or index > len(attempt.answers)
        or move not in attempt.challenge.questions[index].advice.ev
    ):
        raise Rejected(_NOT_ASKED(), button=_button())
    attempt.answers.append(move)
    if attempt.finished:
        entry.finished_at = int(work.now)
        entry.streak = 1 + store.streak_before(work.connection, entry.account_id, day)
        _reward(work, caller, entry)
    store.save(work.connection, work.guild_id, entry)
    return entry


def _reward(work: Work, caller: Caller, entry: Entry) -> None:
    """Whatever the score. Chips must not tempt back a member who is on a break."""
    work.publish(Milestone(entry.account_id, "challenge"))
    if (work.member(caller.player).break_until or 0) <= work.now:
        entry.attempt.reward = pay_challenge(work, caller.player.id, entry.day)


@writes
def set_shared(work: Work, caller: Caller, day: int, *, shared: bool) -> Progress:
    """Claim the one share of a result, or give it back because the post failed."""
    entry = _entry(work, caller, day)
    if not entry.attempt.finished:
        raise Rejected(_NOT_ASKED(), button=_button())
    if shared and entry.attempt.shared:
        raise Rejected(say("You've already shared that result."))
    entry.attempt.shared = shared
    store.save(work.connection, work.guild_id, entry)
    return _progress(work, entry)


def _entry(work: Work, caller: Caller, day: int) -> Entry:
    member = members.find_member(work.connection, caller.guild_id, caller.player.id)
    if member and member.erase_asked_at is not None:
        raise BeingErased
    entry = store.find(work.connection, member.id, day) if member else None
    if entry is None or (not entry.attempt.finished and day < work.today - 1):
        raise Rejected(say("That challenge is over."), button=_button())
    return entry


def _progress(work: Work, entry: Entry) -> Progress:
    board = store.read_board(work.connection, work.guild_id, entry) if entry.attempt.finished else None
    return Progress(entry, board, work.guild.settings.day_start(entry.day + 1))
