"""The picture of a round."""

from functools import lru_cache

from PIL import Image

from blackjack.cards import Card
from blackjack.view import HandView, RoundSeatView, RoundView
from cogs.picture import captions
from cogs.picture.captions import Caption
from cogs.picture.cards import card_sprite
from cogs.picture.chips import stack
from cogs.picture.encoding import QUICK, THOROUGH, webp_within_limit
from cogs.picture.fan import Fan
from cogs.picture.felt import felt
from cogs.picture.geometry import Box
from cogs.picture.inks import reduce_to, table_inks
from cogs.picture.layout import DealerPlace, HandPlace, SeatPlace, lay_out
from cogs.picture.lettering import fit, label, pill, pill_text_size, shorten, text_width, write, write_centred
from cogs.picture.names import drawn_name
from cogs.picture.palette import BRIGHT, GAIN, GOLD, LOSS, PLAIN, WHITE, Colour, Tone
from cogs.picture.sprites import rounded, stamp, stamp_row

_GAP = 4
_NARROWEST_PLATE = 166
_DEALER_NAME_SIZE = 24
# With more than these, quick packing might miss the limit.
_QUICK_HANDS = 8
_QUICK_CARDS = 32


def draw_table(round: RoundView) -> bytes:
    """A WebP of at most 60 kB."""
    return webp_within_limit(*prepare(round))


def prepare(round_: RoundView) -> tuple[Image.Image, int]:
    """The frame in its palette, and the effort at which its first encoding fits the limit."""
    lengths = [len(hand.cards) for seat in round_.seats for hand in seat.hands]
    plain = len(lengths) <= _QUICK_HANDS and sum(lengths) <= _QUICK_CARDS
    return reduce_to(compose(round_), table_inks()), QUICK if plain else THOROUGH


def compose(round_: RoundView) -> Image.Image:
    layout = lay_out(round_)
    frame = felt(layout.height, layout.band).copy()
    _draw_dealer(frame, round_, layout.dealer)
    for number, (seat, place) in enumerate(zip(round_.seats, layout.seats, strict=True), 1):
        for hand, hand_place in zip(seat.hands, place.hands, strict=True):
            _draw_hand(frame, hand, captions.result(hand, round_), hand_place)
        _draw_seat(frame, round_, seat, drawn_name(seat.player, f"Seat {number}"), place)
    if round_.aborted:
        _draw_caption(frame, captions.ABORTED, layout.band.inset(24, 2))
    return frame


