"""Where everything on the table goes.

Each seat has a box, in one row or two. The frame's height follows from the number of seats, so that the
buttons under it stay put. It grows only when split hands share a column and need the room.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from blackjack.view import HandView, RoundSeatView, RoundView
from cogs.picture.fan import Fan, fan
from cogs.picture.geometry import WIDTH, Box

T = TypeVar("T")
Lines = tuple[int, int]

# The height of a caption. Its lettering comes to about 11 px on a phone.
LINE = 36
GAP = 4

COLUMNS = 4
_MARGIN = 8
_TOP = 16
# Between the dealer's cards and the seats.
_BAND = 20
# The heights of the dealer's cards and of a row of seats, for one seat, two, and so on.
_HEIGHTS = [(156, 292)] + 3 * [(124, 324)] + 3 * [(124, 270)]
# The room on either side of a hand that has a row to itself.
_FLANK = 188
# The heights of a name and of a note under it. Up to three seats have the large ones.
_SMALL, _LARGE = (30, 22), (36, 28)
_WIDEST_PLATE = 290
# A seat this wide has its tags side by side.
_WIDE_SEAT = 320
_MARK_WIDTH = 46
# A split hand has room for one row of legible cards, or two if it is long.
_SHORT_HAND = 6
_ONE_ROW, _TWO_ROWS = 48, 80
# A hand's total has a line of its own if that leaves the cards this much.
_AMPLE = 96


class HandPlace(NamedTuple):
    fan: Fan
    # Under the cards, for the bet and then the result.
    line: Box
    # Without one, the total shares that line.
    total: Box | None
    # Marks a doubled hand whose total does.
    double: Box | None = None


class PlatePlace(NamedTuple):
    face: Box
    text: Box
    name_height: int
    note_height: int

    @property
    def upright(self) -> bool:
        """Whether the name is under the face, and not beside it."""
        return self.text.top > self.face.top


class SeatPlace(NamedTuple):
    outline: Box
    hands: tuple[HandPlace, ...]
    plate: PlatePlace
    # One for the side bet and one for insurance, where the seat has them.
    tags: tuple[Box, ...]


class DealerPlace(NamedTuple):
    fan: Fan
    left: Box
    right: Box
    plate: PlatePlace
    total: Box


class Layout(NamedTuple):
    height: int
    dealer: DealerPlace
    # Where the dealer's side of the cloth ends.
    divide: int
    seats: tuple[SeatPlace, ...]
    # For the news that the round was aborted.
    notice: Box | None


class DrawLayout(NamedTuple):
    """Of the drawing of a first dealer, when there are no cards yet."""

    height: int
    divide: int
    stage: Box
    dealer: PlatePlace
    banner: Box
    players: tuple[PlatePlace, ...]


def lay_out(round_: RoundView) -> Layout:
    seats = round_.seats
    dealer_height, row_height = _HEIGHTS[len(seats) - 1]
    divide = _TOP + dealer_height + _BAND
    notice = Box(_MARGIN, divide, WIDTH - 2 * _MARGIN, LINE) if round_.aborted else None
    top = notice.bottom if notice else divide
    places: list[SeatPlace] = []
    for row in _rows(seats):
        places += _place_row(row, top, row_height, _plate_lines(len(seats)))
        top = places[-1].outline.bottom + GAP
    return Layout(top + _MARGIN, _place_dealer(round_, dealer_height), divide, tuple(places), notice)


def lay_out_draw(players: int) -> DrawLayout:
    stage = Box(_TOP, _TOP, WIDTH - 2 * _TOP, 312)
    dealer = _upright_plate(Box(220, stage.top + 3 * GAP, WIDTH - 440, 0), 172, (46, 0), notes=0)
    banner = Box(stage.left, stage.bottom - 70, stage.width, 60).inset(_TOP)
    top = divide = stage.bottom + 2 * _BAND
    plates: list[PlatePlace] = []
    for row in _rows(range(players)):
        room = Box(_TOP, top, WIDTH - 2 * _TOP, sum(_LARGE))
        plates += (_plate(cell, _plate_lines(players)) for cell in _cells(room, len(row), 1))
        top = room.bottom + 2 * GAP
    return DrawLayout(top + _TOP, divide, stage, dealer, banner, tuple(plates))


def _rows(seats: Sequence[T]) -> tuple[Sequence[T], ...]:
    half = len(seats) // 2
    return (seats,) if len(seats) <= COLUMNS else (seats[:half], seats[half:])


def _place_dealer(round_: RoundView, height: int) -> DealerPlace:
    count = len(round_.dealer_hand.cards)
    if count and not round_.revealed:
        count += 1
    left, middle, right = _flanked(Box(_MARGIN + GAP, _TOP, WIDTH - 2 * (_MARGIN + GAP), height))
    plate = _upright_plate(left, height - sum(_SMALL) - 2 * GAP, _SMALL, notes=1)
    total = Box(right.left, right.centre[1] - 22, right.width, 44)
    return DealerPlace(fan(count, middle), left.inset(0, -GAP), right, plate, total)


def _flanked(room: Box) -> tuple[Box, Box, Box]:
    left = room._replace(width=_FLANK)
    return left, room.inset(_FLANK + GAP), left._replace(left=room.right - _FLANK)


def _plate(room: Box, lines: Lines) -> PlatePlace:
    """At the foot of `room`."""
    side, room = sum(lines), room.inset(max(0, room.width - _WIDEST_PLATE) // 2)
    face = Box(room.left, room.bottom - side, side, side)
    return PlatePlace(face, Box(face.right, face.top, room.width - side - GAP, side), *lines)


def _plate_lines(seats: int) -> Lines:
    return _LARGE if seats < COLUMNS else _SMALL


def _upright_plate(room: Box, side: int, lines: Lines, notes: int) -> PlatePlace:
    face = Box(room.centre[0] - side // 2, room.top, side, side)
    text = Box(room.left, face.bottom - GAP, room.width, lines[0] + notes * lines[1])
    return PlatePlace(face, text.inset(3 * GAP), *lines)


def _place_row(row: Sequence[RoundSeatView], top: int, height: int, lines: Lines) -> list[SeatPlace]:
    columns = _share_columns([len(seat.hands) for seat in row])
    slot = (WIDTH - 2 * _MARGIN) // sum(columns)
    for seat, across in zip(row, columns, strict=True):
        height = max(height, _least_height(seat, across, slot * across) + sum(lines))
    places, left = [], _MARGIN
    for seat, across in zip(row, columns, strict=True):
        places.append(_place_seat(seat, across, Box(left, top, slot * across, height).inset(2), lines))
        left += slot * across
    return places


def _share_columns(hands: list[int]) -> list[int]:
    """A column for each seat. Spare ones go to the seats with the most hands for each column."""
    columns = [1] * len(hands)
    for _ in range(min(COLUMNS, sum(hands)) - len(hands)):
        depths = [count / across for count, across in zip(hands, columns, strict=True)]
        columns[depths.index(max(depths))] += 1
    return columns


def _tag_grid(seat: RoundSeatView, width: int) -> tuple[int, int]:
    """How many tags go across, and how many down."""
    count = bool(seat.side_bet) + bool(seat.insurance)
    return (count, 1) if count and width >= _WIDE_SEAT else (1, count)


def _least_height(seat: RoundSeatView, across: int, width: int) -> int:
    deep = math.ceil(len(seat.hands) / across)
    cards = _ONE_ROW if max(len(hand.cards) for hand in seat.hands) <= _SHORT_HAND else _TWO_ROWS
    return deep * (cards + LINE + 2 * GAP) + _tag_grid(seat, width)[1] * (LINE + 2) + 3 * GAP + 2


def _place_seat(seat: RoundSeatView, across: int, outline: Box, lines: Lines) -> SeatPlace:
    inside = outline.inset(GAP + 1, GAP + 1)
    if len(seat.hands) == 1 and outline.width > WIDTH // 2:
        return _place_lone_seat(seat, outline)
    plate = _plate(inside, lines)
    tags_across, tags_down = _tag_grid(seat, outline.width)
    tags_height = tags_down * (LINE + 2)
    tag_room = Box(inside.left, plate.face.top - tags_height, inside.width, tags_height)
    tags = tuple(cell._replace(height=LINE) for cell in _cells(tag_room, tags_across, tags_down))
    room = inside._replace(height=tag_room.top - inside.top)
    deep = math.ceil(len(seat.hands) / across)
    cells = zip(seat.hands, _cells(room, across, deep), strict=False)
    return SeatPlace(outline, tuple(_place_hand(hand, cell) for hand, cell in cells), plate, tags)


def _cells(room: Box, across: int, down: int) -> list[Box]:
    """In reading order, with a space between columns."""
    space = 3 * GAP
    step, height = (room.width + space) // across, room.height // max(1, down)
    return [
        Box(room.left + column * step, room.top + row * height, step - space, height)
        for row in range(down)
        for column in range(across)
    ]


def _place_hand(hand: HandView, cell: Box) -> HandPlace:
    line = Box(cell.left, cell.bottom - GAP - LINE, cell.width, LINE)
    room = cell._replace(height=line.top - GAP - cell.top)
    count, above = len(hand.cards), LINE + GAP
    if room.height - above >= _AMPLE:
        cards = fan(count, Box(room.left, room.top + above, room.width, room.height - above))
        return HandPlace(cards, line, line._replace(top=cards.bounds.top - above))
    if not hand.doubled:
        return HandPlace(fan(count, room), line, None)
    cards = fan(count, room._replace(width=room.width - _MARK_WIDTH))
    mark = Box(cards.bounds.right, cards.bounds.centre[1] - LINE // 2, _MARK_WIDTH, LINE)
    return HandPlace(cards, line, None, mark)


def _place_lone_seat(seat: RoundSeatView, outline: Box) -> SeatPlace:
    """Their face is to the left of the cards, and their total and tags to the right."""
    inside = outline.inset(2, 3 * GAP)
    line = Box(inside.left, inside.bottom - 70, inside.width, 68).inset(3 * GAP)
    left, middle, right = _flanked(inside._replace(height=line.top - 2 * GAP - inside.top))
    right, count = right.inset(2 * GAP), _tag_grid(seat, right.width)[1]
    total = right._replace(top=right.centre[1] - 28 - count * (LINE + GAP) // 2, height=56)
    tags = (total._replace(top=total.bottom + GAP + n * (LINE + GAP), height=LINE) for n in range(count))
    hand = HandPlace(fan(len(seat.hands[0].cards), middle), line, total)
    return SeatPlace(outline, (hand,), _upright_plate(left, 100, _LARGE, notes=2), tuple(tags))
