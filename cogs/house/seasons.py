"""`/house season`, and the past winners that every member can see."""

from blackjack.chips import Chips
from bot.runtime.language import say, say_as
from bot.service.house import seasons
from bot.service.house.settings import ChangedMeanwhile
from bot.text import bold, chips
from cogs.house.winners import season_winners
from cogs.kit.confirmation import confirmation
from cogs.kit.feature import Count, Feature, Id, on_click, subcommand
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.permissions import may_draw
from cogs.kit.reply import Reply
from db.seasons import PastSeason


class Seasons(Feature):
    @subcommand("house season")
    async def season(self, reply: Reply) -> None:
        """Start a new season: reset the leaderboards, with or without the bankrolls"""
        await reply.private(await self._question(reply))

    @on_click("seasonkind", admin=True)
    async def ask_otherwise(self, reply: Reply, keep_bankrolls: bool) -> None:
        await reply.update(await self._question(reply, keep_bankrolls=keep_bankrolls))

    @on_click("newseason", admin=True)
    async def reset_all(self, reply: Reply, number: Count, starting_chips: Id) -> None:
        try:
            await self._end(reply, number, starting_chips, keep_bankrolls=False)
        except ChangedMeanwhile:
            warning = say("The starting bankroll has changed, so the season was not ended.")
            await reply.update(await self._question(reply, f"⚠️ **{warning}**\n"))

    @on_click("newboards", admin=True)
    async def reset_boards(self, reply: Reply, number: Count) -> None:
        await self._end(reply, number, None, keep_bankrolls=True)

    async def _end(self, reply: Reply, number: int, start: Chips | None, *, keep_bankrolls: bool) -> None:
        await seasons.settle_boards(self.casino, reply.caller.guild_id)
        ended = await seasons.end(self.casino, reply.caller, number, start, keep_bankrolls=keep_bankrolls)
        done = say("Season {number} is over, and season {next} has begun.", number=number, next=number + 1)
        await reply.update(Layout(done))
        async with reply.for_everyone():
            how = say("{admin} ended season {number}.", admin=bold(reply.caller.player.name), number=number)
            winners = await season_winners(reply.caller.guild_id, ended, pictures=await may_draw(reply))
            news = season_news(ended, winners, how, kept_bankrolls=keep_bankrolls)
        await reply.follow_up(news)

    @on_click("seasons")
    async def latest_winners(self, reply: Reply) -> None:
        await reply.private(await self._winners(reply, None))

    @on_click("season")
    async def turn_page(self, reply: Reply, number: Count) -> None:
        await reply.update(await self._winners(reply, number))

    async def _question(self, reply: Reply, warning: str = "", *, keep_bankrolls: bool = False) -> Layout:
        number = await seasons.current(self.casino, reply.caller.guild_id)
        route: tuple[str, *tuple[int, ...]]
        winners = say("The top three of each leaderboard are kept as past winners.")
        if keep_bankrolls:
            effects = [winners, say("The boards reset. Bankrolls stay as they are, and games go on.")]
            other, route = say_as("button", "Reset bankrolls too"), ("newboards", number)
        else:
            start = (await reply.settings()).starting_chips
            effects = [
                say("Dealt hands stand and are settled, waiting bets go back, and every table closes."),
                say("Tournaments under way are paid by their standings, and the others are refunded."),
                winners,
                say("Every bankroll becomes **{chips}**, and the boards reset.", chips=chips(start)),
            ]
            other, route = say_as("button", "Keep the bankrolls"), ("newseason", number, start)
        effects.append(say("Lifetime statistics, history and breaks stay."))
        final = say("This can't be undone.")
        return confirmation(
            say("End season {number}?", number=number),
            warning + "".join(f"- {effect}\n" for effect in effects) + f"\n**{final}**",
            say_as("button", "Start season {number}", number=number + 1),
            *route,
            instead=button(other, "seasonkind", int(not keep_bankrolls)),
        )

    async def _winners(self, reply: Reply, number: int | None) -> Layout:
        season = await seasons.past(self.casino, reply.caller.guild_id, number)
        if season is None:
            return Layout(say("This is the first season. Its winners will be kept here when it ends."))
        paging = row(
            button(say_as("button", "Earlier"), "season", season.number - 1, enabled=season.number > 1),
            button(say_as("button", "Later"), "season", season.number + 1, enabled=not season.is_latest),
        )
        heading = say("Winners of season {number}", number=season.number)
        return Layout(
            f"### {heading}\n-# " + say("Ended {date}", date=f"<t:{season.ended_at}:D>"),
            *await season_winners(reply.caller.guild_id, season, pictures=await may_draw(reply)),
            *([] if season.number == 1 and season.is_latest else [paging]),
        )


def season_news(ended: PastSeason, winners: list[str | Item], how: str, *, kept_bankrolls: bool) -> Layout:
    heading = say("Season {number} has begun", number=ended.number + 1)
    reset = say("Open games were settled, then bankrolls and boards were reset.")
    if kept_bankrolls:
        reset = say("The boards were reset, and everyone keeps their bankroll.")
    return Layout(f"### {heading}\n{how} {reset}", *winners)
