"""An open table as versioned JSON. The round is kept as its record so far, and rebuilt by replay."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import ConfigDict, TypeAdapter

from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Round
from blackjack.shoe import Chance
from blackjack.table.shoes import Shoes
from blackjack.table.state import Table


@dataclass(slots=True)
class _OpenRound:
    record: dict[str, Any]
    # While insurance is on offer, each seat's answer so far. The record cannot hold gaps.
    answers: list[Move | None] = field(default_factory=list)
    revealed: bool = False
    aborted: bool = False


@dataclass(slots=True)
class _Snapshot:
    # A failed read must not quote the secrets that it was reading.
    __pydantic_config__ = ConfigDict(hide_input_in_errors=True)

    format: Literal[1]
    table: Table
    round: _OpenRound | None


_SNAPSHOT = TypeAdapter(_Snapshot)
_SHOES = TypeAdapter(Shoes)


def write_table(table: Table) -> str:
    round_ = _write_round(table.round) if table.round else None
    return _SNAPSHOT.dump_json(_Snapshot(1, table, round_)).decode()


def read_table(text: str, chance: Chance) -> Table:
    snapshot = _SNAPSHOT.validate_json(text)
    table = snapshot.table
    table.chance = chance
    if snapshot.round:
        table.round = _read_round(snapshot.round)
        table.round.source = table.draw_card
    return table


def _write_round(round_: Round) -> _OpenRound:
    record, answers = Record.of(round_), [seat.answer for seat in round_.seats]
    if all(answers) or not any(answers):
        answers = []
    else:
        record = replace(record, moves=())
    return _OpenRound(record.to_json(), answers, round_.revealed, round_.aborted)


def _read_round(stored: _OpenRound) -> Round:
    record = Record.from_json(stored.record)
    round_ = record.resume()
    for seat, answer in enumerate(stored.answers):
        if answer:
            round_.play(answer, seat)
    if stored.revealed:
        round_.reveal()
        while len(round_.cards) < len(record.cards):
            round_.draw()
    if stored.aborted:
        round_.abort()
    return round_


def write_shoes(shoes: Shoes) -> str:
    """The uncut shoes and their phrases, which outlive a table."""
    return _SHOES.dump_json(shoes, include={"ahead", "phrases"}).decode()


def read_shoes(text: str) -> Shoes:
    return _SHOES.validate_json(text)
