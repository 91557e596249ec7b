"""A member's achievements: as badges on their card, and as pages."""

from collections.abc import Container

from bot.runtime.language import LazyText, lazy, say, say_as, say_count
from bot.runtime.worker import PLOTTER
from bot.service.casino import Casino
from bot.service.errors import Rejected
from cogs.achievements import service
from cogs.achievements.badges import badge_of, best_badges
from cogs.achievements.rules import WITHOUT_COMPANY
from cogs.achievements.words import ACHIEVEMENTS, GROUPS
from cogs.kit.declarations import PrivacyPhrase
from cogs.kit.feature import Count, Feature, on_click
from cogs.kit.layout import Layout, Picture, button, row
from cogs.kit.reply import Reply
from cogs.picture.badges import draw_badges
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile, own_profile
from db.personal import is_personal

STORED = PrivacyPhrase(lazy("your achievements"))


class Achievements(Feature):
    @on_click("achievements")
    async def show(self, reply: Reply, page: Count) -> None:
        await self._turn_to(reply, page, details=False)

    @on_click("achievement-details")
    async def explain(self, reply: Reply, page: Count) -> None:
        await self._turn_to(reply, page, details=True)

    async def _turn_to(self, reply: Reply, page: int, *, details: bool) -> None:
        profile = await own_profile(self.casino, reply.caller)
        if not profile.settings[service.ENABLED]:
            raise Rejected(say("This server has turned achievements off."))
        earned, groups = await service.earned(self.casino, profile.member.id), _groups(profile)
        page %= len(groups)
        name, keys = groups[page]
        count = len(earned.intersection(keys))
        heading = "### " + say("{group}: {earned} of {total}", group=name(), earned=count, total=len(keys))
        back = button(say_as("button", "Back"), "profile")
        onward = button(say_as("button", "Next page"), "achievements", page + 1)
        if details or not (profile.settings.picture and reply.interaction.app_permissions.attach_files):
            await reply.update(Layout(heading, _details(keys, earned), row(back, onward)))
        else:
            how = button(say_as("button", "How?"), "achievement-details", page)
            await reply.update(Layout(heading, await _picture(keys, earned), row(back, how, onward)))


def _details(keys: list[str], earned: Container[str]) -> str:
    lines = (
        f"{'🏅' if key in earned else '▫️'} **{ACHIEVEMENTS[key].name()}** · {ACHIEVEMENTS[key].how()}"
        for key in keys
    )
    terms = say("A round counts only if you make no mistake in it. Hints are allowed.")
    return "\n".join([*lines, f"-# {terms}"])


async def _picture(keys: list[str], earned: Container[str]) -> Picture:
    named = [(ACHIEVEMENTS[key].name(), badge_of(key, earned)) for key in keys]
    alt_text = " ".join(
        say("{badge}: earned.", badge=name) if badge.earned else say("{badge}: not yet.", badge=name)
        for name, badge in named
    )
    return Picture("badges.webp", await PLOTTER.run(draw_badges, *named), alt_text, _details(keys, earned))


@ProfileHook
async def add_badges(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    if not profile.settings[service.ENABLED]:
        return
    earned = await service.earned(casino, profile.member.id)
    names = [each.name() for key, each in ACHIEVEMENTS.items() if key in earned]
    offered = [key for _, keys in _groups(profile) for key in keys]
    heading = say_as("picture", "BADGES · {earned} OF {total}", earned=len(names), total=len(offered))
    count = say_count(
        "{earned} of {count} achievement", "{earned} of {count} achievements", len(offered), earned=len(names)
    )
    page.card = page.card._replace(badges=best_badges(offered, earned), badges_heading=heading)
    page.lines.append(f"{count}: {', '.join(names)}." if names else f"{count}.")
    page.buttons.append(button(say_as("button", "Badges"), "achievements", 0))


def _groups(profile: Profile) -> list[tuple[LazyText, list[str]]]:
    """Each group's name, and the keys that can be earned here."""
    offered = WITHOUT_COMPANY if is_personal(profile.guild_id) else ACHIEVEMENTS
    groups = ((name, [key for key in group if key in offered]) for name, group in GROUPS.items())
    return [(name, keys) for name, keys in groups if keys]
