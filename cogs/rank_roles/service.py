"""Who should have which rank's role. The job of the reward roles gives and takes them."""

from sqlalchemy import Connection, select

from bot.runtime.events import in_transaction
from bot.service.events import SettingsChanged
from bot.service.work import Work
from cogs.ranks import store
from cogs.ranks.rules import THRESHOLDS, rank_of
from cogs.ranks.service import ENABLED, RankReached
from cogs.roles.service import RoleSource, RolesOutdated
from cogs.roles.store import Holding
from db import guilds, schema
from db.settings import Setting

# Role ids, by rank.
RANK_ROLES = Setting[dict[int, int]]("rank_roles", dict[int, int], {})


def _servers(connection: Connection, guild_id: int | None) -> list[int]:
    chosen = schema.guilds.c.settings.contains(f'"{RANK_ROLES.key}"')
    query = select(schema.guilds.c.guild_id).where(schema.in_server(schema.guilds, guild_id), chosen)
    return list(connection.scalars(query))


def _holdings(connection: Connection, guild_id: int, _now: float) -> list[Holding]:
    """Each member has the role of the highest of their ranks that carries one."""
    settings = guilds.read_settings(connection, guild_id)
    if not (settings[ENABLED] and (roles := settings[RANK_ROLES])):
        return []
    reached = store.at_least(connection, guild_id, THRESHOLDS[min(roles) - 1])
    return [
        Holding(roles[max(rank for rank in roles if rank <= rank_of(points))], user_id)
        for user_id, points in reached.items()
    ]


EARNED = RoleSource(_servers, _holdings)


@in_transaction
def after_rank(work: Work, event: RankReached) -> None:
    if event.rank in work.guild.settings[RANK_ROLES]:
        # Not at once: the dealer may still be turning the cards that earned it.
        work.publish(RolesOutdated(work.guild_id, at_once=False))


@in_transaction
def after_settings(work: Work, event: SettingsChanged) -> None:
    if event.before[RANK_ROLES] or event.after[RANK_ROLES]:
        work.publish(RolesOutdated(work.guild_id))
