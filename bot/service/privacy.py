"""A member's ways out: a break, and deletion. Neither cuts short a round that has been dealt."""

import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from blackjack.errors import Refusal
from blackjack.table.commands import Dismiss, Forget
from bot.service import tournaments
from bot.service.casino import Casino
from bot.service.errors import Busy
from bot.service.work import Caller, Work
from db import erasure, members
from db.database import StorageError

# A waiting deletion is tried whenever a round settles, and this often besides.
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


class AccountReplaced(Refusal):
    """The confirmation was for an account that has been deleted, and the member has a new one."""


async def take_break(casino: Casino, caller: Caller, seconds: int) -> int:
    """Lock the caller out, and give the time when that ends. A break is never shortened."""

    def job(work: Work) -> int:
        member = work.member(caller.player)
        until = max(member.break_until or 0, int(work.now) + seconds)
        members.update_member(work.connection, member, break_until=until)
        _send_away(work, member.user_id)
        return until

    return await casino.transact(caller.guild_id, job)


class Eraser:
    """Deletes members who ask. What has to wait is marked in the database, so a restart loses nothing."""

    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._waiting: defaultdict[int, set[int]] = defaultdict(set)
        casino.followers.append(self._note)
        casino.recheck.checks.append(self.resume)

    async def resume(self, owns: Callable[[int], bool]) -> None:
        for guild_id, user_id in await self._casino.read(erasure.waiting):
            if owns(guild_id) and user_id not in self._waiting.get(guild_id, ()):
                self._wait_for(guild_id, user_id)

    async def ask(self, caller: Caller, account_id: int) -> bool:
        """Delete the caller's account, if it is still this one. False if that has to wait."""
        user_id = caller.player.id

        def job(work: Work) -> bool:
            member = members.find_member(work.connection, work.guild_id, user_id)
            if member is None:
                return True
            if member.id != account_id:
                raise AccountReplaced
            members.update_member(work.connection, member, erase_asked_at=int(work.now))
            _send_away(work, user_id)
            done = _finish(work, user_id)
            if not done:
                work.after_commit.append(partial(self._wait_for, work.guild_id, user_id))
            return done

        return await self._casino.transact(caller.guild_id, job)

    def _wait_for(self, guild_id: int, user_id: int) -> None:
        self._waiting[guild_id].add(user_id)
        casino = self._casino
        casino.scheduler.arm(
            (self, guild_id), casino.clock.now() + RETRY_SECONDS, partial(self._retry, guild_id)
        )

    def _note(self, work: Work) -> None:
        if work.finished_rounds and work.guild_id in self._waiting:
            self._casino.scheduler.spawn(partial(self._retry, work.guild_id))

    async def _retry(self, guild_id: int) -> None:
        def job(work: Work) -> set[int]:
            asked = self._waiting.get(guild_id, set()).copy()
            return {user_id for user_id in asked if _finish(work, user_id)}

        done: set[int] = set()
        try:
            done = await self._casino.transact(guild_id, job, patient=True)
        except Busy:
            # The bot is stopping.
            pass
        except StorageError as error:
            log.warning("A deletion is waiting for the database: %s", error)
        finally:
            for user_id in self._waiting.pop(guild_id, set()) - done:
                self._wait_for(guild_id, user_id)


def _send_away(work: Work, user_id: int) -> None:
    tournaments.withdraw(work, user_id)
    for stored in work.open_tables(seating=user_id):
        if stored.tournament_id is None:
            work.run(stored, Dismiss(user_id))


def _finish(work: Work, user_id: int) -> bool:
    """Delete a member who has asked, unless a round or a tournament still needs them."""
    member = members.find_member(work.connection, work.guild_id, user_id)
    if member is None or member.erase_asked_at is None:
        return True
    if member.in_play or work.open_tables(seating=user_id) or tournaments.involves(work, user_id):
        return False
    for table_id in erasure.tables_naming(work.connection, work.guild_id, user_id):
        work.run(work.table(table_id), Forget(user_id))
    erasure.erase(work.connection, work.guild, member, work.now)
    return True
