"""Which roles raise the daily, and by how much."""

from collections.abc import Iterator

from blackjack.chips import Chips, whole
from bot.runtime.language import say
from bot.service.members import LargerDaily
from bot.service.work import Caller
from db.guilds import HouseSettings
from db.settings import Setting

# By role id, in percent of the daily, so that they follow it.
ROLE_DAILIES = Setting[dict[int, int]]("role_dailies", dict[int, int], {})


def daily_at(settings: HouseSettings, percent: int) -> Chips:
    return whole(settings.daily_chips * percent // 100)


@LargerDaily
def for_roles(settings: HouseSettings, caller: Caller) -> Iterator[tuple[Chips, str]]:
    for role_id, percent in settings[ROLE_DAILIES].items():
        if role_id in caller.role_ids:
            yield daily_at(settings, percent), say("You get more for having {role}.", role=f"<@&{role_id}>")
