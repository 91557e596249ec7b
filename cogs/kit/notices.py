"""Posts that nobody is waiting for, so that only an alert can tell of a failure."""

from discord import AllowedMentions, Object

from bot.client import Holecard
from bot.runtime import logs
from bot.service.alerts import Alert, alert_daily
from cogs.kit.layout import Layout
from cogs.kit.reply import DISCORD_FAULTS, describe, post

log = logs.Log(__name__)


async def post_notice(
    bot: Holecard,
    guild_id: int,
    channel_id: int,
    notice: Layout,
    on_failure: Alert | None,
    role_to_ping: int | None = None,
) -> None:
    if role_to_ping:
        notice.mentions = AllowedMentions(everyone=False, users=False, roles=[Object(role_to_ping)])
    try:
        await post(bot.get_partial_messageable(channel_id), notice)
    except DISCORD_FAULTS as fault:
        log.warning("A notice could not be posted: %s", describe(fault))
        if on_failure:
            await alert_daily(bot.casino, guild_id, on_failure)
