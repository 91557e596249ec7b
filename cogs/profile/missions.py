"""Today's missions, the week's goal, and collecting their rewards."""

from discord import ButtonStyle

from bot.service.aims import missions, profile
from bot.service.aims.profile import Agenda, NoMissions
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Layout, button, row
from cogs.kit.refusals import SENTENCES
from cogs.kit.reply import Reply
from cogs.kit.text import chips, countdown
from cogs.profile.words import MISSIONS

_BAR = 10

SENTENCES[NoMissions] = "This server has turned missions off."


class Missions(Feature):
    @on_click("missions")
    async def show(self, reply: Reply) -> None:
        await reply.update(_page(await profile.agenda(self.casino, reply.caller)))

    @on_click("collect")
    async def collect(self, reply: Reply) -> None:
        await reply.update(_page(await profile.agenda(self.casino, reply.caller, collect=True)))


def _page(agenda: Agenda) -> Layout:
    today = [
        f"{'✅' if done >= each.target else '▫️'} {MISSIONS[each.key]} "
        f"**{min(done, each.target)}/{each.target}**"
        for each, done in agenda.missions
    ]
    terms = (
        f"-# Each pays {chips(missions.REWARD)}, whatever you bet. A round with a mistake doesn't count, "
        f"nor does a move after a hint. New ones come {countdown(agenda.day_ends)}."
    )
    collected = f"You collected {chips(agenda.collected)}, and have **{chips(agenda.balance)}**."
    collect = button(f"Collect {chips(agenda.owed)}", "collect", style=ButtonStyle.success)
    return Layout(
        "\n".join(["### Today's missions", *today, terms]),
        _goal(agenda),
        collected if agenda.collected else "",
        row(button("Back", "profile"), *([collect] if agenda.owed else [])),
    )


def _goal(agenda: Agenda) -> str:
    done, reward = missions.GOAL if agenda.goal_reached else agenda.finished, chips(missions.GOAL_REWARD)
    filled = min(done * _BAR // missions.GOAL, _BAR)
    if not agenda.goal_reached:
        state = f"Finish {missions.GOAL} missions together, and all who finished one get {reward}."
    elif agenda.own:
        state = f"The server did it, with your help. Your share was {reward}."
    else:
        state = f"The server did it. Finish a mission this week, and you get {reward} too."
    return (
        f"### This week's goal\n{state}\n{'🟩' * filled}{'⬛' * (_BAR - filled)} **{done}/{missions.GOAL}**\n"
        f"-# You have finished {agenda.own}. The week ends {countdown(agenda.week_ends)}."
    )
