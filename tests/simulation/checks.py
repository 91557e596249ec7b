"""What must hold after each step, and at the end."""

import json
from collections import Counter

from sqlalchemy import func, select

from blackjack import beats
from blackjack.hand import Hand
from blackjack.proof import check_proof, write_proof
from blackjack.record import Record
from blackjack.table import timers
from blackjack.table.step import Reason
from bot.service.aims.looks import LOOKS
from db import proofs
from db.audit import audit
from db.guilds import HouseSettings
from db.ledger import GIFT, Grant
from db.members import DAY
from db.schema import (
    accounts,
    guilds,
    missions,
    plays,
    purchases,
    rounds,
    seasons,
    tables,
    tournaments,
    transfers,
)


def check_books(connection):
    """The ledger matches the balances, none is negative, and escrow equals the open stakes."""
    assert audit(connection).problems == []


def check_view(view, table):
    written = repr(view)
    if table.round:
        hidden = not table.round.revealed
        assert written.count("Card(") == len(table.round.cards) - hidden, "the hole card is in a public view"
        if hidden:
            assert view.round.dealer_hand.cards == tuple(table.round.dealer.cards[:1])
            assert view.round.dealer_hand.total == Hand(table.round.dealer.cards[:1]).total
    for secret in [*table.shoes.ahead, *(shoe.secret for shoe in table.shoes.live)]:
        assert secret not in written, "a live shoe's secret is in a public view"


def check_pace(view, table, now):
    """An early move waits for a later seat, and beats hold back only a settled round, with its timers."""
    for seat in table.lineup.early_moves:
        assert table.round.aborted or seat > table.round.turn, "an early move was passed over"
        assert table.round.aborted or len(table.round.seats[seat].hands[0].cards) == 2, "an early card"
    if view.result_at > now:
        assert view.round.settled and view.result_at <= now + 3, "beats of a round that is not paid"
        assert (timers.due(table) or view.result_at) >= view.result_at, "a timer runs ahead of the screen"
        for frame in beats.frames(view.round):
            assert not any(hand.outcome for seat in frame.seats for hand in seat.hands), "a beat has a result"


def check_the_end(connection):
    for table in (tables, tournaments):
        assert connection.execute(select(table.c.id).where(~table.c.closed)).all() == [], f"open {table}"
    assert not connection.scalar(select(func.sum(accounts.c.balance)).where(accounts.c.kind == "escrow"))
    assert connection.execute(select(accounts).where(accounts.c.erase_asked_at.is_not(None))).all() == []
    _check_payouts(connection)
    _check_rewards_and_purchases(connection)
    _check_shoes(connection)
    _check_allowances(connection)


def _check_payouts(connection):
    """Books can balance and still be wrong: each member must have won what the records replay to."""
    earned = Counter()
    for row in connection.execute(select(plays, rounds.c.record).join(rounds, _SAME_ROUND)):
        nets = [seat.net for seat in Record.from_json(json.loads(row.record)).replay().seats]
        earned[row.account_id] += -sum(nets) if row.seat is None else nets[row.seat]
    members = set(connection.scalars(select(accounts.c.id).where(accounts.c.kind == "member")))
    paid = Counter()
    for row in connection.execute(select(transfers).where(transfers.c.reason.in_(list(Reason)))):
        paid[row.target_id] += row.amount
        paid[row.source_id] -= row.amount
    assert {id_: paid[id_] for id_ in members} == {id_: earned[id_] for id_ in members}, "a wrong payout"


def _check_allowances(connection):
    """From the ledger alone: nobody went past a day's top-ups or gifts."""
    top_ups, gifts, allowed = Counter(), Counter(), HouseSettings()
    for row in connection.execute(select(transfers).where(transfers.c.reason.in_((Grant.TOP_UP, GIFT)))):
        day = row.made_at // DAY
        if row.reason == GIFT:
            gifts.update({("from", row.source_id, day): row.amount, ("to", row.target_id, day): row.amount})
        else:
            top_ups[row.target_id, day] += 1
    assert max(top_ups.values(), default=0) <= allowed.top_ups_a_day, "too many top-ups"
    assert max(gifts.values(), default=0) <= allowed.gift_cap, "gifts above the cap"


def _check_rewards_and_purchases(connection):
    """Each reward was set aside before it was paid, and paid once. Each look was paid for once."""
    living = set(connection.scalars(select(accounts.c.id).where(accounts.c.user_id.is_not(None))))
    moved = connection.execute(select(transfers)).all()
    paid = Counter(
        (row.target_id, int(row.key.split(":")[2]), row.key.split(":")[3], row.amount)
        for row in moved
        if row.reason == Grant.MISSION and row.target_id in living
    )
    taken = select(missions.c.account_id, missions.c.day, missions.c.key, missions.c.reward)
    due = Counter(map(tuple, connection.execute(taken.where(missions.c.reward > 0, ~missions.c.owed))))
    assert paid <= due, "a reward was paid twice, or is still owed"
    # Only a new season cancels one.
    in_first_season = select(accounts.c.id).where(accounts.c.guild_id.not_in(select(seasons.c.guild_id)))
    assert {id_ for id_, *_ in due - paid}.isdisjoint(connection.scalars(in_first_season)), "a lost reward"
    spent = [(row.source_id, row.amount) for row in moved if row.reason == Grant.PURCHASE]
    owned = [(row.account_id, LOOKS[row.key].price) for row in connection.execute(select(purchases))]
    assert sorted(each for each in spent if each[0] in living) == sorted(owned), "a look's price is wrong"


def _check_shoes(connection):
    proved = set()
    for guild_id in connection.scalars(select(guilds.c.guild_id)).all():
        for shoe in proofs.recent(connection, guild_id, 10**6):
            check_proof(write_proof(shoe.retired, shoe.records))
            assert shoe.retired.shoe.secret not in proved, "a secret served two shoes"
            proved.add(shoe.retired.shoe.secret)


_SAME_ROUND = (plays.c.table_id == rounds.c.table_id) & (plays.c.number == rounds.c.number)
