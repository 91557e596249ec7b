"""The ranks' roles in `/house settings`. A form is too small for every rank, so it changes one."""

from bot.runtime.language import lazy_as, say, say_as
from bot.service.errors import Rejected
from cogs.house.fields import menu_of, picked_id, role_field
from cogs.house.section import Exists, Section
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from cogs.rank_roles.service import RANK_ROLES
from cogs.ranks.service import ENABLED
from cogs.ranks.words import NAMES
from cogs.roles.section import check_role, vouching_field
from db.guilds import HouseSettings


class RankRoles(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        ranks = {str(rank): name() for rank, name in NAMES.items()}
        no_role = say_as("form hint", "Leave it empty to take the rank's role away.")
        return [
            menu_of("rank", say_as("form label", "Rank"), ranks, "1"),
            role_field("role", say_as("form label", "Role"), hint=no_role),
            vouching_field(),
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        rank, role_id = picked_id(reply, "rank"), picked_id(reply, "role")
        if rank not in NAMES:
            raise Rejected(say("Pick a rank."))
        roles = {other: role for other, role in settings[RANK_ROLES].items() if other != rank}
        if role_id:
            check_role(reply, role_id)
            roles[rank] = role_id
        return settings.changed(rank_roles=roles)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        lines = [f"{NAMES[rank]()}: <@&{role}>" for rank, role in sorted(settings[RANK_ROLES].items())]
        if not lines:
            return [say("No rank carries a role.")]
        if not settings[ENABLED]:
            return [*lines, "-# " + say("Ranks are off, so nobody holds these.")]
        return [*lines, "-# " + say("A member holds the highest of these that they have reached.")]


SECTION = RankRoles(
    "ranks", lazy_as("form title", "Rank roles"), lazy_as("option", "For members who reach a rank")
)
