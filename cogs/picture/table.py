"""The pictures of a table: a round, and the member who was drawn to deal its first."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from blackjack.cards import Card
from blackjack.hand import BEST
from blackjack.seat import Player
from blackjack.view import HandView, RoundSeatView, RoundView
from bot.runtime.language import say, say_as
from cogs.picture import captions
from cogs.picture.backdrops import backdrop, draw_burst
from cogs.picture.captions import Caption
from cogs.picture.cards import CardSize, card_sprite
from cogs.picture.chips import chip_stack
from cogs.picture.decor import HOUSE, Decor, Highlight
from cogs.picture.encoding import png_within_limit
from cogs.picture.fan import Fan
from cogs.picture.felt import dyed, felt
from cogs.picture.geometry import Box
from cogs.picture.layout import GAP, LINE, DealerPlace, HandPlace, SeatPlace, lay_out, lay_out_draw
from cogs.picture.names import drawn_name
from cogs.picture.palette import FELT, GOLD, GOOD, WHITE, Tone
from cogs.picture.plates import Plate, bot_avatar, draw_plates
from cogs.picture.stickers import Sticker, fill, pill, stick, sticker

TABLE_FILE = "table.png"

_ON_FELT = Tone(FELT, WHITE)


def draw_table(round_: RoundView, decor: Decor = HOUSE) -> bytes:
    """A PNG of under 60 kB."""
    return png_within_limit(compose(round_, decor))


def draw_first_dealer(dealer: Player, players: Sequence[Player], decor: Decor) -> bytes:
    layout = lay_out_draw(len(players))
    frame = felt(layout.height, layout.divide).copy()
    _draw_backdrop(frame, Highlight.BIG_WIN, layout.stage)
    _draw_caption(frame, captions.drawn(), layout.banner)
    plates = [Plate(layout.dealer, _dealer_name(dealer), decor.avatars.get(dealer.id))]
    for number, (player, place) in enumerate(zip(players, layout.players, strict=True), 1):
        name, avatar = _seat_name(player, number), decor.avatars.get(player.id)
        plates.append(Plate(place, name, avatar, captions.standing(player, decor)))
    draw_plates(frame, plates, dyed(decor.felt))
    return png_within_limit(frame)


def compose(round_: RoundView, decor: Decor = HOUSE) -> Image.Image:
    layout = lay_out(round_)
    frame = felt(layout.height, layout.divide).copy()
    plates = [_draw_dealer(frame, round_, layout.dealer, decor)]
    for number, (seat, place) in enumerate(zip(round_.seats, layout.seats, strict=True), 1):
        _draw_seat(frame, round_, seat, place, decor)
        name, avatar = _seat_name(seat.player, number), decor.avatars.get(seat.player.id)
        to_move = any(hand.active for hand in seat.hands)
        plates.append(Plate(place.plate, name, avatar, captions.notes(seat, round_, decor), to_move))
    if layout.notice:
        _draw_caption(frame, captions.aborted(), layout.notice)
    draw_plates(frame, plates, dyed(decor.felt))
    return frame


def _seat_name(player: Player, number: int) -> str:
    return drawn_name(player, say("Seat {number}", number=number))


def _dealer_name(dealer: Player) -> str:
    return drawn_name(dealer, say("Dealer"))


def _draw_dealer(frame: Image.Image, round_: RoundView, place: DealerPlace, decor: Decor) -> Plate:
    if decor.next_dealer:
        _draw_backdrop(frame, Highlight.BIG_WIN, place.left)
    _draw_cards(frame, round_.dealer_hand.cards, place.fan, decor.back)
    if round_.dealer_hand.total > BEST:
        draw_burst(frame, place.right, GOOD.fill)
        _draw_caption(frame, captions.dealer_total(round_), place.total.inset(5 * GAP, 2))
    elif round_.dealer_hand.cards:
        _draw_caption(frame, captions.dealer_total(round_), place.total)
    title = say_as("picture", "DEALER")
    if member := decor.next_dealer or round_.dealer:
        note = captions.drawn().wordings if decor.next_dealer else (title,)
        return Plate(place.plate, _dealer_name(member), decor.avatars.get(member.id), [note])
    return Plate(place.plate, title, bot_avatar())


def _draw_seat(
    frame: Image.Image, round_: RoundView, seat: RoundSeatView, place: SeatPlace, decor: Decor
) -> None:
    if kind := decor.highlight(seat):
        _draw_backdrop(frame, kind, place.outline)
    for hand, spot in zip(seat.hands, place.hands, strict=True):
        if hand.active:
            fill(frame, spot.fan.bounds.inset(-GAP, -GAP), GOLD, 10)
        _draw_cards(frame, hand.cards, spot.fan)
        if not (kind and len(seat.hands) == 1 and spot.total):
            _draw_captions(frame, hand, captions.result(hand, round_), spot, decor.chips.get(seat.player.id))
        elif place.plate.upright:
            _draw_total(frame, hand, spot.total)
            _draw_caption(frame, captions.banner(kind, seat), spot.line.inset(0, -GAP))
        else:
            _draw_caption(frame, captions.headline(kind, seat), spot.total)
            _draw_caption(frame, captions.winnings(kind, seat), spot.line)
    for tag, box in zip(captions.tags(seat, round_), place.tags, strict=True):
        _draw_caption(frame, tag, box)


def _draw_captions(
    frame: Image.Image, hand: HandView, result: Caption | None, place: HandPlace, chips: str | None
) -> None:
    """The total, and the bet until there is a result."""
    line, row = place.line, []
    if place.double:
        _draw_caption(frame, captions.DOUBLE_MARK, place.double)
    if hand.cards and place.total:
        _draw_total(frame, hand, place.total)
    elif hand.cards:
        row.append(pill(*captions.total(hand), line.height, line.width * 11 // 20))
    room = line.width - sum(each.width + GAP for each in row)
    if result:
        row.append(pill(*result, min(line.height, 52), room))
    else:
        stack = chip_stack(hand.bet, line.height * 5 // 6, line.height, chips)
        bet = pill(captions.bet(hand), _ON_FELT, min(line.height, 52), room)
        row += [stack, bet] if stack.width + bet.width <= room else [bet]
    stick(frame, line, *row, gap=GAP // 2)


def _draw_total(frame: Image.Image, hand: HandView, box: Box) -> None:
    marks = [pill(*captions.DOUBLE_MARK, LINE, box.width)] if hand.doubled else []
    room = box.width - sum(mark.width + GAP for mark in marks)
    stick(frame, box, pill(*captions.total(hand), box.height, room), *marks)


def _draw_cards(frame: Image.Image, cards: tuple[Card, ...], fan: Fan, back: str | None = None) -> None:
    for place, box in enumerate(fan.cards):
        card = cards[place] if place < len(cards) else None
        whole = box is fan.cards[-1] or fan.cards[1].left >= fan.cards[0].right
        stick(frame, box, card_sticker(card, fan.size, whole, None if card else back))


@lru_cache(maxsize=1024)
def card_sticker(card: Card | None, size: CardSize, whole: bool, back: str | None = None) -> Sticker:
    return sticker(card_sprite(card, size, art=whole, back=back))


def _draw_caption(frame: Image.Image, caption: Caption, box: Box) -> None:
    stick(frame, box, pill(*caption, box.height, box.width))


def _draw_backdrop(frame: Image.Image, kind: Highlight, box: Box) -> None:
    stick(frame, box, backdrop(kind, box.width, box.height))
