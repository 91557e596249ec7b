"""A result as the house edge, mistakes and luck."""

from collections.abc import Iterator

from bot.service.stats import Breakdown
from cogs.kit.text import signed


def breakdown_lines(result: Breakdown) -> Iterator[str]:
    yield f"• House edge **{signed(-result.edge_cost)}**"
    yield f"• Mistakes **{signed(-result.mistake_cost)}**"
    yield f"• Luck **{signed(result.luck)}**"


def breakdown_note(result: Breakdown, *, own: bool = True) -> str:
    if not result.all_graded:
        return "-# The latest rounds are still being graded, and count as luck here."
    note = "-# The edge is what these bets cost on average with perfect play."
    return f"{note} `/history` shows each mistake." if own and result.mistake_cost else note
