"""The form for the reward roles. The bot makes a new role, unless the admin picks one."""

from contextlib import AsyncExitStack, suppress

import discord
from discord import ui

from bot.client import PERMISSIONS
from bot.runtime import logs
from bot.runtime.language import LazyText, lazy, lazy_as, say, say_as
from bot.service.errors import Rejected
from cogs.house.fields import any_of, picked_id, role_field
from cogs.house.section import Exists, Section, store
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item
from cogs.kit.reply import DISCORD_FAULTS, Reply, describe
from cogs.roles import alerts
from cogs.roles.cog import can_give, cause_of, has_powers, hides_channels
from cogs.roles.store import REWARD_ROLES, Reward
from db.guilds import HouseSettings

REWARDS = {
    Reward.CHAMPION: lazy_as("form label", "Champion"),
    Reward.SEASON_WINNER: lazy_as("form label", "Season's winner"),
    Reward.RICHEST: lazy_as("form label", "Richest"),
}
_EARNED_BY = {
    Reward.CHAMPION: lazy_as("form hint", "Won the latest title in an admin's or a weekly tournament."),
    Reward.SEASON_WINNER: lazy_as("form hint", "Was the richest when the last season ended."),
    Reward.RICHEST: lazy_as("form hint", "Leads the Richest board now."),
}
_HAS_POWERS = lazy("{role} carries moderation powers, in the server or in a channel. Pick a role with none.")
_ABOVE_ADMIN = lazy("You could not give {role} yourself. That takes **Manage Roles**, and a role above it.")
_ABOVE_BOT = lazy("My own role must be above {role}. Move it in Server Settings → Roles.")
_MAY_HIDE_POWERS = lazy(
    "I cannot see what {role} may do in the channels hidden from me. Check them, and tick the last box."
)
_MAKE_OR_CHECK = lazy(
    "I cannot see what {role} may do in the channels hidden from me. "
    "Let me make a new role, or check them yourself and tick the last box."
)
_TOO_MANY_ROLES = 30005

log = logs.Log(__name__)


class RolesSection(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        roles = settings[REWARD_ROLES]
        rewards = [
            discord.CheckboxGroupOption(
                label=title(), value=reward.value, description=_EARNED_BY[reward](), default=reward in roles
            )
            for reward, title in REWARDS.items()
        ]
        kept = {reward: [role_id] for reward, role_id in roles.items() if exists(role_id)}
        new = say_as("form hint", "A new role")
        menus = [role_field(each, REWARDS[each](), kept.get(each, ()), placeholder=new) for each in Reward]
        return [
            ui.Label(
                text=say_as("form label", "Give a role to"),
                description=say_as("form hint", "I make a new role for each, unless you pick one below."),
                component=ui.CheckboxGroup(
                    custom_id="on", options=rewards, required=False, min_values=0, max_values=len(rewards)
                ),
            ),
            *menus,
            vouching_field(),
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        ticked = answers_in(reply).get("on", [])
        picked = {reward: role_id for reward in Reward if (role_id := picked_id(reply, reward))}
        changed = [reward for reward in picked if picked[reward] != settings[REWARD_ROLES].get(reward)]
        for reward in changed:
            check_role(reply, picked[reward], _MAKE_OR_CHECK)
        # Picking a role turns its reward on, ticked or not.
        roles = {reward: role_id for reward, role_id in picked.items() if reward in (*ticked, *changed)}
        return settings.changed(reward_roles=roles)

    async def save(self, reply: Reply, before: HouseSettings) -> HouseSettings:
        """A reward that has no role gets a new one, which is deleted again if nothing is saved."""
        roles = dict((await self.read(reply, before))[REWARD_ROLES])
        async with AsyncExitStack() as undo:
            for reward in Reward:
                if reward in answers_in(reply).get("on", []) and reward not in roles:
                    role = await _make_role(reply, reward)
                    undo.push_async_callback(_delete, role)
                    roles[reward] = role.id
            saved = await store(reply, before, before.changed(reward_roles=roles))
            undo.pop_all()
        return saved

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        lines = [f"{REWARDS[reward]()}: <@&{role}>" for reward, role in settings[REWARD_ROLES].items()]
        return lines or [say("No reward roles")]


SECTION = RolesSection(
    "roles", lazy_as("form title", "Reward roles"), lazy_as("option", "Rewards for the winners")
)


async def _make_role(reply: Reply, reward: Reward) -> discord.Role:
    guild, admin = reply.interaction.guild, reply.interaction.user
    if guild is None or not isinstance(admin, discord.Member) or not admin.guild_permissions.manage_roles:
        raise Rejected(say("You need **Manage Roles** to have me make a role."))
    if not guild.me.guild_permissions.manage_roles:
        raise _needs_manage_roles(reply, guild)
    async with reply.for_everyone():
        name, reason = REWARDS[reward](), say("Blackjack reward")
    try:
        return await guild.create_role(name=name, permissions=discord.Permissions.none(), reason=reason)
    except DISCORD_FAULTS as fault:
        log.warning("A reward role could not be made: %s", describe(fault))
        if cause_of(fault) is alerts.FORBIDDEN:
            raise _needs_manage_roles(reply, guild) from None
        if cause_of(fault) is alerts.NEEDS_2FA:
            why = alerts.NEEDS_2FA.text()
        elif isinstance(fault, discord.HTTPException) and fault.code == _TOO_MANY_ROLES:
            why = say("This server has as many roles as Discord allows. Delete one, or pick one.")
        else:
            why = say("Discord did not make the role. Try again shortly.")
        raise Rejected(why) from None


async def _delete(role: discord.Role) -> None:
    with suppress(*DISCORD_FAULTS):
        await role.delete()


def vouching_field() -> Item:
    """The last of a form whose roles go through `check_role`."""
    label = say_as("form label", "Channels hidden from me")
    hint = say_as("form hint", "I cannot check an existing role there, so I need your word.")
    box = {"yes": say_as("option", "The roles picked have no moderation powers there")}
    return any_of("vouched", label, box, (), hint)


def check_role(reply: Reply, role_id: int, unvouched: LazyText = _MAY_HIDE_POWERS) -> None:
    """Whether this admin may have the bot hand it out."""
    guild, admin = reply.interaction.guild, reply.interaction.user
    role = guild.get_role(role_id) if guild else None
    if role is None or not isinstance(admin, discord.Member):
        raise Rejected(say("That role no longer exists."))
    if role.is_default() or role.managed:
        raise Rejected(say("Discord decides who has that role. Pick another."))
    if has_powers(role):
        raise Rejected(_HAS_POWERS(role=role.mention))
    if not can_give(admin, role):
        raise Rejected(_ABOVE_ADMIN(role=role.mention))
    if not role.guild.me.guild_permissions.manage_roles:
        raise _needs_manage_roles(reply, role.guild)
    if not can_give(role.guild.me, role):
        raise Rejected(_ABOVE_BOT(role=role.mention))
    if hides_channels(role.guild) and not answers_in(reply).get("vouched"):
        raise Rejected(unvouched(role=role.mention))


def _needs_manage_roles(reply: Reply, guild: discord.Guild) -> Rejected:
    wanted = PERMISSIONS | discord.Permissions(manage_roles=True)
    link = discord.utils.oauth_url(reply.interaction.application_id, permissions=wanted, guild=guild)
    return Rejected(
        say("To give roles I need **Manage Roles**. [Allow it]({link}), then try again.", link=link)
    )
