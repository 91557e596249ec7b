"""Giving and taking a reward role, and which roles may be one."""

import discord

from bot.client import Holecard
from bot.runtime import logs
from bot.runtime.language import say, speaking
from cogs.kit.reply import DISCORD_FAULTS, describe
from db.alerts import Alert

_UNKNOWN_MEMBER = 10007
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


def has_powers(role: discord.Role) -> bool:
    """Whether it would let its holder moderate, in the server or in any one channel."""
    # A new role starts with what everyone may do, which is no gain.
    gained = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in role.guild.channels:
        gained |= channel.overwrites_for(role).pair()[0].value
    return bool(gained & _POWERS.value)


def can_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)


async def set_role(bot: Holecard, guild_id: int, role_id: int, user_id: int, *, held: bool) -> Alert | None:
    guild = bot.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return Alert.ROLE_UNANSWERED
    role = guild.get_role(role_id)
    if role is None:
        return Alert.ROLE_GONE if held else None
    if held and has_powers(role):
        return Alert.ROLE_POWERFUL
    # Checked here, because Discord bans an address that it has to refuse too often.
    if not can_give(guild.me, role):
        return Alert.ROLE_FORBIDDEN
    with speaking(await bot.languages.of_server(guild_id)):
        reason = say("Blackjack reward")
    try:
        member = await guild.fetch_member(user_id)
        await (member.add_roles if held else member.remove_roles)(role, reason=reason)
    except DISCORD_FAULTS as fault:
        if isinstance(fault, discord.NotFound) and fault.code == _UNKNOWN_MEMBER and not held:
            return None
        log.warning("A reward role could not be moved: %s", describe(fault))
        return Alert.ROLE_FORBIDDEN if isinstance(fault, discord.Forbidden) else Alert.ROLE_UNANSWERED
    return None
