"""Grading rounds after they have settled, in batches and away from the clicks."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, Self

from sqlalchemy import Connection

from blackjack.chips import Chips
from blackjack.coach import Decision, grade, house_edge, side_bet_edge
from blackjack.record import Record
from bot.runtime import logs
from bot.runtime.backlog import Busy
from bot.runtime.events import after_commit
from bot.runtime.jobs import Job
from bot.runtime.worker import Worker
from bot.service.casino import Casino
from bot.service.events import RoundSettled
from db import grades
from db.errors import StorageError
from db.grades import Grade, Ungraded

# Waiting lets rounds share a batch's fixed cost. Whatever shows a grade catches up first.
DELAY_SECONDS = 30
# A batch holds the write lock, so it is small.
BATCH = 50
CATCH_UP_BATCHES = 4

_GRADER = Worker("grader")

log = logs.Log(__name__)


class Review(NamedTuple):
    record: Record
    decisions: list[Decision]
    # Indexes into the record's moves.
    hinted: list[int]


def review(stored_record: str) -> Review:
    written = json.loads(stored_record)
    record = Record.from_json(written)
    return Review(record, grade(record, written.get("unaffordable", ())), written.get("hinted", []))


class Grading(Job):
    """One batch of a server's rounds. Servers take turns, so that no click queues behind more than one."""

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return map(cls, grades.guilds_waiting(connection, guild_id))

    async def run(self, casino: Casino) -> None:
        async with casino.lock(Grading):
            if not await _grade_batch(casino, self.guild_id, never_shed=True):
                await self.resume(casino)

    async def resume(self, casino: Casino) -> None:
        casino.tasks.spawn(lambda: casino.jobs.run(self))


@after_commit
def grade_soon(casino: Casino, event: RoundSettled) -> None:
    if event.members:
        casino.jobs.after(DELAY_SECONDS, Grading(event.table.guild_id), keep=True)


async def catch_up(casino: Casino, guild_id: int) -> bool:
    """Grade a bounded number of a server's rounds now. False if some are left for later."""
    with suppress(Busy, StorageError):
        for _ in range(CATCH_UP_BATCHES):
            if await _grade_batch(casino, guild_id, never_shed=False):
                return True
    casino.jobs.after(DELAY_SECONDS, Grading(guild_id), keep=True)
    return False


async def grade_all(casino: Casino, guild_id: int) -> None:
    while not await _grade_batch(casino, guild_id, never_shed=True):
        pass


async def _grade_batch(casino: Casino, guild_id: int, *, never_shed: bool) -> bool:
    """Whether that was the last."""
    async with casino.lock((_GRADER, guild_id)):
        waiting = await casino.read(lambda connection: grades.oldest_waiting(connection, guild_id, BATCH + 1))
        if waiting:
            graded = await _GRADER.run(lambda: {round_: _grade_round(round_) for round_ in waiting[:BATCH]})
            await casino.transact(
                guild_id,
                lambda work: grades.store(work.connection, work.guild, graded),
                never_shed=never_shed,
            )
    return len(waiting) <= BATCH


def _grade_round(round_: Ungraded) -> list[Grade]:
    """A grade for each seat, or none at all if the record is beyond the coach."""
    try:
        reviewed = review(round_.record)
        return [_grade_seat(reviewed, seat, round_.number) for seat in range(len(reviewed.record.bets))]
    except Exception as error:
        log.warning("Round %d of table %d is left without a grade: %r", round_.number, round_.table_id, error)
        return []


def _grade_seat(reviewed: Review, seat: int, number: int) -> Grade:
    made = [decision for decision in reviewed.decisions if decision.seat == seat]
    return Grade(
        # Were a hinted move left out, a hint on every hard hand would give a perfect score.
        decisions=len(made),
        correct=sum(not decision.mistake and decision.index not in reviewed.hinted for decision in made),
        edge_cost=_edge_cost(reviewed.record, seat, number),
        mistake_cost=sum(decision.cost for decision in made),
    )


def _edge_cost(record: Record, seat: int, number: int) -> Chips:
    expected = house_edge(record.rules) * record.bets[seat]
    if side_bet := record.side_bets[seat]:
        expected += side_bet_edge(record.rules.decks, record.rules.side_bet_name) * side_bet
    # The edge on a small bet is less than a hundredth of a chip. Rounded so, a run of them still adds up.
    return round(expected * number) - round(expected * (number - 1))
