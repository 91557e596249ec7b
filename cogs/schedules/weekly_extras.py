"""Game night's prize and ping. They have a form of their own, since a form has five fields at most."""

from dataclasses import replace

from blackjack.amounts import MAX_TYPED
from bot.runtime.language import lazy_as, say, say_as
from bot.service.errors import Rejected
from bot.text import chips, number
from cogs.house.fields import picked_id, role_field
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item, field
from cogs.kit.reply import Reply
from cogs.schedules.section import typed_chips
from cogs.schedules.store import SCHEDULE
from db.guilds import HouseSettings


class PrizeAndPing(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        schedule = settings[SCHEDULE]
        prize = field(
            "prize",
            say_as("form label", "Prize"),
            hint=say_as("form hint", "The house adds it to the pool."),
            default=number(schedule.prize),
            required=False,
            max_length=MAX_TYPED,
        )
        picked = [schedule.role] if schedule.role and exists(schedule.role) else []
        return [prize, role_field("role", say_as("form label", "Role to ping at sign-up"), picked)]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        whole = say("The prize is whole chips, such as `500`, or `0` for none.")
        prize, role_id = typed_chips(reply.fields.get("prize", ""), whole), picked_id(reply, "role")
        if role_id:
            _check_role(reply, role_id)
        return settings.changed(schedule=replace(settings[SCHEDULE], prize=prize, role=role_id))

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        schedule = settings[SCHEDULE]
        prize, ping = say("The house adds no prize."), say("The sign-up pings nobody.")
        if schedule.prize:
            prize = say("The house adds {chips} to the pool.", chips=chips(schedule.prize))
        if schedule.role:
            ping = say("The sign-up pings {role}.", role=f"<@&{schedule.role}>")
        # Or an admin would take the prize for all that a game night needs.
        idle = ["⚠️ " + say("No weekly tournament")] if reply and not schedule.weekly else []
        return [*idle, prize, ping]


PRIZE_AND_PING = PrizeAndPing(
    "night", lazy_as("form title", "Prize and ping"), lazy_as("option", "For the weekly tournament")
)


def _check_role(reply: Reply, role_id: int) -> None:
    """Through the bot, an admin may ping only what they could ping themselves."""
    guild = reply.interaction.guild
    role = guild.get_role(role_id) if guild else None
    if role is None or role.is_default():
        raise Rejected(say("Pick a role that members can choose to have, not everyone."))
    both_may = (
        reply.interaction.permissions.mention_everyone and role.guild.me.guild_permissions.mention_everyone
    )
    if not (role.mentionable or both_may):
        raise Rejected(
            say("I can't ping {role}. Let anyone mention it, in Server Settings → Roles.", role=role.mention)
        )
