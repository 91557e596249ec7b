"""What the bot, or an admin, must be allowed to do. Checked before any chip moves."""

import discord

from bot.runtime.language import lazy, say
from bot.service.errors import NeedsServer, Rejected
from bot.text import listed
from cogs.kit.reply import Reply

_TITLES = {
    # Translators: Name each permission as Discord's own settings do in your language.
    "view_channel": lazy("View Channel"),
    "send_messages": lazy("Send Messages"),
    "send_messages_in_threads": lazy("Send Messages in Threads"),
    "create_public_threads": lazy("Create Public Threads"),
    "attach_files": lazy("Attach Files"),
}
_NOT_IN_THREAD = lazy(
    "I'm not in this private thread, so nothing was bet. Mention me here to add me, then try again."
)
_NO_BOT_USER = lazy(
    "This server added my commands but not my bot user, which a shared table needs, so nothing was bet. "
    "Ask an admin to add me again with the full invite link. `/blackjack solo` works as it is."
)
_MISSING = lazy("I need {permissions} here, so nothing was bet. Ask an admin to allow it.")


def permission_titles(names: list[str]) -> str:
    return listed(f"**{_TITLES[name]()}**" for name in names)


def require_posting(reply: Reply, *also: str) -> None:
    """A response needs no permission, but a timer's redraw does."""
    if reply.personal:
        # Its table is private, and is never posted.
        return
    if reply.bot.is_ready() and reply.bot.get_guild(reply.caller.guild_id) is None:
        raise Rejected(_NO_BOT_USER())
    channel = reply.interaction.channel
    # Discord tells a bot of just those private threads that it can see.
    if (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not channel.guild.get_thread(channel.id)
    ):
        raise Rejected(_NOT_IN_THREAD())
    if missing := missing_to_post(reply.interaction.channel, reply.interaction.app_permissions, *also):
        raise Rejected(_MISSING(permissions=permission_titles(missing)))


def missing_to_post(channel: object, allowed: discord.Permissions, *also: str) -> list[str]:
    send = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return [name for name in ("view_channel", send, *also) if not getattr(allowed, name)]


async def may_draw(reply: Reply) -> bool:
    """Whether the server wants pictures, and they can be sent here."""
    settings = await reply.settings()
    return settings.picture and reply.interaction.app_permissions.attach_files


def require_in_sight(reply: Reply, member: discord.abc.User | None) -> None:
    """A personal bankroll is its owner's alone to see."""
    if reply.personal and member and member.id != reply.caller.player.id:
        raise NeedsServer


def is_admin(reply: Reply) -> bool:
    permissions = reply.interaction.permissions
    return (permissions.manage_guild or permissions.administrator) and not reply.personal


def require_admin(reply: Reply) -> None:
    """For every button and form too: a message outlives the permission that its reader had."""
    if not is_admin(reply):
        raise Rejected(say("That takes the **Manage Server** permission."))
    reply.for_admin = True
