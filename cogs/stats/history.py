"""`/history`: a member's rounds, card by card, with their mistakes."""

from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import Literal

from discord import SelectOption, app_commands, ui
from pydantic import TypeAdapter

from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.round import Round
from blackjack.seat import Player
from blackjack.view import view_round
from bot.command_list import PERSONAL_PLAY
from bot.runtime.hooks import Hook
from bot.runtime.language import lazy, say, say_as, say_count
from bot.service import fairness, stats
from bot.service.stats import PastRound
from bot.text import signed
from cogs.coach.words import mistake_cost, move_word
from cogs.fair.cog import Fair
from cogs.kit.feature import Count, Feature, Id, answers, on_click
from cogs.kit.layout import MAX_TEXT, Item, Layout, button, row
from cogs.kit.reply import Reply
from cogs.kit.vocabulary import hand_name
from cogs.profile.tabs import tabs
from cogs.table.hands import dealer_line, hand_lines
from db.history import Play

Direction = Literal["older", "newer"]

PAGE_SIZE = 5
_TABLE_AND_ROUND = TypeAdapter(tuple[Id, Count])
_FOOTER = lazy("⚠️ marks a mistake, with the chips that it costs on average.")
_NOT_KEPT = lazy("Old rounds are not kept here.")
_DID = {
    # Translators: this and the next ten tell of a past move. {hand} is such as "hard 16" or "8-8".
    Move.HIT: lazy("Hit {hand}"),
    Move.STAND: lazy("Stood on {hand}"),
    Move.DOUBLE: lazy("Doubled {hand}"),
    Move.SPLIT: lazy("Split {hand}"),
    Move.SURRENDER: lazy("Surrendered {hand}"),
    Move.INSURE: lazy("Insured {hand}"),
    Move.DECLINE: lazy("Didn't insure {hand}"),
}
_TIMER_DID = {
    Move.STAND: lazy("The timer stood {hand}"),
    Move.DECLINE: lazy("The timer declined insurance on {hand}"),
}
_CASH_OUT_DID = {
    Move.STAND: lazy("Cashing out stood {hand}"),
    Move.DECLINE: lazy("Cashing out declined insurance on {hand}"),
}


class RoundMenu(Hook[[list[SelectOption]], Item]):
    """A menu of a page's rounds. Its handler reads the choice with `chosen_round`."""


def chosen_round(reply: Reply) -> tuple[int, int]:
    """Its table and its number."""
    return _TABLE_AND_ROUND.validate_python(reply.chosen.split(":"))


class History(Feature):
    @app_commands.command(description="Look back at your rounds, card by card", extras=PERSONAL_PLAY)
    @answers
    async def history(self, reply: Reply) -> None:
        await reply.private(await self._page(reply, None, newer=False))

    @on_click("history")
    async def tab(self, reply: Reply) -> None:
        await reply.update(await self._page(reply, None, newer=False))

    @on_click("proofs")
    async def proof(self, reply: Reply) -> None:
        await self.cog(Fair).proof(reply, *chosen_round(reply))

    @on_click("past")
    async def turn_page(self, reply: Reply, direction: Direction, past: Id) -> None:
        await reply.update(await self._page(reply, past, newer=direction == "newer"))

    async def _page(self, reply: Reply, past: int | None, *, newer: bool) -> Layout:
        """Pages are counted from a round, so that rounds played meanwhile shift nothing."""
        found = await stats.past_rounds(self.casino, reply.caller, past, PAGE_SIZE + 1, newer=newer)
        dropped = await fairness.rounds_dropped(self.casino, reply.caller.guild_id)
        not_kept = [f"-# {_NOT_KEPT()}"] if dropped else []
        other_tabs = tabs(reply, reply.caller.player.id, "history")
        if not found:
            none_yet = say("You have no rounds to show. Play one with `/blackjack start`.")
            return Layout(none_yet, *not_kept, other_tabs)
        texts = [round_text(entry) for entry in found[:PAGE_SIZE]]
        fitting = sum(used <= _room() for used in accumulate(map(_length, texts)))
        shown = [(entry.play, text) for entry, text in zip(found, texts[:fitting], strict=False)]
        has_newer, has_older = past is not None, len(found) > fitting
        if newer:
            shown.reverse()
            has_newer, has_older = has_older, has_newer

        parts: list[str | Item] = []
        for (_, began), at_table in groupby(shown, lambda each: (each[0].table_id, each[0].table_began_at)):
            parts += [_table_heading(began), *(text for _, text in at_table), ui.Separator()]
        parts += [*([] if has_older else not_kept), f"-# {_FOOTER()}"]
        rounds = [
            SelectOption(label=_heading(play), value=f"{play.table_id}:{play.number}") for play, _ in shown
        ]
        prompt = say_as("option", "Check a round's shuffle")
        parts.append(row(ui.Select(custom_id="proofs", placeholder=prompt, options=rounds)))
        parts += [row(menu.call(rounds)) for menu in RoundMenu.all()]
        if has_newer or has_older:
            parts.append(
                row(
                    button(say_as("button", "Newer"), "past", "newer", shown[0][0].id, enabled=has_newer),
                    button(say_as("button", "Older"), "past", "older", shown[-1][0].id, enabled=has_older),
                )
            )
        return Layout(*parts, other_tabs)


