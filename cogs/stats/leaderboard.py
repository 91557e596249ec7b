"""`/leaderboard`."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Literal, NamedTuple

from discord import SelectOption, app_commands, ui

from blackjack.seat import Player
from bot.runtime.language import LazyText, digits, lazy, say, say_as, say_count
from bot.service import boards, grading
from bot.service.work import Caller
from bot.text import accuracy, bold, chips, medal, medal_or_rank, signed
from cogs.kit.feature import Count, Feature, answers, on_click
from cogs.kit.layout import Layout, button, custom_id, row
from cogs.kit.permissions import may_draw
from cogs.kit.podium import Medallist, podium
from cogs.kit.reply import Reply
from cogs.picture.amounts import spellings
from cogs.picture.podium import STEPS
from db.boards import Board, Page, Place
from db.seasons import Winner
from db.tallies import MIN_DECISIONS, PERFECT

Period = Literal["week", "all"]


class Wording(NamedTuple):
    title: LazyText
    note: LazyText
    score: Callable[[int], str]


BOARDS = {
    Board.RICHEST: Wording(
        lazy("Richest"), lazy("Those who have played this season, with their stakes in play."), chips
    ),
    Board.PROFIT: Wording(
        lazy("Profit"), lazy("Won from the house. Rounds dealt by a member don't count."), signed
    ),
    Board.BEST_CASHOUT: Wording(
        lazy("Best cash-out"), lazy("The best net of one sitting against the bot."), signed
    ),
    Board.SKILL: Wording(
        lazy("Skill"),
        lambda: say_count(
            "Right moves made without a hint, over at least {count} decision.",
            "Right moves made without a hint, over at least {count} decisions.",
            MIN_DECISIONS,
        ),
        lambda score: accuracy(score, PERFECT),
    ),
    Board.TITLES: Wording(
        lazy("Titles"),
        lazy("Tournament wins that earned a title."),
        lambda titles: say_count("{count} title", "{count} titles", titles),
    ),
}
_RICHEST_THIS_WEEK = lazy("Those who have played this week, with their stakes in play.")


class Leaderboard(Feature):
    @app_commands.command(description="See who's ahead in this server")
    @app_commands.describe(board="What to rank by", period="Which results count")
    @app_commands.choices(
        board=[
            app_commands.Choice(name="richest", value=Board.RICHEST.value),
            app_commands.Choice(name="profit", value=Board.PROFIT.value),
            app_commands.Choice(name="best cash-out", value=Board.BEST_CASHOUT.value),
            app_commands.Choice(name="skill", value=Board.SKILL.value),
            app_commands.Choice(name="titles", value=Board.TITLES.value),
        ],
        period=[
            app_commands.Choice(name="this week", value="week"),
            app_commands.Choice(name="this season", value="all"),
        ],
    )
    @answers
    async def leaderboard(self, reply: Reply, board: str = Board.RICHEST.value, period: str = "all") -> None:
        draw = partial(self._page, reply, Board(board), "week" if period == "week" else "all", 0)
        async with reply.for_everyone():
            for_everyone = await draw()
        if await reply.public(for_everyone) is None:
            await reply.private(await draw())

    @on_click("top")
    async def open_own(self, reply: Reply) -> None:
        await reply.private(await self._page(reply, Board.RICHEST, "all", 0))

    @on_click("boards")
    async def choose(self, reply: Reply, period: Period, reader: int) -> None:
        await self.turn_page(reply, Board(reply.chosen), period, 0, reader)

    @on_click("board")
    async def turn_page(self, reply: Reply, board: Board, period: Period, page: Count, reader: int) -> None:
        if reader != reply.caller.player.id:
            # Someone else gets a copy of their own, with their own rank.
            await reply.private(await self._page(reply, board, period, page))
            return
        async with nullcontext() if reply.on_private_message else reply.for_everyone():
            turned = await self._page(reply, board, period, page)
        await reply.update(turned)

    async def _page(self, reply: Reply, board: Board, period: Period, number: int) -> Layout:
        if board is Board.SKILL:
            await grading.catch_up(self.casino, reply.caller.guild_id)
        page = await boards.page(self.casino, reply.caller, board, this_week=period == "week", number=number)
        return await _layout(page, board, period, number, reply.caller, pictures=await may_draw(reply))


def medallists(board: Board, places: Sequence[Place | Winner]) -> list[Medallist]:
    """As many of the first places as have a medal, and fit on a podium."""
    in_chips = board in (Board.RICHEST, Board.PROFIT, Board.BEST_CASHOUT)
    return [
        Medallist(
            place.rank,
            Player(place.user_id or 0, say("A deleted member") if place.name is None else place.name),
            BOARDS[board].score(place.score),
            spellings(place.score, signed=board is not Board.RICHEST) if in_chips else (),
        )
        for place in places[:STEPS]
        if medal(place.rank, place.score)
    ]


async def _layout(
    page: Page, board: Board, period: Period, number: int, caller: Caller, *, pictures: bool
) -> Layout:
    player, top = caller.player, [] if number else medallists(board, page.places)
    words, name = BOARDS[board], bold(player.name)
    heading = [words.title()]
    if period == "week":
        heading.append(say("this week"))
    elif board is not Board.RICHEST:
        heading.append(say("this season"))
    note = _RICHEST_THIS_WEEK if (board, period) == (Board.RICHEST, "week") else words.note

    def line(place: Place) -> str:
        return f"{medal_or_rank(place.rank, place.score)} {bold(place.name)} · {words.score(place.score)}"

    own = say("{name}, you aren't on this board yet.", name=name)
    if page.own:
        rank, score = digits(f"{page.own.rank:,}"), words.score(page.own.score)
        own = say("{name}, you're **#{rank}** with {score}.", name=name, rank=rank, score=score)
    nobody = say("Nobody is here yet.")
    if board is not Board.TITLES:
        nobody = say("Nobody is here yet. Try `{command}`.", command="/blackjack start")
    route = "board", board, period
    paging = (
        button(say_as("button", "Previous"), *route, max(number - 1, 0), player.id, enabled=number > 0),
        button(say_as("button", "Next"), *route, number + 1, player.id, enabled=page.more),
    )
    others = [
        SelectOption(label=BOARDS[each].title(), value=each.value, default=each is board) for each in BOARDS
    ]
    other_period = (
        button(say_as("button", "This season"), "board", board, "all", 0, player.id)
        if period == "week"
        else button(say_as("button", "This week"), "board", board, "week", 0, player.id)
    )
    return Layout(
        f"### {' · '.join(heading)}\n-# {note()}",
        *await podium(caller.guild_id, top, pictures=pictures),
        "\n".join(map(line, page.places[len(top) :])) if page.places else nobody,
        own if page.places or page.own else "",
        row(*paging) if number or page.more else "",
        row(ui.Select(custom_id=custom_id("boards", period, player.id), options=others)),
        row(other_period, button(say_as("button", "Past seasons"), "seasons")),
    )
