"""`/blackjack strategy`: the chart for a table's rules, as a picture or as text."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from blackjack.coach import UP_CARDS, Chart, Kind, chart
from bot.runtime.worker import COACH, PLOTTER
from bot.service import tables
from cogs.kit.feature import Feature, on_click, subcommand
from cogs.kit.layout import Layout, button, picture, row
from cogs.kit.reply import Reply
from cogs.picture import draw_chart
from cogs.picture.alt_text import MAX_LENGTH
from cogs.picture.chart import Row, Section, meaning
from cogs.table.words import rules_name

_PICTURE = "strategy.webp"
_HEADINGS = {Kind.HARD: "Hard", Kind.SOFT: "Soft", Kind.PAIR: "Pair"}
_TERMS = "A soft hand has an ace that counts 11. A pair that can't split plays as its total."


class Strategy(Feature):
    @subcommand("blackjack strategy")
    async def strategy(self, reply: Reply) -> None:
        """The best move for every hand, under this table's rules"""
        await reply.private(await self._chart(reply, drawn=reply.interaction.app_permissions.attach_files))

    @on_click("chart")
    async def as_text(self, reply: Reply) -> None:
        await reply.update(await self._chart(reply, drawn=False))

    async def _chart(self, reply: Reply, *, drawn: bool) -> Layout:
        terms, _ = await tables.terms_here(self.casino, reply.caller)
        title = f"Basic strategy: {rules_name(terms)}"
        sections = _sections(await COACH.run(chart, terms.rules))
        notes = _TERMS + (" Never take insurance." if terms.rules.insurance else "")
        if not (drawn and terms.picture):
            return Layout(
                f"### {title}\n-# Your hand, then the move against each up card.",
                *map(_in_words, sections),
                f"-# Where you can't double or surrender, hit, unless it says otherwise. {notes}",
            )
        return Layout(
            picture(_PICTURE, _alt_text(title, sections)),
            f"-# Your hand is on the left. {notes}",
            row(button("Show as text", "chart")),
            files={_PICTURE: await PLOTTER.run(_drawn, title, sections)},
        )


@lru_cache(maxsize=32)
def _drawn(title: str, sections: tuple[Section, ...]) -> bytes:
    return draw_chart(title, sections)


def _sections(strategy: Chart) -> tuple[Section, ...]:
    """Neighbouring rows that are played alike become one."""

    def merged(kind: Kind) -> Iterator[Row]:
        rows = (row for row in strategy.rows if row.kind is kind)
        for letters, alike in groupby(rows, lambda row: row.letters):
            yield _span([row.hand + "s" * (kind is Kind.PAIR) for row in alike]), letters

    return tuple((heading, tuple(merged(kind))) for kind, heading in _HEADINGS.items())


def _runs(cells: Sequence[str]) -> Iterator[str]:
    """A row as "hit 2–3", "stand 4–6" and so on."""
    for cell, run in groupby(zip(UP_CARDS, cells, strict=True), lambda column: column[1]):
        move, _, fallback = meaning(cell.removesuffix("h")).lower().partition(", ")
        ups = _span([up for up, _ in run])
        yield f"{move} {ups} ({fallback})" if fallback else f"{move} {ups}"


def _span(names: Sequence[str]) -> str:
    return f"{names[0]}–{names[-1]}" if len(names) > 1 else names[0]


def _in_words(section: Section) -> str:
    """Not a grid: one is too wide for a phone, and no use to a screen reader."""
    heading, rows = section
    return "\n".join([f"### {heading}", *(f"**{hand}**: {', '.join(_runs(cells))}" for hand, cells in rows)])


def _alt_text(title: str, sections: Sequence[Section]) -> str:
    said = [f"{title}. By the dealer's up card; hit where no move is named."]
    for heading, rows in sections:
        said.append(f"{heading}:")
        for hand, cells in rows:
            if moves := [run for run in _runs(cells) if not run.startswith("hit")]:
                said.append(f"{hand} {', '.join(moves)}.")
    return textwrap.shorten(" ".join(said), MAX_LENGTH, placeholder="… Press Show as text for the rest.")
