"""Which position a member is dealt next, and which they have mastered."""

from collections.abc import Mapping
from enum import Enum, auto

from blackjack.moves import Move
from cogs.drill.store import Drill, Lesson
from cogs.drill.syllabus import Topic
from db.guilds import HouseSettings

SET = 10
MASTERED_AT = 2
# How many other hands come before a position returns: after a miss, and after one right answer.
_HANDS_BETWEEN = (2, 7)
# Once it is mastered, by each further right answer.
_DAYS_BETWEEN = (1, 7, 30)


class Source(Enum):
    """Why a position is dealt. The earlier goes first."""

    MISSED = auto()
    OWN_MISTAKE = auto()
    ONCE_RIGHT = auto()
    MASTERED = auto()
    NEW = auto()


def source(lesson: Lesson | None) -> Source:
    if lesson is None:
        return Source.NEW
    if lesson.turn is None:
        return Source.OWN_MISTAKE
    if lesson.streak >= MASTERED_AT:
        return Source.MASTERED
    return Source.ONCE_RIGHT if lesson.streak else Source.MISSED


def next_position(drill: Drill, topics: Mapping[str, Topic], settings: HouseSettings, now: float) -> str:
    lessons = {name: lesson for name, lesson in drill.lessons.items() if name in topics or lesson.cards}

    def priority(name: str) -> tuple[int, int, int]:
        lesson = lessons[name]
        return source(lesson).value, lesson.turn or 0, -lesson.mistake_cost

    if due := [name for name, lesson in lessons.items() if _is_due(lesson, drill.turn, settings, now)]:
        return min(due, key=priority)
    if new := [name for name in topics if name not in lessons]:
        # Vary the right move: for nearly all of the costliest it is to hit, which could be guessed.
        last = topics.get(drill.asked.position) if drill.asked else None
        return next((name for name in new[:SET] if not last or topics[name].move is not last.move), new[0])
    return min(lessons, key=lambda name: lessons[name].turn or 0)


def _is_due(lesson: Lesson, turn: int, settings: HouseSettings, now: float) -> bool:
    if lesson.turn is None:
        return True
    if lesson.streak < MASTERED_AT:
        return turn - lesson.turn >= _HANDS_BETWEEN[lesson.streak]
    days = _DAYS_BETWEEN[min(lesson.streak - MASTERED_AT, len(_DAYS_BETWEEN) - 1)]
    return settings.day_at(now) - settings.day_at(lesson.answered_at) >= days


def note_answer(drill: Drill, position: str, move: Move, now: float, *, right: bool) -> None:
    lesson = drill.lessons.setdefault(position, Lesson())
    drill.turn += 1
    drill.marks.append(right)
    lesson.turn, lesson.answered_at = drill.turn, int(now)
    lesson.streak, lesson.move = (lesson.streak + 1, move) if right else (0, None)


def mastered(drill: Drill, topics: Mapping[str, Topic]) -> frozenset[str]:
    """A move that was learnt under other rules counts only where it is still the right one."""
    return frozenset(
        name
        for name, lesson in drill.lessons.items()
        if lesson.streak >= MASTERED_AT and name in topics and topics[name].move is lesson.move
    )
