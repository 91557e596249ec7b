"""`/house audit`: the server's recent shoes against their proofs, and against chance."""

import asyncio
from collections.abc import Iterator

from blackjack.shuffle_audit import UNUSUAL, Figure, ShuffleAudit
from bot.client import Holecard
from bot.runtime.backlog import Busy
from bot.service import fairness
from cogs.kit.feature import Feature, heavy, subcommand
from cogs.kit.layout import DANGER, FELT, Layout
from cogs.kit.reply import Reply
from cogs.kit.text import counted, listed, plain

_FAILURES_SHOWN = 5
_NOTHING = "No shoe has retired here yet, so there is nothing to audit. Come back after a few rounds."
_KEY = (
    "-# ± is two standard deviations: about 1 honest figure in 20 falls outside it, so only one beyond "
    f"{UNUSUAL} is flagged (!). ? means too few to tell. The net expects the house edge and "
    "the players' mistakes. Live shoes are left out."
)


class HouseAudit(Feature):
    def __init__(self, bot: Holecard) -> None:
        super().__init__(bot)
        # Seconds of computing each, so they must not pile up.
        self._running = asyncio.Semaphore(2)

    @subcommand("house audit")
    @heavy
    async def audit(self, reply: Reply) -> None:
        """Verify the recent shoes, and set what they dealt against chance"""
        if self._running.locked():
            raise Busy
        async with self._running:
            audit = await fairness.audit(self.casino, reply.caller.guild_id)
        await reply.private(_report(audit) if audit.shoes else _NOTHING)


def _report(audit: ShuffleAudit) -> Layout:
    alarming = audit.failures or any(figure.unusual for figure in audit.figures)
    return Layout(
        f"### Shuffle audit\n-# {counted(audit.shoes, 'retired shoe')}",
        "\n".join(_proof_lines(audit)),
        *(_against_chance(audit) if audit.cards else []),
        colour=DANGER if alarming else FELT,
    )


def _proof_lines(audit: ShuffleAudit) -> Iterator[str]:
    if not audit.failures:
        yield "✅ Every shoe matches its proof."
        return
    yield f"🚨 **{counted(len(audit.failures), 'shoe')} failed verification.** Tell whoever runs this bot."
    for retired, difference in audit.failures[:_FAILURES_SHOWN]:
        yield f"- Secret {plain(retired.shoe.secret[:12])}…, {plain(difference[:200])}"


def _sections(audit: ShuffleAudit) -> dict[str, dict[str, Figure]]:
    return {
        "Naturals": {"player": audit.player_naturals, "dealer": audit.dealer_naturals},
        "Net in bets": {"player": audit.player_net},
        "Ranks": audit.ranks,
    }


def _against_chance(audit: ShuffleAudit) -> list[str]:
    sample = f"{counted(audit.rounds, 'round')} and {counted(audit.cards, 'card')}"
    if not any(figure.can_tell for figure in audit.figures):
        return [f"⏳ {sample} are too few to set against chance."]
    unusual = [
        title.lower()
        for title, figures in _sections(audit).items()
        if any(figure.unusual for figure in figures.values())
    ]
    verdict = f"✅ Nothing unusual in {sample}."
    if unusual:
        verdict = f"🚨 **Further from chance than luck explains**, over {sample}: {listed(unusual)}."
    return [verdict, "\n".join(["```", *_table_lines(audit), "```"]), _KEY]


def _table_lines(audit: ShuffleAudit) -> Iterator[str]:
    """At most 23 characters wide, which a phone can show."""
    yield f"{'seen':>12}  expected"
    for title, figures in _sections(audit).items():
        yield title
        for name, figure in figures.items():
            mark = "!" if figure.unusual else "" if figure.can_tell else "?"
            seen, expected, bar = map(round, (figure.seen, figure.expected, 2 * figure.deviation))
            yield f"{name:>6} {seen:5} {expected:5}±{bar:<3}{mark}"
