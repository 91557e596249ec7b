"""Reward roles. One job makes the roles in Discord agree with who has earned them, away from any game."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol, Self, runtime_checkable

from sqlalchemy import Connection

from bot import features
from bot.runtime.events import Event, after_commit, in_transaction
from bot.runtime.jobs import Job
from bot.runtime.language import say
from bot.service import boards
from bot.service.alerts import Alert, alert_daily
from bot.service.casino import Casino
from bot.service.events import (
    BankrollsChanged,
    ChipsMoved,
    LogLine,
    MemberErased,
    RoundSettled,
    SeasonEnded,
    SettingsChanged,
)
from bot.service.platform import MOST_LOOKED_UP
from bot.service.work import Work
from cogs.roles import store as rewards
from cogs.roles.alerts import CURABLE, GONE, LEFT_BEHIND, NEEDS_2FA, UNANSWERED
from cogs.roles.store import REWARD_ROLES, Holding, Reward
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules.delay import HOUR, MINUTE
from cogs.tournament.rules.titles import earn_titles
from db import alerts, guilds, members
from db.boards import Board

# When more than this tie, nobody stands out.
MOST_HOLDERS = 10
# So that a lead that changes with every round moves the role once.
SETTLE_SECONDS = MINUTE
RECHECK_SECONDS = HOUR


@runtime_checkable
class RoleGiver(Protocol):
    async def roles_of(
        self, guild_id: int, user_ids: Collection[int]
    ) -> Mapping[int, Collection[int]] | None:
        """The roles of those of the users who are in the server. None if Discord does not say."""

    async def set_role(self, guild_id: int, role_id: int, user_id: int, *, held: bool) -> Alert | None:
        """Give or take a role, or say why not. Doing it again does no harm."""


@dataclass(frozen=True)
class RoleSource:
    """A feature's roles. It declares one at its top level, and publishes `RolesOutdated` on a change."""

    # The servers that have any: just the one that is named, or all.
    servers: Callable[[Connection, int | None], Iterable[int]]
    # Who should have which, in a server at a time.
    holdings: Callable[[Connection, int, float], Iterable[Holding]]


class RolesOutdated(Event):
    guild_id: int
    at_once: bool = True
    # Until then, the dealer is still turning the cards that decided it.
    result_at: float = 0


class HolderErased(Event):
    guild_id: int
    holding: Holding


class RoleDeleted(Event):
    """Found when it was to be given."""

    role_id: int


class MoveRoles(Job):
    # The hourly run, which finds those who left or came back, and tries again what failed.
    hourly: bool = False

    @classmethod
    def stored(cls, connection: Connection, guild_id: int | None) -> Iterable[Self]:
        return (cls(server, hourly=True) for server in _servers(connection, guild_id))

    async def resume(self, casino: Casino) -> None:
        # Spread out, because a shard may ask Discord only so often who is in a server.
        casino.jobs.after(MINUTE + self.guild_id % (4 * MINUTE - 1), self)

    async def run(self, casino: Casino) -> None:
        async with casino.lock((MoveRoles, self.guild_id)):
            await self._move_all(casino)

    async def _move_all(self, casino: Casino) -> None:
        guild_id = self.guild_id
        if not await casino.read(partial(_servers, guild_id=guild_id)):
            return
        casino.jobs.after(RECHECK_SECONDS, MoveRoles(guild_id, hourly=True), keep=True)
        if not casino.platform.is_in(guild_id):
            return
        # Read first, so that a role which is earned and noted meanwhile is not taken for one that has ended.
        held = await casino.read(partial(rewards.read_holdings, guild_id=guild_id))
        earned = await _earned(casino, guild_id)
        in_doubt = {holding for holding in earned if self.hourly or not held.get(holding)}
        away, missing = await _look_up(casino, guild_id, in_doubt)
        wanted = earned - away
        moves = {holding: False for holding in sorted(held) if holding not in wanted}
        moves |= {holding: True for holding in sorted(wanted) if holding in missing or not held.get(holding)}
        faults = {await self._move(casino, holding, give) for holding, give in moves.items()}
        for fault in filter(None, faults):
            await alert_daily(casino, guild_id, fault)
        if UNANSWERED in faults:
            casino.jobs.after(SETTLE_SECONDS, MoveRoles(guild_id))
        # Taking back a role that was never given shows nothing to be mended.
        tried = any(give or held[holding] for holding, give in moves.items())
        if tried and (cured := [kind.key for kind in CURABLE - faults]):
            await casino.transact_until_done(
                guild_id, lambda work: alerts.clear(work.connection, guild_id, cured)
            )

    async def _move(self, casino: Casino, holding: Holding, give: bool) -> Alert | None:
        def note(work: Work, *, done: bool) -> bool:
            """False if the member has been deleted."""
            if not members.find_member(work.connection, work.guild_id, holding.user_id):
                if give and done:
                    work.publish(HolderErased(work.guild_id, holding))
                return False
            was_given = rewards.is_given(work.connection, work.guild_id, holding)
            if give:
                rewards.note(work.connection, work.guild_id, holding, given=done)
            else:
                rewards.drop(work.connection, work.guild_id, holding)
            if done and give != was_given:
                work.publish(LogLine(work.guild_id, partial(_moved, holding, give)))
            return True

        # Noted first, so that no crash leaves a role that the bot does not know to take back.
        if give and not await casino.transact(self.guild_id, partial(note, done=False), never_shed=True):
            return None
        fault = await casino.adapter(RoleGiver).set_role(self.guild_id, *holding, held=give)
        if fault is None:
            await casino.transact(self.guild_id, partial(note, done=True), never_shed=True)
        elif fault is GONE:
            deleted = RoleDeleted(holding.role_id)
            await casino.transact(self.guild_id, lambda work: work.publish(deleted), never_shed=True)
        return fault


