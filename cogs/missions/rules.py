"""Three missions a day, and a goal for the server's week. Their keys are stored, so they never change."""

from typing import NamedTuple

from blackjack.chips import CHIP, Chips
from blackjack.feats import Feat, Performance, right
from blackjack.moves import PLAYS, Move
from db.personal import is_personal

# At the default daily, which three missions and the challenge add up to. Pay them through `settings.scaled`.
REWARD: Chips = 50 * CHIP
CHALLENGE_REWARD: Chips = 50 * CHIP
GOAL_REWARD: Chips = 100 * CHIP
# Missions finished in a week. It is more than one member can do.
GOAL = 25

_STIFF = range(12, 17)
# 1 January 1970 was a Thursday.
_FIRST_MONDAY = 4


class Mission(NamedTuple):
    key: str
    target: int
    feat: Feat


def _soft_hand(played: Performance) -> bool:
    marks = [made.right for made in played.choices if made.soft and made.move in PLAYS]
    return bool(marks) and all(marks)


def _shared_win(played: Performance) -> bool:
    return any(map(played.won, played.hands)) and played.winners > 1


# Every day's first, which takes no luck, skill or company.
_PLAY = Mission("played", 10, lambda _: 1)
_SKILL = (
    Mission("rounds", 6, lambda played: played.flawless),
    Mission("hits", 4, right(Move.HIT)),
    Mission("stiff_stands", 2, right(Move.STAND, on=_STIFF)),
    Mission("soft_hands", 1, _soft_hand),
    Mission("stands", 5, right(Move.STAND)),
    Mission("stiff_hits", 3, right(Move.HIT, on=_STIFF, soft=False)),
    Mission("long_rounds", 2, lambda played: right(*Move)(played) > 1),
    Mission("against_tens", 4, right(*PLAYS, against=[10])),
)
_COMPANY = (
    Mission("company", 3, lambda played: len(played.round.seats) + played.member_dealt > 1),
    Mission("shared_win", 1, _shared_win),
)
ALL = (_PLAY, *_SKILL, *_COMPANY)


def of_day(guild_id: int, day: int) -> list[Mission]:
    # With no company to be had, a second one of skill.
    third = _SKILL[3:] + _SKILL[:3] if is_personal(guild_id) else _COMPANY
    return [_PLAY, *(pool[(guild_id + day) % len(pool)] for pool in (_SKILL, third))]


def monday_of(day: int) -> int:
    return day - (day - _FIRST_MONDAY) % 7
