"""Where everything on the table goes.

Seats fill rows of up to four hands. The frame's height follows from those rows alone, so only a split can
change it: a long hand makes do with smaller cards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from blackjack.view import RoundSeatView, RoundView
from cogs.picture.fan import Fan, fan
from cogs.picture.geometry import WIDTH, Box

_HANDS_IN_ROW = 4
_MARGIN = 12
_TOP = 20
_GAP = 4
# The room on either side of a hand that has a row to itself.
_FLANK = 156
_TAG_HEIGHT = 24
# A seat this wide has its tags beside its name. A narrower one has them over its cards.
_WIDE_SEAT = 600
# Past this many cards all are one size. Repeats pack well, and a mix of sizes would break the byte limit.
_MOST_IN_MIXED_SIZES = 180


@dataclass(frozen=True, slots=True)
class _Scale:
    """Heights, for a table of some number of rows."""

    dealer: int
    band: int
    cards: int
    line: int
    # Without room for a ribbon across the cards, a hand's result takes the place of its bet.
    crowded: bool = False
    # Every hand's cards are as small as those of a hand this long.
    sized_for: int = 0


_SCALES = (
    _Scale(dealer=146, band=46, cards=176, line=38),
    _Scale(dealer=126, band=38, cards=130, line=30),
    _Scale(dealer=106, band=36, cards=112, line=28),
    _Scale(dealer=86, band=34, cards=80, line=24, crowded=True),
)
# As tall as the first, for one row that is too full for its large cards and lettering.
_FULL_ROW = _Scale(dealer=168, band=48, cards=168, line=30)


@dataclass(frozen=True, slots=True)
class HandPlace:
    fan: Fan
    # The line for the total and the bet, or the total alone if the bet has a `circle`.
    caption: Box
    circle: Box | None
    ribbon: Box | None


@dataclass(frozen=True, slots=True)
class SeatPlace:
    hands: tuple[HandPlace, ...]
    name: Box
    # For insurance and 21+3. None puts them beside the name.
    tags: Box | None


@dataclass(frozen=True, slots=True)
class DealerPlace:
    fan: Fan
    name: Box
    total: Box


@dataclass(frozen=True, slots=True)
class Layout:
    height: int
    dealer: DealerPlace
    band: Box
    seats: tuple[SeatPlace, ...]


def lay_out(round_: RoundView) -> Layout:
    rows = _rows(round_.seats)
    scale = _SCALES[min(len(rows), len(_SCALES)) - 1]
    if len(rows) == 1 and sum(len(seat.hands) for seat in rows[0]) == _HANDS_IN_ROW:
        scale = _FULL_ROW
    lengths = [len(hand.cards) for seat in round_.seats for hand in seat.hands]
    if sum(lengths) > _MOST_IN_MIXED_SIZES:
        scale = replace(scale, sized_for=max(lengths))
    band = Box(_MARGIN, _TOP + scale.dealer + _GAP, WIDTH - 2 * _MARGIN, scale.band)
    top = band.bottom
    seats: list[SeatPlace] = []
    for row in rows:
        seats += _place_row(row, top, scale)
        top = seats[-1].name.bottom + _GAP
    return Layout(top + _MARGIN, _place_dealer(round_, scale), band, tuple(seats))


def _rows(seats: Sequence[RoundSeatView]) -> list[Sequence[RoundSeatView]]:
    """The seats in order, in as few rows as will do, and those as even as they can be."""
    fewest = _fill(seats, _HANDS_IN_ROW)
    evener = _fill(seats, _HANDS_IN_ROW - 1)
    return evener if len(evener) == len(fewest) else fewest


def _fill(seats: Sequence[RoundSeatView], most_hands: int) -> list[Sequence[RoundSeatView]]:
    rows: list[list[RoundSeatView]] = [[]]
    for seat in seats:
        if rows[-1] and sum(len(other.hands) for other in (*rows[-1], seat)) > most_hands:
            rows.append([])
        rows[-1].append(seat)
    return list(rows)


def _place_dealer(round_: RoundView, scale: _Scale) -> DealerPlace:
    count = len(round_.dealer_hand.cards)
    if count and not round_.revealed:
        count += 1
    room = Box(_MARGIN, _TOP, WIDTH - 2 * _MARGIN, scale.dealer)
    cards = fan(count, room.inset(_FLANK))
    name, total = _flanks(cards, room, max(scale.line, 32))
    return DealerPlace(cards, name, total)


def _flanks(cards: Fan, room: Box, height: int) -> tuple[Box, Box]:
    """The lines to the left and right of the cards."""
    top = room.centre[1] - height // 2
    width = min(cards.bounds.left - room.left - 3 * _GAP, 216)
    left = Box(cards.bounds.left - 2 * _GAP - width, top, width, height)
    return left, left._replace(left=cards.bounds.right + 2 * _GAP)


def _place_row(row: Sequence[RoundSeatView], top: int, scale: _Scale) -> list[SeatPlace]:
    counts = [len(seat.hands) for seat in row]
    slot = (WIDTH - 2 * _MARGIN) // max(1, sum(counts))
    tags_over_cards = slot * min(counts) < _WIDE_SEAT
    tag_room = _TAG_HEIGHT if tags_over_cards or not scale.crowded else 0
    height = tag_room + _GAP + scale.cards + _GAP + scale.line + _GAP
    alone = sum(counts) == 1 and not scale.crowded
    places = []
    for seat, first_slot in zip(row, accumulate(counts, initial=0), strict=False):
        name = Box(_MARGIN + first_slot * slot, top + height, slot * len(seat.hands), scale.line).inset(_GAP)
        hands_top = top + _TAG_HEIGHT if tags_over_cards else top
        hands = []
        for place, hand in enumerate(seat.hands, first_slot):
            bounds = Box(_MARGIN + place * slot, hands_top, slot, name.top - hands_top - 2)
            hands.append((_place_lone_hand if alone else _place_hand)(len(hand.cards), bounds, scale))
        cards_top = min(hand.fan.bounds.top for hand in hands)
        tags = Box(name.left, cards_top - _TAG_HEIGHT, name.width, _TAG_HEIGHT) if tags_over_cards else None
        places.append(SeatPlace(tuple(hands), name, tags))
    return places


def _place_hand(count: int, bounds: Box, scale: _Scale) -> HandPlace:
    inside = bounds.inset(_GAP)
    caption = Box(inside.left, bounds.bottom - 2 - scale.line, inside.width, scale.line)
    room = Box(inside.left, caption.top - _GAP - scale.cards, inside.width, scale.cards).inset(_GAP)
    if scale.crowded:
        return HandPlace(fan(count, room, sized_for=scale.sized_for), caption, None, None)
    ribbon = Box(inside.left, room.bottom - scale.line + 2, inside.width, scale.line)
    return HandPlace(fan(count, room, room.bottom - ribbon.top), caption, None, ribbon)


def _place_lone_hand(count: int, bounds: Box, scale: _Scale) -> HandPlace:
    row = Box(bounds.left, bounds.top + 3 * _GAP, bounds.width, bounds.height - 9 * _GAP)
    room = row.inset(_FLANK)
    ribbon = Box(room.left, room.bottom - scale.line + 4 * _GAP, room.width, scale.line + _GAP)
    cards = fan(count, room, room.bottom - ribbon.top)
    left, right = _flanks(cards, row, scale.line + 10)
    side = min(left.width, 136)
    circle = Box(left.right - side - (left.width - side) // 4, left.centre[1] - side // 2, side, side)
    return HandPlace(cards, right, circle, ribbon)
