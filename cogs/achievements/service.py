"""Earning achievements."""

import json
from collections.abc import Iterable
from typing import Self

from sqlalchemy import Connection, Row

from blackjack.errors import Malformed
from blackjack.feats import performances
from blackjack.record import Record
from bot.runtime import logs
from bot.runtime.events import in_transaction
from bot.runtime.jobs import Job
from bot.runtime.worker import Worker
from bot.service.casino import Casino, reads
from bot.service.feats import MemberRound, Milestone
from bot.service.privacy.folding import NeedsOldRounds
from bot.service.work import Work
from cogs.achievements import rules, store
from cogs.achievements.words import ACHIEVEMENTS
from cogs.table.hooks import Headline, Rank
from db.settings import Switch

ENABLED = Switch("achievements", "Achievements")

BATCH = 250
PAUSE_SECONDS = 5

_SEARCHER = Worker("searcher")

log = logs.Log(__name__)

earned = reads(store.earned)


@in_transaction
def count_round(work: Work, event: MemberRound) -> None:
    _earn(work, event.member.id, rules.earned_in(event.performance), event)


@in_transaction
def count_milestone(work: Work, event: Milestone) -> None:
    if event.key in ACHIEVEMENTS:
        _earn(work, event.account_id, [event.key], event.round)


def _earn(work: Work, account_id: int, keys: list[str], round_: MemberRound | None) -> None:
    """They are stored even while they are turned off, so that none is missing when they come back."""
    for key in store.earn(work.connection, account_id, keys, work.now):
        if round_ and work.guild.settings[ENABLED]:
            work.publish(Headline(round_, Rank.MEMBER, key, ACHIEVEMENTS[key].earned_by))
        work.publish(Milestone(account_id, "achievement", round_))


class Backfill(Job):
    """An upgrade step: it awards what was earned before there were achievements, a batch at a time."""

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        # Only a migration starts one, so there is nothing to look for after start-up.
        return map(cls, store.servers_to_backfill(connection, None)) if guild_id is None else ()

    async def run(self, casino: Casino) -> None:
        if casino.backlog.busy:
            await self.resume(casino)
        elif batch := await casino.read(lambda link: store.next_batch(link, self.guild_id, BATCH)):
            found = await _SEARCHER.run(_search, batch.plays)
            await casino.transact(self.guild_id, lambda work: _award(work, batch, found), never_shed=True)
            # Most members have few plays, so the pause is in proportion.
            casino.jobs.after(PAUSE_SECONDS * (len(batch.plays) + 1) / BATCH, self)

    async def resume(self, casino: Casino) -> None:
        casino.jobs.after(PAUSE_SECONDS, self)


@NeedsOldRounds
def is_unfinished(connection: Connection, guild_id: int) -> bool:
    return bool(store.servers_to_backfill(connection, guild_id))


def _award(work: Work, batch: store.Batch, found: dict[str, int]) -> None:
    # A member who was deleted meanwhile is no longer waiting.
    if store.move_on(work.connection, batch):
        _earn(work, batch.account_id, list(found), None)
        store.backdate(work.connection, batch.account_id, found)


def _search(plays: Iterable[Row[int, int, str, int]]) -> dict[str, int]:
    """When each achievement was first earned. `plays` are newest first."""
    found: dict[str, int] = {}
    for play in plays:
        try:
            written = json.loads(play.record)
            automatic = (*written.get("by_timer", ()), *written.get("by_cash_out", ()))
            by_seat = performances(Record.from_json(written), automatic, written.get("unaffordable", ()))
        except (Malformed, ValueError) as error:
            log.warning("Play %d is not searched for achievements: %r", play.id, error)
            continue
        found |= dict.fromkeys(rules.earned_in(by_seat[play.seat]), play.settled_at)
    return found
