"""The strategy chart for a table's rules, as a picture or as text."""

import textwrap
from collections.abc import Awaitable, Collection, Iterator, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from pydantic import Field

from blackjack.coach import UP_CARDS, Chart, Kind, chart
from blackjack.coach import Row as ChartRow
from blackjack.moves import Move
from blackjack.rules import PRESETS, RuleSet
from blackjack.terms import Terms
from bot.runtime.hooks import Hook
from bot.runtime.language import lazy, say, say_as
from bot.runtime.worker import COACH, PLOTTER
from bot.service import tables
from bot.service.casino import Casino
from bot.service.work import Caller
from cogs.coach.service import position
from cogs.coach.words import move_word
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Item, Layout, button, picture, row
from cogs.kit.packed_rules import PackedRules, pack
from cogs.kit.permissions import may_draw
from cogs.kit.reply import Reply
from cogs.picture import draw_chart
from cogs.picture.alt_text import MAX_LENGTH
from cogs.picture.chart import STAR, Row, Section
from cogs.table.words import rules_name

_PICTURE = "strategy.webp"
# Translators: the three parts of a strategy chart: hard totals, soft totals and pairs.
_HEADINGS = {Kind.HARD: lazy("Hard"), Kind.SOFT: lazy("Soft"), Kind.PAIR: lazy("Pair")}
_AGAINST = {
    Kind.HARD: lazy("Hard {hand} against {cards}"),
    Kind.SOFT: lazy("Soft {hand} against {cards}"),
    Kind.PAIR: lazy("Pair {hand} against {cards}"),
}
_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}


Preset = Annotated[str, Field(pattern=f"^({'|'.join(PRESETS)})$")]


def chart_button(label: str, preset: str, rules: RuleSet) -> Item:
    return button(label, "chart-of", preset, pack(rules))


class Stars(NamedTuple):
    positions: Collection[str] = ()
    # Under the picture, and over the list that stands in for it.
    caption: str = ""
    heading: str = ""


class ChartStars(Hook[[Casino, Caller, RuleSet], Awaitable[Stars]]):
    """The cells to star on a member's chart. One feature can give them."""


class Strategy(Feature):
    @on_click("chart")
    async def strategy(self, reply: Reply) -> None:
        terms, _ = await tables.terms_here(self.casino, reply.caller)
        await reply.private(await self._chart(reply, terms))

    @on_click("chart-of")
    async def chart_of(self, reply: Reply, preset: Preset, rules: PackedRules) -> None:
        await reply.private(await self._chart(reply, Terms(preset, rules, picture=await may_draw(reply))))

    @on_click("chart-text")
    async def as_text(self, reply: Reply, preset: Preset, rules: PackedRules) -> None:
        await reply.update(await self._chart(reply, Terms(preset, rules, picture=False)))

    async def _chart(self, reply: Reply, terms: Terms) -> Layout:
        title = say("Basic strategy: {rules}", rules=rules_name(terms))
        strategy = await COACH.run(chart, terms.rules)
        hook = next(iter(ChartStars.all()), None)
        stars = await hook.call(self.casino, reply.caller, terms.rules) if hook else Stars()
        sections = _sections(strategy)
        notes = say("A soft hand has an ace that counts 11. A pair that can't split plays as its total.")
        if terms.rules.insurance:
            notes += " " + say("Never take insurance.")
        if not (terms.picture and reply.interaction.app_permissions.attach_files):
            fallback = say("Where you can't double or surrender, hit, unless it says otherwise.")
            return Layout(
                f"### {title}\n-# " + say("Your hand, then the move against each up card."),
                *map(_in_words, sections),
                f"-# {fallback} {notes}",
                _stars_in_words(strategy, stars),
            )
        return Layout(
            picture(_PICTURE, _alt_text(title, sections)),
            f"{STAR} {stars.caption}" if stars.positions else "",
            "-# " + say("Your hand is on the left.") + f" {notes}",
            row(button(say_as("button", "Show as text"), "chart-text", terms.preset, pack(terms.rules))),
            files={_PICTURE: await PLOTTER.run(draw_chart, title, _sections(strategy, stars.positions))},
        )


def _sections(strategy: Chart, starred: Collection[str] = ()) -> tuple[Section, ...]:
    """Neighbouring rows that are played and starred alike become one."""

    def cells(row: ChartRow) -> tuple[str, ...]:
        columns = zip(row.letters, UP_CARDS, strict=True)
        return tuple(cell + STAR * (position(row.kind, row.hand, up) in starred) for cell, up in columns)

    def merged(kind: Kind) -> Iterator[Row]:
        rows = (row for row in strategy.rows if row.kind is kind)
        for letters, alike in groupby(rows, cells):
            yield _span([_row_name(kind, row.hand) for row in alike]), letters

    return tuple((heading(), tuple(merged(kind))) for kind, heading in _HEADINGS.items())


def _row_name(kind: Kind, hand: str) -> str:
    # Translators: a pair in the chart's narrow first column, such as 8s. "{rank},{rank}" would do.
    return say("{rank}s", rank=hand) if kind is Kind.PAIR else hand


def _runs(cells: Sequence[str], *, hits: bool = True) -> Iterator[str]:
    """A row as "hit 2–3", "stand 4–6" and so on."""
    for cell, run in groupby(zip(UP_CARDS, cells, strict=True), lambda column: column[1]):
        if cell == "H" and not hits:
            continue
        first, *others = (move_word(_MOVES[letter]) for letter in cell.removesuffix("h").upper())
        # Translators: a move, and the dealer's up cards that call for it: "stand 4–6".
        against = say("{move} {cards}", move=first, cards=_span([up for up, _ in run]))
        fallback = ", ".join(say("else {move}", move=move) for move in others)
        yield f"{against} ({fallback})" if fallback else against


def _span(names: Sequence[str]) -> str:
    return f"{names[0]}–{names[-1]}" if len(names) > 1 else names[0]


def _in_words(section: Section) -> str:
    """Not a grid: one is too wide for a phone, and no use to a screen reader."""
    heading, rows = section
    return "\n".join([f"### {heading}", *(f"**{hand}**: {', '.join(_runs(cells))}" for hand, cells in rows)])


def _stars_in_words(strategy: Chart, stars: Stars) -> str:
    lines = []
    for kind, hand, _ in strategy.rows:
        runs = groupby(UP_CARDS, {up: position(kind, hand, up) in stars.positions for up in UP_CARDS}.get)
        if spans := [_span(list(ups)) for known, ups in runs if known]:
            lines.append(_AGAINST[kind](hand=_row_name(kind, hand), cards=", ".join(spans)))
    return "\n".join([f"### {STAR} {stars.heading}", *lines]) if lines else ""


def _alt_text(title: str, sections: Sequence[Section]) -> str:
    said = [f"{title}.", say("By the dealer's up card; hit where no move is named.")]
    for heading, rows in sections:
        said.append(f"{heading}:")
        for hand, cells in rows:
            if moves := list(_runs(cells, hits=False)):
                said.append(f"{hand} {', '.join(moves)}.")
    rest = "… " + say("Press Show as text for the rest.")
    return textwrap.shorten(" ".join(said), MAX_LENGTH, placeholder=rest)
