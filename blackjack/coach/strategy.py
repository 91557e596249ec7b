"""Basic strategy: the best moves for each total and pair, averaged over the two-card hands that make it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from blackjack.cards import Card
from blackjack.coach.composition import CARD_OF, VALUES
from blackjack.coach.openings import Opening, openings
from blackjack.hand import ACE, BEST, Hand
from blackjack.moves import Move
from blackjack.rules import RuleSet

Preference: TypeAlias = tuple[Move, ...]

# Columns and pairs run from the two to the ace, as on a printed chart.
_IN_CHART_ORDER = (*(value for value in VALUES if value != ACE), ACE)
UP_CARDS = tuple(CARD_OF[value].rank for value in _IN_CHART_ORDER)
_LETTERS = {Move.HIT: "H", Move.STAND: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
# The moves that need a second choice. A split has one already: the row of the pair's total.
_MAY_BE_REFUSED = (Move.DOUBLE, Move.SURRENDER)


class Kind(StrEnum):
    HARD = "hard"
    SOFT = "soft"
    PAIR = "pair"


_Column: TypeAlias = dict[tuple[Kind, str], Preference]


class Row(NamedTuple):
    kind: Kind
    # The total, or the rank of the pair: "16", "A".
    hand: str
    # For each of UP_CARDS, the moves in order of preference.
    cells: tuple[Preference, ...]

    @property
    def letters(self) -> tuple[str, ...]:
        """Each cell as it is printed: "Dh" is double, or else hit."""
        return tuple("".join(_LETTERS[move] for move in cell).capitalize() for cell in self.cells)


class Chart:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = tuple(rows)
        self._columns = {
            up: {(row.kind, row.hand): row.cells[place] for row in self.rows}
            for place, up in enumerate(_IN_CHART_ORDER)
        }

    def move(self, hand: Hand, up: Card, legal: Collection[Move]) -> Move:
        """The chart's first choice among `legal`. A pair that cannot split plays as its total."""
        return _first_choice(self._columns[up.points], hand, legal)


@lru_cache(maxsize=128)
def chart(rules: RuleSet) -> Chart:
    columns = [column_against(rules, up) for up in _IN_CHART_ORDER]
    totals = sorted(
        (row for row in columns[0] if row[0] is not Kind.PAIR), key=lambda row: (row[0], int(row[1]))
    )
    pairs = [(Kind.PAIR, rank) for rank in UP_CARDS]
    return Chart(Row(*row, tuple(column[row] for column in columns)) for row in totals + pairs)


def chart_move(rules: RuleSet, hand: Hand, up: Card, legal: Collection[Move]) -> Move:
    """What `chart(rules).move` gives, working out only the up card's column."""
    return _first_choice(column_against(rules, up.points), hand, legal)


def _first_choice(column: _Column, hand: Hand, legal: Collection[Move]) -> Move:
    rows = (_pair_row(hand), _total_row(hand)) if Move.SPLIT in legal else (_total_row(hand),)
    return next((move for row in rows for move in column[row] if move in legal), Move.STAND)


def _total_row(hand: Hand) -> tuple[Kind, str]:
    return Kind.SOFT if hand.soft else Kind.HARD, str(hand.total)


def _pair_row(hand: Hand) -> tuple[Kind, str]:
    return Kind.PAIR, CARD_OF[hand.cards[0].points].rank


@lru_cache(maxsize=128 * len(VALUES))
def column_against(rules: RuleSet, up: int) -> _Column:
    by_row = defaultdict(list)
    pairs = []
    for opening in openings(rules, up):
        if Move.SPLIT in opening.ev:
            pairs.append(opening)
        else:
            by_row[_total_row(opening.hand)].append(opening)
    for pair in pairs:
        by_row[_pair_row(pair.hand)].append(pair)
        # Hard 4, hard 20 and soft 12 come only from pairs.
        unsplit: dict[Move, float] = {move: ev for move, ev in pair.ev.items() if move is not Move.SPLIT}
        by_row.setdefault(_total_row(pair.hand), [pair._replace(ev=unsplit)])
    column = {row: _preference(hands) for row, hands in by_row.items()}
    # No two cards make a hard 21, and it ends by itself.
    column[Kind.HARD, str(BEST)] = (Move.STAND,)
    return column


def _preference(hands: Sequence[Opening]) -> Preference:
    def worth(move: Move) -> float:
        return sum(hand.chance * (1 - hand.dealer_natural) * hand.ev[move] for hand in hands)

    ranked = sorted(hands[0].ev, key=worth, reverse=True)
    last = next(place for place, move in enumerate(ranked) if move not in _MAY_BE_REFUSED)
    return tuple(ranked[: last + 1])
