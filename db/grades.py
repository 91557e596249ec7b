"""Rounds that wait for the coach, and storing its grades."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from blackjack.chips import Chips
from db import tallies
from db.days import week_of
from db.guilds import Guild
from db.schema import SAME_ROUND, accounts, in_server, plays, rounds, seasons
from db.tallies import Tally


class Ungraded(NamedTuple):
    table_id: int
    number: int
    record: str
    settled_at: int


class Grade(NamedTuple):
    """One seat's round. A hinted move is one of the `decisions`, and is never `correct`."""

    decisions: int
    correct: int
    edge_cost: Chips
    mistake_cost: Chips


_UNGRADED = rounds.c.ungraded.is_not(None)


def guilds_waiting(connection: Connection, guild_id: int | None = None) -> list[int]:
    query = select(rounds.c.guild_id).where(_UNGRADED, in_server(rounds, guild_id))
    return list(connection.scalars(query.distinct()))


def oldest_waiting(connection: Connection, guild_id: int, most: int) -> list[Ungraded]:
    query = select(*rounds.c[Ungraded._fields]).where(rounds.c.guild_id == guild_id, _UNGRADED)
    return [Ungraded(*row) for row in connection.execute(query.order_by(rounds.c.settled_at).limit(most))]


def store(connection: Connection, guild: Guild, graded: Mapping[Ungraded, Sequence[Grade]]) -> None:
    """Store each round's grades, in seat order. A round that was graded meanwhile is left alone."""
    by_key = {(round_.table_id, round_.number): round_ for round_ in graded}
    until = max(round_.settled_at for round_ in graded)
    season_start = connection.scalar(select(func.max(seasons.c.ended_at)).filter_by(guild_id=guild.id)) or 0
    costs = []
    entries: defaultdict[tuple[str, ...], list[Tally]] = defaultdict(list)
    waiting = connection.execute(
        select(rounds.c.table_id, rounds.c.number, plays.c.id, plays.c.seat, plays.c.account_id)
        .join(plays, SAME_ROUND)
        .join(accounts, accounts.c.id == plays.c.account_id)
        .where(rounds.c.guild_id == guild.id, _UNGRADED, rounds.c.settled_at <= until)
        # A deleted member's account has no user.
        .where(accounts.c.user_id.is_not(None))
    )
    for table_id, number, play_id, seat, account_id in waiting:
        round_ = by_key.get((table_id, number))
        if round_ is None or seat is None or seat >= len(graded[round_]):
            continue
        grade = graded[round_][seat]
        costs.append({"play": play_id, "edge_cost": grade.edge_cost, "mistake_cost": grade.mistake_cost})
        boards = (tallies.SEASON, week_of(guild.settings.day_at(round_.settled_at)))
        periods = (tallies.LIFE, *(boards if round_.settled_at > season_start else ()))
        entries[periods].append(Tally(account_id, **grade._asdict()))
    if costs:
        connection.execute(update(plays).where(plays.c.id == bindparam("play")), costs)
    for periods, added in entries.items():
        tallies.add_to(connection, guild.id, periods, added)
    done = update(rounds).filter_by(table_id=bindparam("table"), number=bindparam("round"))
    connection.execute(
        done.values(ungraded=None), [{"table": id_, "round": number} for id_, number in by_key]
    )
