"""`/stats`."""

from collections.abc import Iterator

import discord
from discord import app_commands

from bot.runtime.worker import PLOTTER
from bot.service import grading, members, stats
from bot.service.stats import Breakdown, Trend
from bot.service.trainer.progress import progress
from cogs.kit.feature import Feature, answers, heavy
from cogs.kit.layout import Item, Layout, picture
from cogs.kit.permissions import require_in_sight
from cogs.kit.reply import Reply
from cogs.kit.text import accuracy, bold, chips, counted, name_of, number, plain, signed
from cogs.picture import draw_bankroll
from cogs.stats.breakdown import breakdown_lines, breakdown_note
from cogs.stats.progress import progress_lines
from db.history import Totals

_PLOT = "bankroll.webp"
_GREY = "-# Grey steps did not come from a round: dailies, prizes, gifts and the like."


class Stats(Feature):
    @app_commands.command(description="See your results, and how much of them was luck")
    @app_commands.describe(member="Whose results to see")
    @answers
    @heavy
    async def stats(self, reply: Reply, member: discord.User | None = None) -> None:
        require_in_sight(reply, member)
        guild_id, subject = reply.caller.guild_id, member or reply.interaction.user
        own = subject.id == reply.caller.player.id
        all_graded = await grading.catch_up(self.casino, guild_id)
        career = await stats.career(self.casino, guild_id, subject.id)
        if career is None:
            await reply.private(
                "You haven't finished a round here. Play one with `/blackjack start`."
                if own
                else f"{bold(name_of(subject))} hasn't finished a round here."
            )
            return

        totals, trend = career.totals, career.trend
        parts: list[str | Item] = [f"### {plain(name_of(subject))}'s stats"]
        if totals.rounds:
            result = Breakdown(totals.net, totals.edge_cost, totals.mistake_cost, all_graded)
            lately = progress_lines(await progress(self.casino, guild_id, subject.id))
            parts.append("\n".join([*_record_lines(totals), *lately]))
            net = f"Net as a player **{signed(totals.net)}**"
            parts.append("\n".join([net, *breakdown_lines(result), breakdown_note(result, own=own)]))
        parts.append("\n".join([*_other_lines(totals), f"Bankroll **{chips(career.worth)}**"]))
        files = {}
        if trend and await self._may_draw(reply):
            files[_PLOT] = await PLOTTER.run(draw_bankroll, trend.amounts, trend.outside)
            parts.append(picture(_PLOT, f"A plot of the bankroll. {_in_words(trend)}"))
            parts.append(_GREY if trend.outside else "")
        elif trend:
            parts.append(f"-# {_in_words(trend)}")
        await reply.private(Layout(*parts, files=files))

    async def _may_draw(self, reply: Reply) -> bool:
        settings = await members.settings(self.casino, reply.caller.guild_id)
        return settings.picture and reply.interaction.app_permissions.attach_files


def _record_lines(totals: Totals) -> Iterator[str]:
    lost = totals.rounds - totals.wins - totals.pushes
    yield (
        f"**{counted(totals.rounds, 'round')}**: {totals.wins:,} won, {totals.pushes:,} pushed, {lost:,} lost"
    )
    yield f"{counted(totals.naturals, 'blackjack')} · best streak {counted(totals.best_streak, 'win')}"
    if totals.decisions:
        # Rounded down, so that only a faultless record shows as 100%.
        share = accuracy(totals.correct, totals.decisions)
        yield f"Accuracy **{share}**: {totals.correct:,} of {counted(totals.decisions, 'decision')}"


def _other_lines(totals: Totals) -> Iterator[str]:
    if totals.dealer_rounds:
        yield f"Net as dealer **{signed(totals.dealer_net)}** in {counted(totals.dealer_rounds, 'round')}"
    if totals.bluffs:
        yield f"🎭 {counted(totals.bluffs, 'bluff')} as dealer"
    if totals.tournaments:
        yield f"{counted(totals.tournaments, 'tournament')} played"
    if totals.titles:
        yield f"🏆 {counted(totals.titles, 'tournament title')}"


def _in_words(trend: Trend) -> str:
    amounts = trend.amounts
    first, last, low, high = map(number, (amounts[0], amounts[-1], min(amounts), max(amounts)))
    course = (
        f"Over the last {counted(trend.rounds, 'round')} it went from {first} to {last}, "
        f"with a low of {low} and a high of {high}."
    )
    split = f"Rounds made {signed(trend.from_rounds)} of that, and other chips {signed(trend.from_outside)}."
    return f"{course} {split}" if trend.outside else course
