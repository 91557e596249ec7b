"""Running totals for each member, so that no board or statistic has to scan the rounds."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, case, func, literal_column

from blackjack.chips import Chips
from blackjack.table.step import Result
from db.database import upsert_into
from db.days import week_of
from db.schema import tallies

LIFE, SEASON = "life", "season"
# The skill board takes a member's accuracy, in hundredths of a percent, from this many decisions on.
MIN_DECISIONS = 50
PERFECT = 10_000


@dataclass(frozen=True)
class Tally:
    """A member's totals, or what one event adds to them."""

    account_id: int
    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    naturals: int = 0
    net: Chips = 0
    # Only in totals.
    best_streak: int = 0
    dealer_rounds: int = 0
    dealer_net: Chips = 0
    bluffs: int = 0
    decisions: int = 0
    correct: int = 0
    edge_cost: Chips = 0
    mistake_cost: Chips = 0
    profit: Chips | None = None
    best_cashout: Chips | None = None
    titles: int | None = None
    tournaments: int = 0

    @classmethod
    def of_round(cls, account_id: int, result: Result, *, against_house: bool) -> "Tally":
        if result.seat is None:
            return cls(account_id, dealer_rounds=1, dealer_net=result.net, bluffs=int(result.bluffed))
        return cls(
            account_id,
            rounds=1,
            wins=int(result.net > 0),
            pushes=int(result.net == 0),
            naturals=int(result.natural),
            net=result.net,
            profit=result.net if against_house else None,
        )


_SUMS = [name for name, default in vars(Tally(0)).items() if default == 0 and name != "account_id"]


def add(connection: Connection, guild_id: int, day: int, entries: Iterable[Tally]) -> None:
    """Add to the lifetime, the season and the week of the server's `day`."""
    add_to(connection, guild_id, (LIFE, SEASON, week_of(day)), entries)


def add_to(connection: Connection, guild_id: int, periods: Collection[str], entries: Iterable[Tally]) -> None:
    rows = [
        {
            **vars(entry),
            "guild_id": guild_id,
            "period": period,
            "streak": entry.wins,
            "best_streak": entry.wins,
            "accuracy": entry.correct * PERFECT // entry.decisions
            if entry.decisions >= MIN_DECISIONS
            else None,
        }
        for entry in entries
        for period in periods
    ]
    if rows:
        connection.execute(_accumulate(connection.dialect.name), rows)


@cache
def _accumulate(dialect: str) -> Executable:
    statement = upsert_into(dialect, tallies)
    old, new = tallies.c, statement.excluded
    zero, enough, perfect = (literal_column(str(n), old.wins.type) for n in (0, MIN_DECISIONS, PERFECT))
    values: dict[str, ColumnElement[Any]] = {name: old[name] + new[name] for name in _SUMS}
    for name in ("profit", "titles"):
        values[name] = func.coalesce(old[name] + new[name], old[name], new[name])
    values["best_cashout"] = case(
        (new.best_cashout > old.best_cashout, new.best_cashout),
        else_=func.coalesce(old.best_cashout, new.best_cashout),
    )
    # A push neither extends a streak of wins nor ends it.
    streak = values["streak"] = case((new.rounds > new.wins + new.pushes, zero), else_=old.streak + new.wins)
    values["best_streak"] = case((streak > old.best_streak, streak), else_=old.best_streak)
    values["accuracy"] = case(
        (values["decisions"] >= enough, values["correct"] * perfect // values["decisions"])
    )
    return statement.on_conflict_do_update(index_elements=[old.account_id, old.period], set_=values)
