"""The one line that a round's result gives to achievements and missions."""

from collections.abc import Iterable

from blackjack.view import RoundView
from bot.service.aims import missions
from bot.service.aims.subscribers import Aim, Reached
from cogs.kit.text import bold, chips, listed
from cogs.profile.words import ACHIEVEMENTS


def news_line(reached: Iterable[Reached], round_: RoundView) -> str:
    """Two pieces of news at most. The rest is in the profile."""
    players = [*(seat.player for seat in round_.seats), *filter(None, [round_.dealer])]
    names = {player.id: bold(player.name) for player in players}
    told: dict[tuple[Aim, str], dict[str, None]] = {}
    for aim, user_id, key in sorted(reached, key=lambda each: each.aim.value):
        if user_id in names:
            told.setdefault((aim, key if aim is Aim.ACHIEVEMENT else ""), {})[names[user_id]] = None
    # The last is a mission if there is one, and its reward must be collected.
    shown = [*told][:1] + [*told][1:][-1:]
    sentences = [_sentence(aim, key, listed(told[aim, key])) for aim, key in shown]
    return " ".join([*sentences, "See `/profile`."]) if sentences else ""


def _sentence(aim: Aim, key: str, who: str) -> str:
    match aim:
        case Aim.GOAL:
            return f"🎉 The week's goal is reached: {chips(missions.GOAL_REWARD)} for all who helped."
        case Aim.ACHIEVEMENT:
            return f"🏅 {who} earned **{ACHIEVEMENTS[key].name}**."
        case Aim.MISSION:
            return f"🎯 {who} finished a mission."
