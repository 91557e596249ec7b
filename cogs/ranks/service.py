"""Earning ranks, and keeping those of a table's players at hand."""

from functools import partial
from typing import NamedTuple

from bot.runtime.events import Event, in_transaction
from bot.service.casino import reads
from bot.service.events import Announcement, SettingsChanged, TableChanged
from bot.service.feats import Milestone
from bot.service.work import Work
from bot.text import bold
from cogs.ranks import rules, store
from cogs.ranks.words import Reached
from cogs.table.hooks import Headline, Rank
from db.settings import Switch

ENABLED = Switch("ranks", "Ranks")

points = reads(store.points)


class RankReached(Event):
    rank: int


class TableRanks(NamedTuple):
    """A cache in the table's `extras`."""

    accounts: frozenset[int]
    # By user.
    ranks: dict[int, int]


@in_transaction
def count_milestone(work: Work, event: Milestone) -> None:
    """Points are kept even while ranks are turned off, so that none is missing when they come back."""
    if event.key not in rules.COUNTED:
        return
    total = store.add_point(work.connection, event.account_id)
    if total not in rules.THRESHOLDS or not work.guild.settings[ENABLED]:
        return
    rank, (user_id, name) = rules.rank_of(total), store.owner(work.connection, event.account_id)
    for stored in work.open_tables(seating=user_id):
        if cached := stored.extras.get(TableRanks):
            stored.extras[TableRanks] = cached._replace(ranks=cached.ranks | {user_id: rank})
    if event.round:
        work.publish(Headline(event.round, Rank.PROMOTION, str(rank), Reached(rank)))
    if rank >= rules.HIGH:
        work.publish(Announcement(work.guild_id, user_id, partial(Reached(rank), [bold(name)])))
    work.publish(RankReached(rank))


@in_transaction
def cache_ranks(work: Work, event: TableChanged) -> None:
    """They are read again only for a new player."""
    accounts = frozenset(member.id for member in event.members.values())
    if not accounts:
        return
    extras = work.table(event.table.id).extras
    if (cached := extras.get(TableRanks)) and accounts <= cached.accounts:
        # Whoever has left may earn a rank elsewhere before they come back.
        extras[TableRanks] = cached._replace(accounts=accounts)
        return
    found = store.points(work.connection, accounts) if work.guild.settings[ENABLED] else {}
    ranks = {user_id: rules.rank_of(found.get(member.id, 0)) for user_id, member in event.members.items()}
    extras[TableRanks] = TableRanks(accounts, ranks)


@in_transaction
def follow_switch(work: Work, event: SettingsChanged) -> None:
    if event.before[ENABLED] != event.after[ENABLED]:
        for stored in work.open_tables():
            stored.extras.pop(TableRanks, None)
