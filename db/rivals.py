"""What a member has had from, or lost to, each other member."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select, update

from blackjack.chips import Chips
from db.database import upsert_into
from db.ledger import GIFT
from db.pools import Reason
from db.schema import ROUND_IS_KEPT, accounts, past_nets, plays, transfers

_NAMES_AT_ONCE = 500

# An account, another, and what the first had from the second.
Gain = tuple[int, int, Chips]

_OTHER = plays.alias()
_SAME_ROUND = (_OTHER.c.table_id == plays.c.table_id) & (_OTHER.c.number == plays.c.number)
# What each player won from the member who dealt, whose seat is null.
_WON_FROM_DEALER = (
    select(plays.c.account_id, _OTHER.c.account_id, func.sum(plays.c.net))
    .join_from(plays, _OTHER, _SAME_ROUND)
    .where(plays.c.seat.is_not(None), _OTHER.c.seat.is_(None), ROUND_IS_KEPT)
    .group_by(plays.c.account_id, _OTHER.c.account_id)
)
_GIVEN = (
    select(transfers.c.target_id, transfers.c.source_id, func.sum(transfers.c.amount))
    .where(transfers.c.reason == GIFT)
    .group_by(transfers.c.target_id, transfers.c.source_id)
)


class Rival(NamedTuple):
    # None for a member who has since been deleted.
    name: str | None
    # Negative if the chips went to the rival.
    net: Chips


def read_rivals(connection: Connection, account_id: int) -> list[Rival]:
    """Over all seasons, the largest first."""
    entered = select(transfers.c.target_id).filter_by(source_id=account_id, reason=Reason.BUY_IN)
    pools = select(accounts.c.id).where(
        accounts.c.id.in_(entered.correlate(None)), accounts.c.netted.is_(None)
    )
    gains = list(_shares(connection, pools))
    for query in (_WON_FROM_DEALER, _GIVEN, select(past_nets)):
        gains += _naming(connection, query, account_id)
    nets = _nets_of(account_id, gains)
    ids = sorted(nets, key=lambda other: (-abs(nets[other]), other))
    names: dict[int, str | None] = {}
    for first in range(0, len(ids), _NAMES_AT_ONCE):
        named = accounts.c.id.in_(ids[first : first + _NAMES_AT_ONCE])
        names.update(connection.execute(select(accounts.c.id, accounts.c.name).where(named)).all())
    return [Rival(names[other], nets[other]) for other in ids]


def read_past_nets(connection: Connection, account_id: int) -> dict[int, Chips]:
    """From the rounds and transfers that are no longer kept."""
    return _nets_of(account_id, _naming(connection, select(past_nets), account_id))


def keep(connection: Connection, gains: Iterable[Gain]) -> None:
    """Add to the nets that outlast their rounds and transfers."""
    nets: Counter[tuple[int, int]] = Counter()
    for account, other, net in gains:
        nets[min(account, other), max(account, other)] += int(net if account < other else -net)
    if rows := [{"account_id": low, "other_id": high, "net": net} for (low, high), net in nets.items()]:
        add = upsert_into(connection.dialect.name, past_nets)
        total = {"net": past_nets.c.net + add.excluded.net}
        connection.execute(add.on_conflict_do_update(index_elements=past_nets.primary_key, set_=total), rows)


def keep_rounds(connection: Connection, played: ColumnElement[bool]) -> None:
    """For plays whose rounds are about to be deleted."""
    keep(connection, connection.execute(_WON_FROM_DEALER.where(played)))


def keep_pools(connection: Connection, pools: Collection[int]) -> None:
    """For paid-out pools, before the first of their transfers is folded. Each is counted once."""
    if pools:
        new = update(accounts).where(accounts.c.id.in_(pools), accounts.c.netted.is_(None))
        netted = connection.scalars(new.values(netted=True).returning(accounts.c.id)).all()
        keep(connection, _shares(connection, netted))


def _naming(connection: Connection, gains: Select[Any, Any, Any], account_id: int) -> Iterator[Gain]:
    """One query for each side, so that each reads only a range of its index."""
    for side in gains.selected_columns[:2]:
        yield from connection.execute(gains.where(side == account_id))


def _nets_of(account_id: int, gains: Iterable[Gain]) -> Counter[int]:
    nets: Counter[int] = Counter()
    for winner, loser, amount in gains:
        if winner == account_id:
            nets[loser] += int(amount)
        elif loser == account_id:
            nets[winner] -= int(amount)
    return nets


def _shares(connection: Connection, among: Collection[int] | Select[int]) -> Iterator[Gain]:
    """Each loss in a prize pool is shared among those who came out ahead, in proportion to their gains."""
    source, target, amount, reason = transfers.c["source_id", "target_id", "amount", "reason"]
    paid_in = select(target, source, -amount).where(target.in_(among), reason == Reason.BUY_IN)
    paid_out = select(source, target, amount).where(
        source.in_(among), reason.in_((Reason.REFUND, Reason.PRIZE))
    )
    pools: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for pool, account, chips in connection.execute(paid_in.union_all(paid_out)):
        pools[pool][account] += chips
    for results in pools.values():
        gains, losses = +results, -results
        for winner, gain in gains.items():
            for loser, loss in losses.items():
                yield winner, loser, gain * loss // gains.total()
