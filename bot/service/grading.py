"""Grading rounds after they have settled, in batches and away from the clicks."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakValueDictionary

from blackjack.chips import Chips
from blackjack.coach import Decision, grade, house_edge, side_bet_edge
from blackjack.record import Record
from bot.service.casino import Casino
from bot.service.errors import Busy
from bot.service.work import Work
from bot.service.worker import Worker
from db import grades
from db.database import StorageError
from db.grades import Grade, Ungraded

DELAY_SECONDS = 10
# Clicks wait while a batch is written, so it is small.
BATCH = 50
CATCH_UP_BATCHES = 4

_GRADER = Worker("grader")

log = logging.getLogger(__name__)


class Review(NamedTuple):
    record: Record
    decisions: list[Decision]
    # Indexes into the record's moves.
    hinted: list[int]


def review(stored_record: str) -> Review:
    written = json.loads(stored_record)
    record = Record.from_json(written)
    return Review(record, grade(record, written.get("unaffordable", ())), written.get("hinted", []))


class Grader:
    """What is left to grade is marked in the database, so a crash loses nothing."""

    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._due: set[int] = set()
        self._sweeping = False
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        casino.followers.append(self._note)
        casino.recheck.checks.append(self.resume)

    async def resume(self, owns: Callable[[int], bool]) -> None:
        self._sweep_soon(filter(owns, await self._casino.read(grades.guilds_waiting)))

    async def catch_up(self, guild_id: int) -> bool:
        """Grade a bounded number of a server's rounds now. False if some are left to the next sweep."""
        with suppress(Busy, StorageError):
            for _ in range(CATCH_UP_BATCHES):
                if await self._grade_batch(guild_id, patient=False):
                    return True
        self._sweep_soon([guild_id])
        return False

    def _note(self, work: Work) -> None:
        if work.finished_rounds:
            self._sweep_soon([work.guild_id])

    def _sweep_soon(self, guild_ids: Iterable[int]) -> None:
        self._due.update(guild_ids)
        scheduler = self._casino.scheduler
        if self._due and not (self._sweeping or scheduler.armed(self)):
            scheduler.arm(self, self._casino.clock.now() + DELAY_SECONDS, self._sweep)

    async def _sweep(self) -> None:
        """Servers take turns, one batch at a time, so that a click never queues behind more than one."""
        queue, self._due, self._sweeping = deque(self._due), set(), True
        try:
            while queue:
                finished = await self._grade_batch(queue[0], patient=True)
                guild_id = queue.popleft()
                if not finished:
                    queue.append(guild_id)
        except Busy:
            # The bot is stopping.
            pass
        except StorageError as error:
            log.warning("Grading is waiting for the database: %s", error)
        except Exception:
            log.exception("The grades of server %d could not be stored", queue.popleft())
        finally:
            self._sweeping = False
            self._sweep_soon(queue)

    async def _grade_batch(self, guild_id: int, *, patient: bool) -> bool:
        """Whether that was the last."""
        casino = self._casino
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            waiting = await casino.read(
                lambda connection: grades.oldest_waiting(connection, guild_id, BATCH + 1)
            )
            if waiting:
                graded = await _GRADER.run(
                    lambda: {round_: _grade_round(round_) for round_ in waiting[:BATCH]}
                )
                await casino.transact(
                    guild_id, lambda work: grades.store(work.connection, guild_id, graded), patient=patient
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
    unaided = [decision for decision in made if decision.index not in reviewed.hinted]
    return Grade(
        decisions=len(unaided),
        correct=sum(not decision.mistake for decision in unaided),
        edge_cost=_edge_cost(reviewed.record, seat, number),
        mistake_cost=sum(decision.cost for decision in made),
    )


def _edge_cost(record: Record, seat: int, number: int) -> Chips:
    expected = house_edge(record.rules) * record.bets[seat]
    if side_bet := record.side_bets[seat]:
        expected += side_bet_edge(record.rules.decks, record.rules.side_bet_name) * side_bet
    # The edge on a small bet is less than a hundredth of a chip. Rounded so, a run of them still adds up.
    return round(expected * number) - round(expected * (number - 1))