def _servers(connection: Connection, guild_id: int | None) -> list[int]:
    others = (source.servers(connection, guild_id) for source in features.declared(RoleSource))
    return sorted(set(rewards.servers(connection, guild_id)).union(*others))


def _moved(holding: Holding, given: bool) -> str:
    role, member = f"<@&{holding.role_id}>", f"<@{holding.user_id}>"
    if given:
        return "🏅 " + say("{member} now has {role}.", member=member, role=role)
    return say("{member} no longer has {role}.", member=member, role=role)


async def _earned(casino: Casino, guild_id: int) -> set[Holding]:
    def of_other_features(connection: Connection) -> set[Holding]:
        sources, now = features.declared(RoleSource), casino.clock.now()
        return {holding for source in sources for holding in source.holdings(connection, guild_id, now)}

    earned = await casino.read(of_other_features)
    settings = await casino.read(partial(guilds.read_settings, guild_id=guild_id))
    for reward, role_id in settings[REWARD_ROLES].items():
        if reward is Reward.RICHEST:
            users = [place.user_id for place in await boards.leaders(casino, guild_id, Board.RICHEST)]
        else:
            read = rewards.read_champions if reward is Reward.CHAMPION else rewards.read_season_winners
            users = await casino.read(partial(read, guild_id=guild_id))
        if len(users) <= MOST_HOLDERS:
            earned |= {Holding(role_id, user) for user in users}
    return earned


async def _look_up(casino: Casino, guild_id: int, earned: set[Holding]) -> tuple[set[Holding], set[Holding]]:
    """Those whose members are away, and those that are missing: whoever leaves loses their roles."""
    users = sorted({user for _, user in earned})
    known: dict[int, Collection[int] | None] = {}
    for start in range(0, len(users), MOST_LOOKED_UP):
        some = users[start : start + MOST_LOOKED_UP]
        if (roles := await casino.adapter(RoleGiver).roles_of(guild_id, some)) is not None:
            known |= {user: roles.get(user) for user in some}
    found = {holding: known[holding.user_id] for holding in earned if holding.user_id in known}
    away = {holding for holding, has in found.items() if has is None}
    return away, {holding for holding, has in found.items() if holding.role_id not in (has or ())}


@after_commit
async def move_roles(casino: Casino, event: RolesOutdated) -> None:
    if event.result_at > casino.clock.now():
        casino.jobs.at(event.result_at, MoveRoles(event.guild_id))
    elif event.at_once:
        await casino.jobs.run(MoveRoles(event.guild_id))
    else:
        casino.jobs.after(SETTLE_SECONDS, MoveRoles(event.guild_id), keep=True)


@in_transaction
def crown(work: Work, event: TournamentEnded) -> None:
    if event.stored.tournament.official and (winners := earn_titles(event.stored.tournament)):
        rewards.crown(work.connection, work.guild_id, winners)
        _outdate(work, Reward.CHAMPION, event.stored.tournament.result_at)


@in_transaction
def after_season(work: Work, event: SeasonEnded) -> None:
    if work.guild.settings[REWARD_ROLES]:
        work.publish(RolesOutdated(work.guild_id))


@in_transaction
def after_settings(work: Work, event: SettingsChanged) -> None:
    # Whatever was saved: an admin who has mended a permission need not wait for the hourly run.
    if event.before[REWARD_ROLES] or event.after[REWARD_ROLES]:
        work.publish(RolesOutdated(work.guild_id))


@in_transaction
def after_round(work: Work, event: RoundSettled) -> None:
    if event.members:
        _outdate(work, Reward.RICHEST)


@in_transaction
def after_transfer(work: Work, event: ChipsMoved) -> None:
    _outdate(work, Reward.RICHEST)


@in_transaction
def after_many_transfers(work: Work, event: BankrollsChanged) -> None:
    _outdate(work, Reward.RICHEST)


@in_transaction
def after_erasure(work: Work, event: MemberErased) -> None:
    user_id = event.member.user_id
    for role_id in rewards.roles_held(work.connection, work.guild_id, user_id):
        work.publish(HolderErased(work.guild_id, Holding(role_id, user_id)))
    _outdate(work, Reward.RICHEST)


@after_commit
async def take_back(casino: Casino, event: HolderErased) -> None:
    """One try, since their id may not be kept for another."""
    fault = await casino.adapter(RoleGiver).set_role(event.guild_id, *event.holding, held=False)
    if fault is NEEDS_2FA:
        await alert_daily(casino, event.guild_id, fault)
    if fault:
        await alert_daily(casino, event.guild_id, LEFT_BEHIND)


def _outdate(work: Work, reward: Reward, result_at: float = 0) -> None:
    if reward in work.guild.settings[REWARD_ROLES]:
        work.publish(RolesOutdated(work.guild_id, reward is not Reward.RICHEST, result_at))
