"""A member's chips: `/balance`, `/daily` and cashing out."""

from contextlib import suppress

import discord
from discord import app_commands

from blackjack.seat import Sitting
from blackjack.table.commands import CashOut
from bot.service import grading, members, stats, tables
from bot.service.public_table import PublicTable
from bot.service.work import Change
from cogs.kit.feature import Feature, Id, answers, on_click
from cogs.kit.layout import Layout
from cogs.kit.permissions import require_in_sight
from cogs.kit.reply import Reply
from cogs.kit.text import bold, chips, countdown, holdings, name_of, signed
from cogs.stats.breakdown import breakdown_lines, breakdown_note
from cogs.table import words
from cogs.table.display import TableDisplay, is_aside
from db.database import StorageError


class Bankroll(Feature):
    @app_commands.command(description="See your bankroll, or another member's")
    @app_commands.describe(member="Whose bankroll to see")
    @answers
    async def balance(self, reply: Reply, member: discord.User | None = None) -> None:
        require_in_sight(reply, member)
        if member is None or member.id == reply.caller.player.id:
            subject, account = "You have", await members.own_account(self.casino, reply.caller)
        elif found := await members.find_account(self.casino, reply.caller.guild_id, member.id):
            subject, account = f"{bold(name_of(member))} has", found
        elif start := await members.starting_chips(self.casino, reply.caller.guild_id, member.id):
            await reply.private(
                f"{bold(name_of(member))} hasn't played here. New members start with {chips(start)}."
            )
            return
        else:
            await reply.private(f"{bold(name_of(member))} has no chips here.")
            return
        await reply.private(f"{subject} {holdings(account.balance, account.in_play)}.")

    @app_commands.command(description="Collect today's free chips")
    @answers
    async def daily(self, reply: Reply) -> None:
        got = await members.daily(self.casino, reply.caller)
        await reply.private(
            f"Here's your daily {chips(got.amount)}. You have **{chips(got.balance)}**. "
            f"The next come {countdown(got.next_at)}."
        )

    @app_commands.command(description="Leave the table and see how you did")
    @answers
    async def cashout(self, reply: Reply) -> None:
        await reply.private(await self._farewell(reply, await tables.cash_out(self.casino, reply.caller)))

    @on_click("cashout")
    async def cash_out_button(self, reply: Reply, table: Id) -> None:
        change = await self.cog(TableDisplay).play(reply, table, CashOut(reply.caller.player))
        farewell = await self._farewell(reply, change)
        await (reply.update(Layout(farewell)) if is_aside(reply, table) else reply.private(farewell))

    async def _farewell(self, reply: Reply, change: Change) -> str:
        player, view = reply.caller.player.id, change.table.view
        ended = next((ended for ended in change.step.ended if ended.player.id == player), None)
        if ended is None and view.bank and view.bank.dealer.id == player:
            return "Your bank plays this round out, and you leave when it settles."
        if ended is None:
            return "Any open hands stand, and you leave when this round settles."
        lines = [
            f"You cashed out: {words.sitting(ended.sitting)}. Your bankroll is **{chips(ended.chips)}**."
        ]
        if change.step.finished:
            lines.insert(0, "The round was played out first, and counts.")
        return "\n".join([*lines, *await self._explain(reply, change.table, ended.sitting)])

    async def _explain(self, reply: Reply, left: PublicTable, sitting: Sitting) -> list[str]:
        """The parts of a sitting's net."""
        if not sitting.rounds:
            return []
        await grading.catch_up(self.casino, left.guild_id)
        result = None
        # The member has left the table by now, and must not hear that they have not.
        with suppress(StorageError):
            result = await stats.sitting_result(self.casino, reply.caller, left, sitting)
        if result is None or result.dealer_rounds == sitting.rounds:
            return []
        dealt = [f"• As dealer **{signed(result.dealer_net)}**"] if result.dealer_rounds else []
        return [*breakdown_lines(result.as_player), *dealt, breakdown_note(result.as_player)]
