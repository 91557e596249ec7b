"""`/leaderboard`."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from discord import app_commands

from blackjack.tournament.prizes import TITLE_FIELD
from bot.service import boards, grading
from cogs.kit.feature import Count, Feature, answers, on_click
from cogs.kit.layout import Layout, button, row
from cogs.kit.reply import Reply
from cogs.kit.text import MEDALS, accuracy, bold, chips, counted, signed
from db.boards import Board, Place
from db.tallies import MIN_DECISIONS, PERFECT

Period = Literal["week", "all"]


class Wording(NamedTuple):
    title: str
    note: str
    score: Callable[[int], str]
    empty: str = "Nobody is here yet. Try `/blackjack start`."


BOARDS = {
    Board.RICHEST: Wording("Richest", "Those who have played this season, with their stakes in play.", chips),
    Board.PROFIT: Wording("Profit", "Won from the house. Rounds dealt by a member don't count.", signed),
    Board.BEST_CASHOUT: Wording("Best cash-out", "The best net of one sitting against the bot.", signed),
    Board.SKILL: Wording(
        "Skill",
        f"Right moves, over at least {MIN_DECISIONS} decisions made without a hint.",
        lambda score: accuracy(score, PERFECT),
    ),
    Board.TITLES: Wording(
        "Titles",
        f"Tournaments won, of {TITLE_FIELD} players or more.",
        lambda titles: counted(titles, "title"),
        "Nobody is here yet. Try `/tournament create`.",
    ),
}
_RICHEST_THIS_WEEK = "Those who have played this week, with their stakes in play."


class Leaderboard(Feature):
    @app_commands.command(description="See who's ahead in this server")
    @app_commands.describe(board="What to rank by", period="Which results count")
    @app_commands.choices(
        board=[
            app_commands.Choice(name=words.title.lower(), value=board.value)
            for board, words in BOARDS.items()
        ],
        period=[
            app_commands.Choice(name="this week", value="week"),
            app_commands.Choice(name="this season", value="all"),
        ],
    )
    @answers
    async def leaderboard(self, reply: Reply, board: str = Board.RICHEST.value, period: str = "all") -> None:
        await reply.share(await self._page(reply, Board(board), "week" if period == "week" else "all", 0))

    @on_click("board")
    async def turn_page(self, reply: Reply, board: Board, period: Period, page: Count, reader: int) -> None:
        layout = await self._page(reply, board, period, page)
        # Someone else gets a copy of their own, with their own rank.
        await (reply.update(layout) if reader == reply.caller.player.id else reply.private(layout))

    async def _page(self, reply: Reply, board: Board, period: Period, number: int) -> Layout:
        words, player = BOARDS[board], reply.caller.player
        if board is Board.SKILL:
            await grading.catch_up(self.casino, reply.caller.guild_id)
        page = await boards.page(self.casino, reply.caller, board, this_week=period == "week", number=number)
        when = " · this week" if period == "week" else "" if board is Board.RICHEST else " · this season"
        note = _RICHEST_THIS_WEEK if (board, period) == (Board.RICHEST, "week") else words.note

        def line(place: Place) -> str:
            rank = MEDALS.get(place.rank, f"`#{place.rank:,}`")
            return f"{rank} {bold(place.name)} · {words.score(place.score)}"

        own = f"{bold(player.name)}, you aren't on this board yet."
        if page.own:
            own = f"{bold(player.name)}, you're **#{page.own.rank:,}** with {words.score(page.own.score)}."
        paging = (
            button("Previous", "board", board, period, max(number - 1, 0), player.id, enabled=number > 0),
            button("Next", "board", board, period, number + 1, player.id, enabled=page.more),
        )
        return Layout(
            f"### {words.title}{when}\n-# {note}",
            "\n".join(map(line, page.places)) or words.empty,
            own if page.places or page.own else "",
            row(*(paging if number or page.more else ()), button("Past seasons", "seasons")),
        )
