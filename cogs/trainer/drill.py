"""`/blackjack drill` and its buttons."""

from discord import ButtonStyle, ui

from blackjack.moves import Move
from bot.service.trainer import drill
from bot.service.trainer.access import NoDrill
from bot.service.trainer.drill import Turn
from bot.service.trainer.schedule import MASTERED_AT, SET, Source, source
from cogs.guide.strategy import chart_button
from cogs.kit.feature import Feature, Id, heavy, on_click, subcommand
from cogs.kit.layout import DANGER, FELT, Layout, button, row
from cogs.kit.refusals import SENTENCES
from cogs.kit.reply import Reply
from cogs.kit.text import chips, counted
from cogs.trainer.felt import Felt, felt, move_row, verdict_lines

SENTENCES[NoDrill] = "This server has turned the drill off."
SENTENCES[drill.MovedOn] = "Your drill has moved on from that hand. Run `/blackjack drill` to pick it up."

_WHY_DEALT = {
    Source.MISSED: "You missed this one last time.",
    Source.ONCE_RIGHT: "You got one like this right. Do it again to master it.",
    Source.MASTERED: "You've mastered this one. Do you still have it?",
    Source.NEW: "This one is new to your drill.",
}
_PRIMER = {
    Move.HIT: "Hit takes a card.",
    Move.STAND: "Stand stops.",
    Move.DOUBLE: "Double is twice the bet and one last card.",
    Move.SPLIT: "Split makes two hands.",
    Move.SURRENDER: "Surrender gives up half the bet.",
}


class Drills(Feature):
    @subcommand("blackjack drill")
    @heavy
    async def drill(self, reply: Reply) -> None:
        """Practise the hands that you get wrong, at no stake"""
        await reply.private(await self._page(reply, await drill.deal(self.casino, reply.caller)))

    @on_click("drill-next")
    async def go_on(self, reply: Reply) -> None:
        await reply.update(await self._page(reply, await drill.deal(self.casino, reply.caller)))

    @on_click("drill-move")
    async def answer(self, reply: Reply, asked: Id, move: Move) -> None:
        await reply.update(
            await self._page(reply, await drill.answer(self.casino, reply.caller, asked, move))
        )

    async def _page(self, reply: Reply, turn: Turn) -> Layout:
        table = await felt(self, reply, turn.round, pictures=turn.pictures)
        return _explanation(turn, table) if turn.verdict else _question(turn, table)


def _question(turn: Turn, table: Felt) -> Layout:
    moves = turn.round.legal_moves(0)
    ask = "**Do you take insurance?**" if turn.round.offering_insurance else "**What's your move?**"
    primer = " ".join(words for move, words in _PRIMER.items() if move in moves)
    note = f"-# Get nearer to 21 than the dealer, without going over. {primer}"
    return Layout(
        _heading(turn),
        table.shown,
        _why_dealt(turn),
        note if turn.first and primer else "",
        ask,
        move_row(moves, moves, lambda move: (turn.asked.interaction_id, move), "drill-move", {}),
        files=table.files,
    )


def _explanation(turn: Turn, table: Felt) -> Layout:
    verdict, asked = turn.verdict, turn.asked
    assert verdict is not None
    right = verdict.move if verdict.right else verdict.advice.best
    styles = {verdict.move: ButtonStyle.danger, right: ButtonStyle.success}
    finished = len(turn.marks) == SET
    news = []
    if turn.lesson and turn.lesson.streak == MASTERED_AT and turn.on_chart:
        news.append("⭐ **Mastered!** It's on your chart.")
    if finished:
        news.append(f"🏁 You got **{sum(turn.marks)} of {SET}** right.")
        if turn.mastered:
            news.append(f"You've mastered {turn.mastered} of {turn.positions} positions.")
    return Layout(
        _heading(turn),
        table.shown,
        "\n".join(verdict_lines(verdict)),
        ui.Separator() if news else "",
        "\n".join(news),
        row(
            button("Ten more" if finished else "Next hand", "drill-next", style=ButtonStyle.primary),
            chart_button("My chart", asked.preset, asked.rules),
        ),
        # Where they were, above the chat's bottom edge, so that a double tap's second lands on nothing.
        move_row(
            turn.round.legal_moves(0), (), lambda move: (asked.interaction_id, move), "drill-move", styles
        ),
        files=table.files,
        colour=FELT if verdict.right else DANGER,
    )


def _heading(turn: Turn) -> str:
    squares = "".join("🟩" if right else "🟥" for right in turn.marks).ljust(SET, "⬜")
    stars = f" · ⭐ {turn.mastered} mastered" if turn.mastered else ""
    return f"### Drill\n{squares}\n-# No chips at stake{stars}"


def _why_dealt(turn: Turn) -> str:
    lesson = turn.lesson
    if lesson and source(lesson) is Source.OWN_MISTAKE:
        cost = chips(lesson.mistake_cost)
        if lesson.mistakes == 1:
            return f"🎯 You misplayed this hand at a table. On average that costs {cost}."
        times = counted(lesson.mistakes, "time")
        return f"🎯 You misplayed hands like this {times} at a table. On average that costs {cost} in all."
    if turn.first:
        return "We start with the hands that cost untaught players most. Your own mistakes will come first."
    return _WHY_DEALT[source(lesson)]
