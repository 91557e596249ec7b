"""What a member has had from, or lost to, each other member."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from blackjack.chips import Chips
from db.ledger import GIFT
from db.schema import accounts, plays, transfers

_BUY_IN, _REFUND, _PRIZE = "buy_in", "buy_in_refund", "prize"
_NAMES_AT_ONCE = 500


class Rival(NamedTuple):
    # None for a member who has since been deleted.
    name: str | None
    # Negative if the chips went to the rival.
    net: Chips


def read_rivals(connection: Connection, account_id: int) -> list[Rival]:
    """Over all seasons, the largest first."""
    nets = _from_rounds(connection, account_id)
    nets.update(_from_tournaments(connection, account_id))
    nets.update(_from_gifts(connection, account_id))
    ids = sorted(nets, key=lambda other: (-abs(nets[other]), other))
    names: dict[int, str | None] = {}
    for first in range(0, len(ids), _NAMES_AT_ONCE):
        named = accounts.c.id.in_(ids[first : first + _NAMES_AT_ONCE])
        names |= {
            row.id: row.name
            for row in connection.execute(select(accounts.c.id, accounts.c.name).where(named))
        }
    return [Rival(names[other], nets[other]) for other in ids]


def _from_rounds(connection: Connection, account_id: int) -> Counter[int]:
    """Each player's net is won from the member who dealt, whose seat is null."""
    own, other = plays.alias(), plays.alias()
    dealt = own.c.seat.is_(None)
    query = (
        select(other.c.account_id, func.sum(case((dealt, -other.c.net), else_=own.c.net)))
        .join_from(own, other, (other.c.table_id == own.c.table_id) & (other.c.number == own.c.number))
        .where(own.c.account_id == account_id, other.c.id != own.c.id, dealt | other.c.seat.is_(None))
        .group_by(other.c.account_id)
    )
    return Counter({account: int(net) for account, net in connection.execute(query)})


def _from_gifts(connection: Connection, account_id: int) -> Counter[int]:
    source, target = transfers.c.source_id, transfers.c.target_id
    nets: Counter[int] = Counter()
    for own, other, sign in ((target, source, 1), (source, target, -1)):
        gifts = select(other, func.sum(transfers.c.amount)).where(
            own == account_id, transfers.c.reason == GIFT
        )
        for account, total in connection.execute(gifts.group_by(other)):
            nets[account] += sign * int(total)
    return nets


def _from_tournaments(connection: Connection, account_id: int) -> Counter[int]:
    """Each loss is shared among those who came out ahead, in proportion to what they gained."""
    source, target, amount, reason = (
        transfers.c[name] for name in ("source_id", "target_id", "amount", "reason")
    )
    entered = select(target).where(source == account_id, reason == _BUY_IN).correlate(None)
    paid_in = select(target, source, -amount).where(target.in_(entered), reason == _BUY_IN)
    paid_out = select(source, target, amount).where(source.in_(entered), reason.in_((_REFUND, _PRIZE)))
    pools: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for pool, account, chips in connection.execute(paid_in.union_all(paid_out)):
        pools[pool][account] += chips
    nets: Counter[int] = Counter()
    for results in pools.values():
        own, gains = results[account_id], +results
        for other, theirs in results.items():
            if own * theirs < 0:
                share = abs(own * theirs) // gains.total()
                nets[other] += share if own > 0 else -share
    return nets
