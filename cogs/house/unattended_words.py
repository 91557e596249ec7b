"""How the schedule, the reward roles and the alerts read."""

from collections.abc import Iterator, Mapping

from bot.service.schedules.times import write_weekly
from bot.service.tournaments import MAX_OPEN
from cogs.house.unattended_forms import REWARDS
from cogs.kit.text import number
from db.alerts import Alert
from db.guilds import HouseSettings, Schedule
from db.schedules import Kind

_ALERTS = {
    Alert.TOURNAMENT_MISSED: "The weekly tournament was missed, because I was away at its time.",
    Alert.CHANNEL_BARRED: "The weekly tournament was skipped, because tables may not open in its channel.",
    Alert.TOO_MANY_OPEN: f"The weekly tournament was skipped, because {MAX_OPEN} others were open.",
    Alert.LAST_STILL_OPEN: "The weekly tournament was skipped, because the last one was still open.",
    Alert.SIGN_UP_LOST: "The weekly tournament was cancelled, because I could not post in its channel.",
    Alert.SEASON_LATE: "The season ended late, because I was away when the month began.",
    Alert.SEASON_UNANNOUNCED: "A new season began, but I could not announce it in the schedule's channel.",
    Alert.NO_THREAD: "I could not use a thread for a tournament's table, so it played in the channel.",
    Alert.ROLE_GONE: "I could not give a reward role, because it was deleted. Pick another under **Roles**.",
    Alert.ROLE_POWERFUL: "I did not give a reward role, because it has gained moderation powers.",
    Alert.ROLE_FORBIDDEN: "I could not move a reward role. I need **Manage Roles**, and a role above it.",
    Alert.ROLE_UNANSWERED: "Discord did not move a reward role when I asked. I'll try again.",
    Alert.ROLE_LEFT_BEHIND: "I could not take a reward role from a member who deleted their data. Please do.",
    Alert.LOG_UNREACHABLE: "I could not post in the log channel. Check it under **Log**.",
    Alert.OPERATOR_IMPORT: "The bot's operator imported balances.",
}


def alert_line(alert: Alert, raised_at: int) -> str:
    return f"⚠️ <t:{raised_at}:f> · {_ALERTS[alert]}"


def schedule_lines(schedule: Schedule, due: Mapping[Kind, int | None]) -> Iterator[str]:
    if schedule.weekly:
        price = f"buy-in {number(schedule.buy_in)}" if schedule.buy_in else "free"
        yield f"Tournament every {write_weekly(schedule.weekly)} · {price}"
        yield from _next(due.get(Kind.TOURNAMENT))
    else:
        yield "No weekly tournament"
    yield "A new season every month" if schedule.monthly_seasons else "No monthly seasons"
    yield from _next(due.get(Kind.SEASON))
    if schedule.weekly or schedule.monthly_seasons:
        yield f"`{schedule.zone}` time · in <#{schedule.channel}>"


def role_lines(settings: HouseSettings) -> list[str]:
    roles = settings.reward_roles
    return [f"{REWARDS[reward][0]}: <@&{role}>" for reward, role in roles.items()] or ["No reward roles"]


def _next(moment: int | None) -> list[str]:
    return [f"-# Next: <t:{moment}:F>, your time"] if moment else []
