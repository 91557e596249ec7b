"""Today's missions and the week's goal: in brief on the profile, and as a page."""

from bot.runtime.language import lazy, say, say_as, say_count
from bot.service.casino import Casino
from bot.service.errors import Rejected
from bot.text import chips, countdown
from cogs.kit.declarations import LedgerReason, PrivacyPhrase
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Layout, button, row
from cogs.kit.next_steps import play_button
from cogs.kit.reply import Reply
from cogs.missions import rules, service
from cogs.missions.rules import Mission
from cogs.missions.service import Week
from cogs.missions.words import NAMES
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile, own_profile

_BAR = 10

MISSION = LedgerReason(service.REASON, lazy("mission reward"))
CHALLENGE = LedgerReason(service.CHALLENGE, lazy("challenge reward"))
STORED = PrivacyPhrase(lazy("your missions"))


class Missions(Feature):
    @on_click("missions")
    async def show(self, reply: Reply) -> None:
        profile = await own_profile(self.casino, reply.caller)
        settings = profile.settings
        if not settings[service.ENABLED]:
            raise Rejected(say("This server has turned missions off."))
        day = settings.day_at(self.casino.clock.now())
        whose, week_ends = (profile.guild_id, profile.member.id), settings.day_start(rules.monday_of(day) + 7)
        if (missions := await service.today(self.casino, *whose, day)) is None:
            raise Rejected(
                say(
                    "You deleted your data after finishing a mission this week. New ones come {countdown}.",
                    countdown=countdown(week_ends),
                )
            )
        lines = [
            f"{'✅' if done == each.target else '▫️'} {_progress(each, done)}"
            for each, done in missions.items()
        ]
        terms = say(
            "Each pays {chips} at once, whatever you bet. Hints are allowed. New ones come {countdown}.",
            chips=chips(settings.scaled(rules.REWARD)),
            countdown=countdown(settings.day_start(day + 1)),
        )
        parts = ["\n".join(["### " + say("Today's missions"), *lines, f"-# {terms}"])]
        if not reply.personal:
            week = await service.week(self.casino, *whose, day)
            parts.append(_goal(week, chips(settings.scaled(rules.GOAL_REWARD)), week_ends))
        await reply.update(Layout(*parts, row(play_button(), button(say_as("button", "Back"), "profile"))))


@ProfileHook
async def add_progress(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    if not profile.settings[service.ENABLED]:
        return
    page.buttons.append(button(say_as("button", "Missions"), "missions"))
    day = profile.settings.day_at(casino.clock.now())
    if missions := await service.today(casino, profile.guild_id, profile.member.id, day):
        left = [_progress(each, done) for each, done in missions.items() if done < each.target]
        count = say("Today: {done} of 3 missions", done=len(missions) - len(left))
        page.notes.append("🎯 " + " · ".join([count, *left[:1]]))


def _progress(mission: Mission, done: int) -> str:
    return f"{NAMES[mission.key]()} **{done}/{mission.target}**"


def _goal(week: Week, reward: str, ends: int) -> str:
    done = rules.GOAL if week.goal_reached else week.finished
    filled = min(done * _BAR // rules.GOAL, _BAR)
    if not week.goal_reached:
        state = say_count(
            "Finish {count} mission together, and all who finished one get {chips}.",
            "Finish {count} missions together, and all who finished one get {chips}.",
            rules.GOAL,
            chips=reward,
        )
    elif week.own:
        state = say("The server did it, with your help. Your share was {chips}.", chips=reward)
    else:
        state = say("The server did it. Finish a mission this week, and you get {chips} too.", chips=reward)
    bar = f"{'🟩' * filled}{'⬛' * (_BAR - filled)} **{done}/{rules.GOAL}**"
    # Translators: {number} counts missions.
    own = say(
        "You have finished {number}. The week ends {countdown}.", number=week.own, countdown=countdown(ends)
    )
    return "\n".join(["### " + say("This week's goal"), state, bar, f"-# {own}"])
