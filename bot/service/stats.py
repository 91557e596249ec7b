"""Members' results: keeping count of them, and how much of them was luck."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from sqlalchemy import Connection

from blackjack.chips import Chips
from blackjack.coach import Decision
from blackjack.errors import Malformed
from blackjack.round import Round
from bot.runtime import logs
from bot.runtime.events import in_transaction
from bot.runtime.language import say
from bot.runtime.worker import COACH
from bot.service.casino import Casino, reads
from bot.service.errors import Rejected
from bot.service.events import RoundSettled, SittingEnded
from bot.service.grading import review
from bot.service.work import Caller, Work
from db import history, members, rounds, tallies
from db.history import PLOTTED_ROUNDS, Play
from db.tallies import Tally

log = logs.Log(__name__)


@dataclass(frozen=True)
class Breakdown:
    """The net of some rounds as a player, in three parts that add up to it."""

    net: Chips
    edge_cost: Chips
    mistake_cost: Chips
    # Until a round is graded, all of its net counts as luck.
    all_graded: bool

    @property
    def luck(self) -> Chips:
        return self.net + self.edge_cost + self.mistake_cost


@dataclass(frozen=True)
class SittingResult:
    as_player: Breakdown
    dealer_rounds: int
    dealer_net: Chips


@dataclass(frozen=True)
class Trend:
    """A bankroll from before some rounds to now."""

    amounts: list[Chips]
    # The places in `amounts` that were reached by chips from outside a round, such as a prize.
    outside: set[int]

    @classmethod
    def of(cls, rounds: list[tuple[Chips, Chips]], now: Chips) -> Self:
        amounts, outside = [rounds[0][0]], set()
        for before, *after in [*rounds, (now,)]:
            if before != amounts[-1]:
                outside.add(len(amounts))
                amounts.append(before)
            amounts += after
        return cls(amounts, outside)

    @property
    def rounds(self) -> int:
        return len(self.amounts) - 1 - len(self.outside)

    @property
    def from_outside(self) -> Chips:
        return sum(self.amounts[place] - self.amounts[place - 1] for place in self.outside)

    @property
    def from_rounds(self) -> Chips:
        return self.amounts[-1] - self.amounts[0] - self.from_outside


@dataclass(frozen=True)
class Career:
    totals: Tally
    worth: Chips
    # None if there has been no round.
    trend: Trend | None


@dataclass(frozen=True)
class PastRound:
    play: Play
    # None if its record cannot be replayed.
    round: Round | None
    # The member's moves, and the indexes of the round's moves that were made for a player.
    decisions: list[Decision]
    by_timer: Collection[int] = ()
    by_cash_out: Collection[int] = ()


@in_transaction
def count_round(work: Work, event: RoundSettled) -> None:
    finished, played = event.round, event.members
    if played and finished.results:
        entries = (
            Tally.of_round(played[result.player].id, result, against_house=finished.against_house)
            for result in finished.results
        )
        tallies.add(work.connection, work.guild_id, work.today, entries)


@in_transaction
def note_aborted_round(work: Work, event: RoundSettled) -> None:
    if event.members and event.round.aborted:
        lineup = work.table(event.table.id).table.lineup
        in_round = filter(None, [*lineup.players, lineup.dealer])
        seats = {event.members[player.id].id: lineup.seat_of(player.id) for player in in_round}
        rounds.add_aborted_plays(work.connection, event.table.id, event.round.number, seats)


@in_transaction
def count_sitting(work: Work, event: SittingEnded) -> None:
    if event.sitting.house_rounds:
        entry = Tally(event.member.id, best_cashout=event.sitting.house_net)
        tallies.add(work.connection, work.guild_id, work.today, [entry])


@reads
def career(connection: Connection, guild_id: int, user_id: int) -> Career | None:
    member = members.find_member(connection, guild_id, user_id)
    if member is None or (totals := history.read_totals(connection, member.id)) is None:
        return None
    bankrolls = history.read_bankrolls(connection, member.id, PLOTTED_ROUNDS)
    return Career(totals, member.worth, Trend.of(bankrolls, member.worth) if bankrolls else None)


@reads
def sitting_result(
    connection: Connection, caller: Caller, table_id: int, numbers: range, net: Chips
) -> SittingResult:
    """The caller's rounds among these numbers, which came to `net`."""
    member = members.find_member(connection, caller.guild_id, caller.player.id)
    if member is None:
        raise Rejected(say("Your data has been deleted since, and these figures with it."))
    found = history.read_sitting(connection, member.id, table_id, numbers)
    as_player = Breakdown(
        net - found.dealer_net, found.edge_cost, found.mistake_cost, not found.ungraded_rounds
    )
    return SittingResult(as_player, found.dealer_rounds, found.dealer_net)


async def past_rounds(
    casino: Casino, caller: Caller, past: int | None, most: int, *, newer: bool
) -> list[PastRound]:
    """The caller's rounds next to the play `past`, nearest first. They are reviewed afresh, graded or not."""

    def job(connection: Connection) -> list[Play]:
        member = members.find_member(connection, caller.guild_id, caller.player.id)
        return history.read_plays(connection, member.id, past, most, newer=newer) if member else []

    plays = await casino.read(job)
    return await COACH.run(lambda: [_replay(play) for play in plays])


def _replay(play: Play) -> PastRound:
    try:
        record, decisions, _ = review(play.record)
        own = [decision for decision in decisions if decision.seat == play.seat]
        notes = json.loads(play.record)
        return PastRound(play, record.replay(), own, notes.get("by_timer", ()), notes.get("by_cash_out", ()))
    except (Malformed, ValueError) as error:
        log.warning("Round %d of table %d cannot be replayed: %r", play.number, play.table_id, error)
        return PastRound(play, None, [])
