"""A past season's winners: a podium for its first board, and a list for each of the others."""

from collections.abc import Iterator

from discord import ui

from bot.runtime.language import digits, say
from bot.text import bold, medal_or_rank
from cogs.kit.layout import Item
from cogs.kit.podium import podium
from cogs.stats.leaderboard import BOARDS, medallists
from db.boards import Board
from db.seasons import PastSeason, Winner

# So that five boards fit in a message, however many tie.
_LIST_LENGTH = 550


async def season_winners(guild_id: int, season: PastSeason, *, pictures: bool) -> list[str | Item]:
    parts: list[str | Item] = []
    for board, winners in season.winners.items():
        if winners:
            top = [] if parts else medallists(board, winners)
            parts += [ui.Separator(), f"**{BOARDS[board].title()}**"]
            parts += await podium(guild_id, top, pictures=pictures)
            parts.append("\n".join(_lines(board, winners[len(top) :])))
    return parts or [say("Nobody played.")]


def _lines(board: Board, winners: list[Winner]) -> Iterator[str]:
    room = _LIST_LENGTH
    for shown, winner in enumerate(winners):
        name = bold(winner.name) if winner.name is not None else say("A deleted member")
        line = f"{medal_or_rank(winner.rank, winner.score)} {name} · {BOARDS[board].score(winner.score)}"
        if (room := room - len(line) - 1) < 0:
            yield "-# " + say("Sharing that place: {count} more.", count=digits(f"{len(winners) - shown:,}"))
            return
        yield line
