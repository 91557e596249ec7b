"""What members have done, for the features that reward it."""

from typing import Any

from blackjack.coach import chart
from blackjack.feats import Performance, performances
from blackjack.rules import RuleSet
from bot.runtime.events import Event, after_commit, in_transaction
from bot.runtime.worker import COACH
from bot.service.casino import Casino
from bot.service.events import RoundSettled, TableChanged
from bot.service.work import Work
from db.members import Member


class MemberRound(Event):
    """For each member who played a round with their bankroll, and did not time out."""

    # `StoredTable.extras` of the table where it was played.
    table_extras: dict[type, Any]
    number: int
    member: Member
    performance: Performance
    # They began a break, or asked to be deleted, during the round. Nothing may tempt them back.
    stopped_playing: bool


class Milestone(Event):
    """A member did something that one feature knows of and another may reward, such as "champion"."""

    account_id: int
    key: str
    # The round under whose result a reward may be announced.
    round: MemberRound | None = None


_charted: set[RuleSet] = set()


@after_commit
def prepare_chart(casino: Casino, event: TableChanged) -> None:
    """In the background, because a settlement that had to compute the chart would block the event loop."""
    rules = event.table.view.terms.rules
    if event.table.tournament_id is None and rules not in _charted:
        _charted.add(rules)
        casino.tasks.spawn(lambda: COACH.run(chart, rules))


@in_transaction
def review_round(work: Work, event: RoundSettled) -> None:
    finished = event.round
    if not (event.members and finished.results):
        return
    by_seat = performances(
        finished.record, finished.by_cash_out, finished.unaffordable, member_dealt=not finished.against_house
    )
    stored = work.table(event.table.id)
    for result in finished.results:
        if result.player in stored.table.lineup.timed_out:
            continue
        member, performance = event.members[result.player], by_seat[result.seat]
        performance.bluffed = result.bluffed
        stopped = member.erase_asked_at is not None or (member.break_until or 0) > work.now
        work.publish(MemberRound(stored.extras, finished.number, member, performance, stopped))
