"""The roles with a larger daily, in `/house settings`."""

from collections.abc import Iterator

from bot.runtime.language import digits, lazy_as, say, say_as
from bot.text import number
from cogs.house.fields import role_field
from cogs.house.section import Exists, Section, SettingsWarning
from cogs.kit.drafts import answers_in
from cogs.kit.layout import Item
from cogs.kit.reply import Reply
from cogs.role_dailies.service import ROLE_DAILIES, daily_at
from db.guilds import HouseSettings

# A form has room for five menus.
_PERCENTS = (125, 150, 200, 300, 500)
_ROLES_A_MENU = 10


class RoleDailies(Section):
    def fields(self, settings: HouseSettings, exists: Exists) -> list[Item]:
        none = say_as("form hint", "No roles")
        return [
            role_field(
                str(percent),
                _times(settings, percent),
                filter(exists, _roles_at(settings, percent)),
                placeholder=none,
                most=_ROLES_A_MENU,
            )
            for percent in _PERCENTS
        ]

    async def read(self, reply: Reply, settings: HouseSettings) -> HouseSettings:
        picked = answers_in(reply)
        # A role that is picked twice keeps the later, which is the larger.
        roles = {int(role): percent for percent in _PERCENTS for role in picked.get(str(percent), [])}
        return settings.changed(role_dailies=roles)

    async def lines(self, settings: HouseSettings, reply: Reply | None) -> list[str]:
        lines = [
            f"{_times(settings, percent)} · {' '.join(f'<@&{role}>' for role in roles)}"
            for percent in _PERCENTS
            if (roles := _roles_at(settings, percent))
        ]
        if not lines:
            return [say("No role has a larger daily.")]
        return [*lines, "-# " + say("A member with several of these roles gets the largest.")]


SECTION = RoleDailies(
    "dailies", lazy_as("form title", "Larger dailies"), lazy_as("option", "More daily chips for chosen roles")
)


@SettingsWarning
def no_daily_to_raise(settings: HouseSettings) -> Iterator[str]:
    if settings[ROLE_DAILIES] and not settings.daily_chips:
        yield say("The daily is off, so no role gets a larger one.")


def _roles_at(settings: HouseSettings, percent: int) -> list[int]:
    return [role for role, each in settings[ROLE_DAILIES].items() if each == percent]


def _times(settings: HouseSettings, percent: int) -> str:
    amount, times = number(daily_at(settings, percent)), digits(f"{percent / 100:g}")
    return say_as("form label", "{amount} a day (×{times})", amount=amount, times=times)
