"""A member's chips: `/daily` and cashing out."""

from discord import app_commands

from blackjack.table.commands import CashOut
from bot.command_list import PERSONAL_PLAY
from bot.runtime.language import say, say_as
from bot.service import grading, members, stats, tables
from bot.service.work import Change
from bot.text import chips, countdown, signed
from cogs.kit.feature import Count, Feature, Id, answers, on_click
from cogs.kit.layout import Layout, button, row
from cogs.kit.next_steps import play_button
from cogs.kit.reply import Reply
from cogs.stats.breakdown import breakdown_lines, breakdown_note
from cogs.table import words
from cogs.table.display import TableDisplay, is_aside


class Bankroll(Feature):
    @app_commands.command(description="Collect today's free chips", extras=PERSONAL_PLAY)
    @answers
    async def daily(self, reply: Reply) -> None:
        await self.collect(reply)

    @on_click("daily")
    async def collect(self, reply: Reply) -> None:
        got = await members.daily(self.casino, reply.caller)
        told = say(
            "Here's your daily {chips}. You have **{balance}**. The next come {when}.",
            chips=chips(got.amount),
            balance=chips(got.balance),
            when=countdown(got.next_at),
        )
        await reply.private(Layout(told, got.note and f"-# {got.note}", row(play_button())))

    @app_commands.command(description="Leave the table and see how you did", extras=PERSONAL_PLAY)
    @answers
    async def cashout(self, reply: Reply) -> None:
        await reply.private(_farewell(reply, await tables.cash_out(self.casino, reply.caller)))

    @on_click("cashout")
    async def cash_out_button(self, reply: Reply, table: Id) -> None:
        change = await self.cog(TableDisplay).play(reply, table, CashOut(reply.caller.player))
        await (reply.update if is_aside(reply, table) else reply.private)(_farewell(reply, change))

    @on_click("sitting")
    async def figures(
        self, reply: Reply, table: Id, first: Count, end: Count, rounds: Count, net: int
    ) -> None:
        """The parts of a sitting's net."""
        await grading.catch_up(self.casino, reply.caller.guild_id)
        result = await stats.sitting_result(self.casino, reply.caller, table, range(first, end), net)
        lines = [*breakdown_lines(result.as_player)] if result.dealer_rounds < rounds else []
        note = [breakdown_note(result.as_player)] if lines else []
        if result.dealer_rounds:
            lines.append("• " + say("As dealer **{net}**", net=signed(result.dealer_net)))
        await reply.private("\n".join(lines + note))


def _farewell(reply: Reply, change: Change) -> Layout:
    player, view = reply.caller.player.id, change.table.view
    ended = next((ended for ended in change.step.ended if ended.player.id == player), None)
    if ended is None and view.bank and view.bank.dealer.id == player:
        return Layout(say("Your bank plays this round out, and you leave when it settles."))
    if ended is None:
        return Layout(say("Any open hands stand, and you leave when this round settles."))
    sitting = ended.sitting
    # Translators: {sitting} is a list: "3 rounds, 1 win, net +50".
    told = say(
        "You cashed out: {sitting}. Your bankroll is **{chips}**.",
        sitting=words.sitting(sitting),
        chips=chips(ended.chips),
    )
    played = change.table.id, sitting.after_round + 1, view.next_round, sitting.rounds, sitting.net
    figures = [button(say_as("button", "Figures"), "sitting", *played)] if sitting.rounds else []
    return Layout(
        say("The round was played out first, and counts.") if change.step.finished else "",
        told,
        row(play_button(), *figures),
    )
