"""`/stats`: the profile's second tab."""

from collections.abc import Iterator

import discord
from discord import app_commands, ui

from blackjack.seat import Player
from bot.command_list import PERSONAL_PLAY
from bot.runtime.language import digits, lazy, say, say_as, say_count
from bot.runtime.worker import PLOTTER
from bot.service import grading, stats
from bot.service.progress import progress
from bot.service.stats import Breakdown, Trend
from bot.text import accuracy, bold, chips, name_of, number, plain, signed
from cogs.kit.feature import Feature, Id, answers, on_click
from cogs.kit.layout import Item, Layout, Picture, button
from cogs.kit.permissions import may_draw, require_in_sight
from cogs.kit.reply import Reply
from cogs.picture import draw_bankroll
from cogs.profile.service import player_named
from cogs.profile.tabs import tabs
from cogs.stats.breakdown import breakdown_lines, breakdown_note
from cogs.stats.progress import progress_lines
from db.tallies import Tally

_GREY = lazy("Grey steps did not come from a round: dailies, prizes and the like.")


class Stats(Feature):
    @app_commands.command(description="See your results, and how much of them was luck", extras=PERSONAL_PLAY)
    @app_commands.describe(member="Whose results to see")
    @answers
    async def stats(self, reply: Reply, member: discord.User | None = None) -> None:
        require_in_sight(reply, member)
        player = Player(member.id, name_of(member)) if member else reply.caller.player
        await reply.private(await self._page(reply, player, figures=False))

    @on_click("stats")
    async def tab(self, reply: Reply, user_id: Id, figures: bool) -> None:
        player = await player_named(self.casino, reply.caller, user_id)
        await reply.update(await self._page(reply, player, figures=figures))

    async def _page(self, reply: Reply, subject: Player, *, figures: bool) -> Layout:
        guild_id, own = reply.caller.guild_id, subject.id == reply.caller.player.id
        all_graded = await grading.catch_up(self.casino, guild_id)
        career = await stats.career(self.casino, guild_id, subject.id)
        if career is None:
            none_yet = (
                say("You haven't finished a round here. Play one with `/blackjack start`.")
                if own
                else say("{name} hasn't finished a round here.", name=bold(subject.name))
            )
            return Layout(none_yet, tabs(reply, subject.id, "stats"))

        totals, trend = career.totals, career.trend
        parts: list[str | Item] = ["### " + say("{name}'s stats", name=plain(subject.name))]
        if totals.rounds:
            result = Breakdown(totals.net, totals.edge_cost, totals.mistake_cost, all_graded)
            lately = progress_lines(await progress(self.casino, guild_id, subject.id))
            parts.append("\n".join([*_record_lines(totals), *lately]))
            net = say("Net as a player **{net}**", net=signed(totals.net))
            parts.append(
                "\n".join([net, *breakdown_lines(result), breakdown_note(result, own=own)])
                if figures
                else ui.Section(net, accessory=button(say_as("button", "Figures"), "stats", subject.id, 1))
            )
        parts.append(
            "\n".join([*_other_lines(totals), say("Bankroll **{chips}**", chips=chips(career.worth))])
        )
        if trend and await may_draw(reply):
            drawn, words = await PLOTTER.run(draw_bankroll, trend.amounts, trend.outside), _in_words(trend)
            parts.append(
                Picture("bankroll.webp", drawn, say("A plot of the bankroll.") + f" {words}", f"-# {words}")
            )
            parts.append(f"-# {_GREY()}" if trend.outside else "")
        elif trend:
            parts.append(f"-# {_in_words(trend)}")
        return Layout(*parts, tabs(reply, subject.id, "stats"))


def _record_lines(totals: Tally) -> Iterator[str]:
    outcomes = totals.wins, totals.pushes, totals.rounds - totals.wins - totals.pushes
    won, pushed, lost = (digits(f"{rounds:,}") for rounds in outcomes)
    yield say_count(
        "**{count} round**: {won} won, {pushed} pushed, {lost} lost",
        "**{count} rounds**: {won} won, {pushed} pushed, {lost} lost",
        totals.rounds,
        won=won,
        pushed=pushed,
        lost=lost,
    )
    naturals = say_count("{count} blackjack", "{count} blackjacks", totals.naturals)
    streak = say_count("best streak {count} win", "best streak {count} wins", totals.best_streak)
    yield f"{naturals} · {streak}"
    if totals.decisions:
        yield say_count(
            "Accuracy **{percent}**: {right} of {count} decision right without a hint",
            "Accuracy **{percent}**: {right} of {count} decisions right without a hint",
            totals.decisions,
            percent=accuracy(totals.correct, totals.decisions),
            right=digits(f"{totals.correct:,}"),
        )


def _other_lines(totals: Tally) -> Iterator[str]:
    if totals.dealer_rounds:
        yield say_count(
            "Net as dealer **{net}** in {count} round",
            "Net as dealer **{net}** in {count} rounds",
            totals.dealer_rounds,
            net=signed(totals.dealer_net),
        )
    if totals.bluffs:
        yield "🎭 " + say_count("{count} bluff as dealer", "{count} bluffs as dealer", totals.bluffs)
    if totals.tournaments:
        yield say_count("{count} tournament played", "{count} tournaments played", totals.tournaments)
    if totals.titles:
        yield "🏆 " + say_count("{count} tournament title", "{count} tournament titles", totals.titles)


def _in_words(trend: Trend) -> str:
    amounts = trend.amounts
    # Translators: "It" is the bankroll.
    course = say_count(
        "Over the last {count} round it went from {first} to {last}, "
        "with a low of {low} and a high of {high}.",
        "Over the last {count} rounds it went from {first} to {last}, "
        "with a low of {low} and a high of {high}.",
        trend.rounds,
        first=number(amounts[0]),
        last=number(amounts[-1]),
        low=number(min(amounts)),
        high=number(max(amounts)),
    )
    split = say(
        "Rounds made {net} of that, and other chips {other}.",
        net=signed(trend.from_rounds),
        other=signed(trend.from_outside),
    )
    return f"{course} {split}" if trend.outside else course
