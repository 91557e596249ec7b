"""Giving and taking a reward role, and which roles may be one."""

from collections.abc import Collection

import discord

from bot.runtime import logs
from bot.runtime.language import say
from bot.service.alerts import Alert
from cogs.core.platform import find_members
from cogs.kit.feature import Feature
from cogs.kit.reply import DISCORD_FAULTS, describe
from cogs.roles import alerts

_UNKNOWN_MEMBER, _UNKNOWN_ROLE, _NEEDS_2FA = 10007, 10011, 60003
_POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)

log = logs.Log(__name__)


class RewardRoles(Feature):
    """The service's `RoleGiver`."""

    async def roles_of(self, guild_id: int, user_ids: Collection[int]) -> dict[int, set[int]] | None:
        found = await find_members(self.bot, guild_id, user_ids, required=True)
        return None if found is None else {member.id: {role.id for role in member.roles} for member in found}

    async def set_role(self, guild_id: int, role_id: int, user_id: int, *, held: bool) -> Alert | None:
        guild = self.bot.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return alerts.UNANSWERED
        async with self.bot.languages.addressing(guild_id):
            reason = say("Blackjack reward")
        try:
            # A role that was just made is not in the cache until the gateway announces it.
            role = guild.get_role(role_id) or await guild.fetch_role(role_id)
            if held and (obstacle := obstacle_to_giving(role)):
                return obstacle
            member = await guild.fetch_member(user_id)
            if not held and guild.get_role(role_id) and not member.get_role(role_id):
                return None
            if not can_give(guild.me, role):
                return alerts.FORBIDDEN
            await (member.add_roles if held else member.remove_roles)(role, reason=reason)
        except DISCORD_FAULTS as fault:
            gone = isinstance(fault, discord.NotFound) and fault.code in (_UNKNOWN_MEMBER, _UNKNOWN_ROLE)
            if gone and not held:
                return None
            log.warning("A reward role could not be moved: %s", describe(fault))
            return cause_of(fault)
        return None


def obstacle_to_giving(role: discord.Role) -> Alert | None:
    if has_powers(role):
        return alerts.POWERFUL
    # Checked here, because Discord bans an address that it has to refuse too often.
    return None if can_give(role.guild.me, role) else alerts.FORBIDDEN


def has_powers(role: discord.Role) -> bool:
    """Whether it would let its holder moderate, in the server or in a channel that the bot can see."""
    # A new role starts with what everyone may do, which is no gain.
    gained = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        gained |= channel.overwrites_for(role).pair()[0].value
    return bool(gained & _POWERS.value)


def hides_channels(guild: discord.Guild) -> bool:
    """Whether a role may have powers that the bot cannot see.

    A hidden channel arrives without its overwrites, and with one that denies View Channel to everyone.
    """
    return not all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def can_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)


def cause_of(fault: BaseException) -> Alert:
    """Why Discord did not make, give or take a role."""
    code = fault.code if isinstance(fault, discord.HTTPException) else None
    if code == _NEEDS_2FA:
        return alerts.NEEDS_2FA
    if code == _UNKNOWN_ROLE:
        return alerts.GONE
    return alerts.FORBIDDEN if isinstance(fault, discord.Forbidden) else alerts.UNANSWERED
