"""Dealing a member's next position, and taking their answer."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from sqlalchemy import Connection

from blackjack.errors import Refusal
from blackjack.moves import Move
from blackjack.round import Round
from blackjack.rules import PRESETS, RuleSet
from blackjack.terms import Terms
from bot.runtime.language import lazy, say, say_as
from bot.runtime.worker import COACH
from bot.service import members
from bot.service.casino import Casino
from bot.service.errors import Rejected
from bot.service.work import Caller, Work
from cogs.coach.service import Verdict, admit, judge, random_cards, set_up
from cogs.drill import schedule, store
from cogs.drill.mistakes import mistakes_in, note_mistakes
from cogs.drill.store import Asked, Drill, Lesson, SuspectPlay
from cogs.drill.syllabus import INSURANCE, Topic, syllabus
from db import guilds
from db.settings import Switch

# How many rounds are searched at once for mistakes. It bounds the wait of a first drill after long play.
ROUNDS_SEARCHED = 1000
DRILL = Switch("drill", "Drill")
_MOVED_ON = lazy("Your drill has moved on from that hand.")


@dataclass(frozen=True)
class Turn:
    asked: Asked
    round: Round
    # None for a position that is new to the member.
    lesson: Lesson | None
    marks: list[bool]
    # Whether the member has yet to answer any hand.
    first: bool
    # Whether this position is marked on their chart, and how many of all are.
    on_chart: bool
    mastered: int
    positions: int
    verdict: Verdict | None = None


async def deal(casino: Casino, caller: Caller) -> Turn:
    """A hand that waits for its answer stays, unless there are new mistakes or new rules."""
    await _with_new_mistakes(casino, caller)
    terms = (await members.settings(casino, caller.guild_id)).terms()
    topics = await COACH.run(syllabus, terms.rules)

    def job(work: Work) -> Turn:
        account = work.member(caller.player).id
        _, drill = _find(work.connection, caller, work.now)
        asked = drill.asked
        if asked is None or not _still_due(drill, asked, terms.rules):
            if len(drill.marks) >= schedule.SET:
                drill.marks = []
            name = schedule.next_position(drill, topics, work.guild.settings, work.now)
            lesson, random = drill.lessons.get(name), Random(casino.chance.secret())
            drill.asked = asked = Asked(caller.cause, name, *_hand(lesson, topics.get(name), terms, random))
        store.save(work.connection, account, drill)
        return _turn(drill, asked, topics)

    return await casino.transact(caller.guild_id, job)


def _still_due(drill: Drill, asked: Asked, rules: RuleSet) -> bool:
    lesson = drill.lessons.get(asked.position)
    own_hand = lesson is not None and (lesson.cards, lesson.rules or rules) == (asked.cards, asked.rules)
    mistakes_wait = any(other.turn is None and other.cards for other in drill.lessons.values())
    return not asked.answer and (own_hand or (asked.rules == rules and not mistakes_wait))


def _hand(
    lesson: Lesson | None, topic: Topic | None, terms: Terms, random: Random
) -> tuple[str, str, RuleSet]:
    """Cards, preset and rules: the member's own hand until they get it right, and then others like it."""
    if lesson and lesson.cards and not (lesson.streak and topic):
        rules = lesson.rules or terms.rules
        return lesson.cards, next((name for name in PRESETS if PRESETS[name] == rules), terms.preset), rules
    assert topic is not None
    return random_cards(random.choice(topic.hands), topic.up, random), terms.preset, terms.rules


async def answer(casino: Casino, caller: Caller, number: int, move: Move) -> Turn:
    """The first answer to a hand stands."""

    def waiting(drill: Drill) -> Asked:
        if drill.asked is None or drill.asked.interaction_id != number:
            raise Rejected(_MOVED_ON(), button=(say_as("button", "Drill"), "drill"))
        return drill.asked

    round_ = _round(waiting(await _with_new_mistakes(casino, caller)))
    offered = round_.legal_moves(0)
    if move not in offered:
        raise Rejected(_MOVED_ON(), button=(say_as("button", "Drill"), "drill"))
    topics = await COACH.run(syllabus, (await members.settings(casino, caller.guild_id)).terms().rules)
    verdict = await COACH.run(judge, round_, move, offered)

    def job(work: Work) -> Turn:
        account, drill = _find(work.connection, caller, work.now)
        asked = waiting(drill)
        if account and asked.answer is None:
            asked.answer = move
            schedule.note_answer(drill, asked.position, move, work.now, right=verdict.right)
            store.save(work.connection, account, drill)
        return replace(_turn(drill, asked, topics), verdict=replace(verdict, move=asked.answer or move))

    return await casino.transact(caller.guild_id, job)


async def mastered(casino: Casino, caller: Caller, rules: RuleSet) -> frozenset[str]:
    """The cells of these rules' chart. Empty for a member who is not offered the drill."""
    with suppress(Refusal):
        _, drill = await casino.read(lambda connection: _find(connection, caller, casino.clock.now()))
        if drill.turn:
            return schedule.mastered(
                await _with_new_mistakes(casino, caller), await COACH.run(syllabus, rules)
            )
    return frozenset()


async def _with_new_mistakes(casino: Casino, caller: Caller) -> Drill:
    """The member's drill, once it has noted the mistakes of their latest rounds."""

    def look(connection: Connection) -> tuple[int | None, Drill, list[SuspectPlay], int]:
        account, drill = _find(connection, caller, casino.clock.now())
        if account is None:
            return None, drill, [], 0
        plays = store.suspect_plays(connection, account, drill.read_to, ROUNDS_SEARCHED)
        return account, drill, plays, store.last_play(connection, account)

    player, drill, plays, read_to = await casino.read(look)
    if player is None or read_to <= drill.read_to:
        return drill
    # One round at a time, so that no Hint waits behind them all.
    mistakes = [found for play in plays for found in await COACH.run(mistakes_in, play)]

    def job(work: Work) -> Drill:
        account, drill = _find(work.connection, caller, work.now)
        if account == player:
            note_mistakes(drill, mistakes, read_to)
            store.save(work.connection, player, drill)
        return drill

    return await casino.transact(caller.guild_id, job)


def _find(connection: Connection, caller: Caller, now: float) -> tuple[int | None, Drill]:
    """The member's account, if they have one, and their drill."""
    if not guilds.read_settings(connection, caller.guild_id)[DRILL]:
        raise Rejected(say("This server has turned the drill off."))
    member = admit(connection, caller, now)
    return (member.id, store.find(connection, member.id)) if member else (None, Drill())


def _round(asked: Asked) -> Round:
    return set_up(asked.rules, asked.cards, insurance=asked.position == INSURANCE)


def _turn(drill: Drill, asked: Asked, topics: Mapping[str, Topic]) -> Turn:
    known = schedule.mastered(drill, topics)
    return Turn(
        asked=asked,
        round=_round(asked),
        lesson=drill.lessons.get(asked.position),
        marks=drill.marks,
        first=not drill.turn,
        on_chart=asked.position in known,
        mastered=len(known),
        positions=len(topics),
    )
