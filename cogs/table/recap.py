"""How the night went, when a table closes."""

from collections.abc import Iterator

from blackjack.recap import Recap, Score
from blackjack.view import TableView
from bot.runtime.language import say, say_count
from bot.service.public_table import PublicTable
from bot.text import bold, medal_or_rank, signed
from cogs.kit.layout import Item
from cogs.kit.podium import Medallist, podium
from cogs.picture.amounts import spellings
from cogs.picture.podium import STEPS
from cogs.table.words import round_count

_MOST_RANKED = 8


async def recap_with_podium(table: PublicTable) -> list[str | Item]:
    """Empty unless several played, and one of them came out ahead."""
    recap = table.view.recap
    if recap is None or table.view.terms.rounds or len(recap.scores) < 2 or recap.scores[0].net <= 0:
        return []
    top = [
        Medallist(_rank(score, recap), score.player, signed(score.net), spellings(score.net, signed=True))
        for score in recap.scores[:STEPS]
        if score.net > 0
    ]
    heading, *lines = recap_lines(table.view, on_podium=len(top))
    return [heading, *await podium(table.guild_id, top, pictures=True), "\n".join(lines)]


def recap_lines(view: TableView, on_podium: int = 0) -> Iterator[str]:
    if (recap := view.recap) is None or view.terms.rounds:
        return
    yield "### " + say("That's the night: {rounds}", rounds=round_count(view.next_round - 1))
    for place, score in enumerate(recap.scores[:_MOST_RANKED]):
        mark = medal_or_rank(_rank(score, recap), score.net) + " " if len(recap.scores) > 1 else ""
        bluffs = " · 🎭 " + say_count("{count} bluff", "{count} bluffs", score.bluffs) if score.bluffs else ""
        if place >= on_podium or bluffs:
            yield f"{mark}{bold(score.player.name)} {signed(score.net) if score.net else '±0'}{bluffs}"
    if win := recap.biggest_win:
        yield say("Biggest win: {name}, {net}", name=bold(win.player.name), net=signed(win.net))
    if beat := recap.worst_beat:
        # Translators: the best hand that lost, and the dealer's total.
        yield say(
            "Worst beat: {name}, {total} against {dealer}",
            name=bold(beat.player.name),
            total=beat.total,
            dealer=beat.dealer_total,
        )


def _rank(score: Score, recap: Recap) -> int:
    return 1 + sum(other.net > score.net for other in recap.scores)