def _draw_dealer(frame: Image.Image, round_: RoundView, place: DealerPlace) -> None:
    _draw_cards(frame, round_.dealer_hand.cards, place.fan)
    x, y = place.name.centre
    size = pill_text_size(place.name.height)
    name = drawn_name(round_.dealer, "") if round_.dealer else ""
    if name:
        size = min(size, _DEALER_NAME_SIZE)
        write_centred(frame, "DEALER", size * 5 // 6, GOLD, x, y - size * 0.65)
        write_centred(frame, shorten(name, size, place.name.width), size, WHITE, x, y + size * 0.5)
    else:
        write_centred(frame, "DEALER", size, GOLD, x, y)
    if round_.dealer_hand.cards:
        _draw_caption(frame, captions.dealer_total(round_), place.total)


def _draw_cards(frame: Image.Image, cards: tuple[Card, ...], fan: Fan) -> None:
    for place, box in enumerate(fan.cards):
        sprite = card_sprite(cards[place] if place < len(cards) else None, fan.size)
        frame.paste(sprite, (box.left, box.top), sprite)


def _draw_caption(frame: Image.Image, caption: Caption, box: Box) -> None:
    stamp(frame, pill(*caption, box.height, box.width), box.centre)


def _draw_hand(frame: Image.Image, hand: HandView, result: Caption | None, place: HandPlace) -> None:
    if hand.active:
        halo = place.fan.bounds.inset(-5, -5)
        frame.paste(
            GOLD, (halo.left, halo.top), _outline(halo.width, halo.height, place.fan.size.width // 13 + 5)
        )
    _draw_cards(frame, hand.cards, place.fan)
    if result and place.ribbon:
        _draw_caption(frame, result, place.ribbon)
    line = place.caption
    total = pill(*captions.total(hand), line.height, line.width if place.circle else line.width * 11 // 20)
    row = [total] if hand.cards else []
    room = line.width - total.width - _GAP
    if place.circle:
        _draw_bet_circle(frame, hand, place.circle)
    elif result and not place.ribbon:
        row.append(pill(*captions.result_for_bet(hand, result), line.height, room))
    else:
        chips = stack(hand.bet, line.height, line.height + _GAP)
        text, size = fit(captions.bet(hand), pill_text_size(line.height), room - chips.width - _GAP)
        row += [chips, label(text, size, WHITE)]
    stamp_row(frame, row, line, _GAP)


@lru_cache(maxsize=32)
def _outline(width: int, height: int, radius: int) -> Image.Image:
    return rounded(width, height, radius)


def _draw_bet_circle(frame: Image.Image, hand: HandView, circle: Box) -> None:
    x, y = circle.centre
    frame.paste(GOLD, (circle.left, circle.top), _ring(circle.width))
    stamp(frame, stack(hand.bet, 60, 72), (x, y - 18))
    text, size = fit(captions.bet(hand), 28, circle.width * 2 // 3)
    write_centred(frame, text, size, WHITE, x, y + 34)


@lru_cache(maxsize=8)
def _ring(side: int) -> Image.Image:
    ring = rounded(side, side, side)
    ring.paste(0, (2, 2), rounded(side - 4, side - 4, side))
    return ring.point(lambda opacity: opacity * 2 // 3)


def _draw_seat(
    frame: Image.Image, round_: RoundView, seat: RoundSeatView, name: str, place: SeatPlace
) -> None:
    """The name plate and the side bets."""
    line = place.name
    tags = captions.tags(seat, round_)
    beside_name = []
    if tags and place.tags:
        widest = (place.tags.width + _GAP) // len(tags) - _GAP
        stamp_row(frame, [pill(*tag, place.tags.height - 2, widest) for tag in tags], place.tags, _GAP)
    else:
        beside_name = [pill(*tag, line.height, line.width * 3 // (4 + 3 * len(tags))) for tag in tags]
    tone = BRIGHT if any(hand.active for hand in seat.hands) else PLAIN
    if len(seat.hands) > 1:
        _draw_bracket(frame, line, tone.fill)
    room = line.width - sum(tag.width + 2 * _GAP for tag in beside_name)
    net_colour = WHITE if not seat.net else GAIN if seat.net > 0 else LOSS
    plate = _plate(name, captions.seat_net(seat, round_), net_colour, tone, line.height, room)
    stamp_row(frame, [plate, *beside_name], line, 2 * _GAP)


def _draw_bracket(frame: Image.Image, line: Box, colour: Colour) -> None:
    """Ties a seat's split hands to its name."""
    y = line.centre[1]
    frame.paste(colour, (line.left, y - 2, line.right, y + 2))
    for x in (line.left, line.right - 4):
        frame.paste(colour, (x, line.top, x + 4, y))


@lru_cache(maxsize=256)
def _plate(
    name: str, net: tuple[str, ...], net_colour: Colour, tone: Tone, height: int, widest: int
) -> Image.Image:
    size = pill_text_size(height)
    amount, amount_size = fit(net or ("",), size, widest * 2 // 5)
    amount_width = text_width(amount, amount_size) + _GAP if net else 0
    name = shorten(name, size, widest - 2 * _GAP - amount_width)
    name_width = text_width(name, size)
    width = min(widest, max(_NARROWEST_PLATE, name_width + amount_width + height))
    plate = Image.new("RGB", (width, height), tone.fill)
    left = (width - name_width - amount_width) / 2
    write(plate, name, size, tone.ink, left, height / 2)
    write(plate, amount, amount_size, net_colour, left + name_width + _GAP, height / 2)
    plate.putalpha(rounded(width, height, height * 2 // 5))
    return plate