def _heading(play: Play) -> str:
    if play.seat is None:
        return say("Round {number} as dealer: {net}", number=play.number, net=signed(play.net))
    return say("Round {number}: {net}", number=play.number, net=signed(play.net))


def _table_heading(began: int) -> str:
    time = f"<t:{began}:f>"
    return "### " + say("Table of {time}", time=time)


def _room() -> int:
    """The characters that a page has for its rounds, each of which may be at a table of its own."""
    return (
        MAX_TEXT - _length(f"-# {_NOT_KEPT()}-# {_FOOTER()}") - PAGE_SIZE * _length(_table_heading(2**32)) - 1
    )


def round_text(entry: PastRound) -> str:
    """Never more than a page holds."""
    play = entry.play
    lines = [f"**{_heading(play)}**", f"-# <t:{play.settled_at}:f>"]
    lines += _card_lines(entry.round, play.seat) if entry.round else [say("Its cards can't be shown.")]
    lines += _move_lines(entry)
    text = "\n".join(lines)
    if _length(text) > _room():
        text = text.replace("` `", " ")
    lines = text.split("\n")
    kept = len(lines)
    while _length(text) > _room():
        kept -= 1
        cut = say_count(
            "No room for {count} more line.", "No room for {count} more lines.", len(lines) - kept
        )
        text = "\n".join([*lines[:kept], f"-# {cut}"])
    return text


def _card_lines(round_: Round, own_seat: int | None) -> Iterator[str]:
    # The others go by their seats: a name is not kept with a round.
    seats = [Player(0, say("Seat {number}", number=place)) for place in range(1, len(round_.seats) + 1)]
    view = view_round(round_, 0, seats, None)
    yield dealer_line(view)
    if own_seat is not None:
        yield say("**You**") + " " + "\n".join(hand_lines(view.seats[own_seat], view))
        return
    for seat in view.seats:
        yield seat.player.name
        yield from hand_lines(seat, view)


def _move_lines(entry: PastRound) -> Iterator[str]:
    """Each mistake, and each move that was made for the member."""
    for made in entry.decisions:
        hand = Hand(made.cards)
        held = hand_name(hand)
        if Move.SPLIT in (made.move, made.best):
            held = "-".join(card.rank for card in hand.cards)
        wording = _DID
        if made.index in entry.by_timer:
            wording = _TIMER_DID
        elif made.index in entry.by_cash_out:
            wording = _CASH_OUT_DID
        happened = wording[made.move](hand=held)
        if made.mistake:
            right = say(
                "**{move}** was right · cost {number}",
                move=move_word(made.best),
                number=mistake_cost(made.cost),
            )
            yield f"⚠️ {happened}: {right}"
        elif wording is not _DID:
            yield f"-# {happened}."


def _length(text: str) -> int:
    """With an emoji as two characters, in case Discord counts it so."""
    return len(text.encode("utf-16-le")) // 2
