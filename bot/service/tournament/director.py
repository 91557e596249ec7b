"""Keeps tournaments moving: their timers, the seating of their games, and news of each change."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from blackjack.errors import Refusal
from blackjack.tournament import flow
from blackjack.tournament.state import Heat
from bot.service.casino import RETRY_SECONDS, Casino
from bot.service.tournament import register, steps
from bot.service.tournament.stacks import Stacks
from bot.service.work import Work
from db import tournaments
from db.database import StorageError
from db.tournaments import StoredTournament

# Calls a heat's players to their next game, and gives the channel that it is to be played in.
# After a crash it is asked again for the same game.
Usher = Callable[[StoredTournament, Heat], Awaitable[int]]

# Nobody could join or leave while the bot was down, so a sign-up stays open at least this long after.
GRACE_SECONDS = 60

log = logging.getLogger(__name__)


class Director:
    """Without an usher, every table opens in the tournament's own channel."""

    def __init__(self, casino: Casino, usher: Usher | None = None) -> None:
        self._casino = casino
        self._usher = usher
        # Told of each tournament that a transaction had in hand, unless the caller is about to draw it.
        self.watchers: list[Callable[[StoredTournament], None]] = []
        # Those being tended, each with the time to arm afterwards. One at a time, or threads would double.
        self._tending: dict[int, float | None] = {}
        casino.stacks = Stacks
        casino.followers.append(self._follow)
        casino.recheck.checks.append(self.resume)

    async def resume(self, owns: Callable[[int], bool]) -> None:
        for guild_id, tournament_id in await self._casino.read(tournaments.all_ids):
            if owns(guild_id) and not self._casino.scheduler.armed(("tournament", tournament_id)):
                await self._tend(guild_id, tournament_id, resuming=True)

    def _follow(self, work: Work) -> None:
        in_hand = register.in_hand(work)
        for stored in in_hand.tournaments.values():
            due = flow.due(stored.tournament, work.now)
            if stored.id in self._tending:
                self._tending[stored.id] = due
            else:
                self._arm(stored.guild_id, stored.id, due)
            if stored.id != in_hand.answered:
                for watcher in self.watchers:
                    watcher(stored)

    def _arm(self, guild_id: int, tournament_id: int, at: float | None, *, resuming: bool = False) -> None:
        job = partial(self._tend, guild_id, tournament_id, resuming=resuming)
        self._casino.scheduler.arm(("tournament", tournament_id), at, job)

    async def _tend(self, guild_id: int, tournament_id: int, *, resuming: bool) -> None:
        if tournament_id in self._tending:
            return
        self._tending[tournament_id] = None
        failed = False
        try:
            if resuming:
                await self._step(guild_id, tournament_id, _allow_grace)
            else:
                await self._move_on(guild_id, tournament_id)
        except Refusal:
            # The tournament is gone, or the bot is stopping.
            self._tending[tournament_id] = None
        except StorageError as error:
            log.warning("Tournament %d is waiting for the database: %s", tournament_id, error)
            failed = True
        except Exception:
            log.exception("Tournament %d could not move on", tournament_id)
            failed = True
        due = self._tending.pop(tournament_id)
        retry_at = self._casino.clock.now() + RETRY_SECONDS
        self._arm(guild_id, tournament_id, retry_at if failed else due, resuming=failed)

    async def _move_on(self, guild_id: int, tournament_id: int) -> None:
        stored = await self._step(guild_id, tournament_id, steps.do_what_is_due)
        while unseated := stored.tournament.unseated:
            heat = unseated[0]
            channel_id = await self._usher(stored, heat) if self._usher else stored.channel_id
            seat = partial(steps.open_table, heat_number=heat.number, channel_id=channel_id)
            stored = await self._step(guild_id, tournament_id, seat)

    async def _step(
        self, guild_id: int, tournament_id: int, step: Callable[[Work, StoredTournament], None]
    ) -> StoredTournament:
        def job(work: Work) -> StoredTournament:
            stored = register.get(work, tournament_id)
            step(work, stored)
            return stored

        return await self._casino.transact(guild_id, job, patient=True)


def _allow_grace(work: Work, stored: StoredTournament) -> None:
    if stored.tournament.signing_up:
        stored.tournament.starts_at = max(stored.tournament.starts_at, work.now + GRACE_SECONDS)
        register.save(work, stored)
