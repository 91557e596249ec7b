from dataclasses import replace
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops

from blackjack.cards import DECK
from blackjack.chips import CHIP
from blackjack.round import Round
from blackjack.view import HandView, RoundView
from cogs.picture import TABLE_FILE, captions, describe_table, draw_table
from cogs.picture.cards import SIZES
from cogs.picture.encoding import MAX_BYTES, png_within_limit, webp_within_limit
from cogs.picture.fan import Fan
from cogs.picture.felt import RAIL, felt
from cogs.picture.geometry import WIDTH, Box
from cogs.picture.layout import lay_out
from cogs.picture.lettering import fit, pill_text_size
from cogs.picture.table import card_sticker, compose
from tests.cogs.picture.rounds import FULL_DRESS, VEGAS, beat, crowded, played, told, view

SEATINGS = [
    [1],
    [2],
    [4],
    [1] * 2,
    [1] * 3,
    [1] * 4,
    [1] * 7,
    [4, 1],
    [1, 2, 1, 1, 3, 1, 1],
    [1, 4] * 3,
    [4] * 7,
]
# Ten aces, a two, eight aces and a card that busts, with room to spare.
LONGEST_HAND = 22


def overlap(first: Box, second: Box) -> bool:
    across = first.left < second.right and second.left < first.right
    return across and first.top < second.bottom and second.top < first.bottom


def indexes(fan: Fan) -> list[Box]:
    return [Box(card.left, card.top, fan.size.index_width, fan.size.index_height) for card in fan.cards]


def pixels(image: Image.Image, box: Box) -> bytes:
    return image.crop((box.left, box.top, box.right, box.bottom)).tobytes()


@pytest.mark.parametrize("hands", [[1] * 7, [3, 3], [2] * 7, [3] * 7, [4] * 7], ids=str)
@pytest.mark.parametrize("cards", [3, 6, 11, LONGEST_HAND])
def test_a_crowded_table_fits_the_limit(hands: list[int], cards: int) -> None:
    assert len(draw_table(crowded(hands, cards), FULL_DRESS)) <= MAX_BYTES < 60_000


@pytest.mark.parametrize("longest", [4, 11, 14, LONGEST_HAND])
def test_hands_of_mixed_lengths_fit_the_limit(longest: int) -> None:
    random, round_ = Random(longest), crowded([4] * 7, longest)

    def cut(hand: HandView) -> HandView:
        return replace(hand, cards=hand.cards[: random.randint(2, longest)])

    seats = tuple(replace(seat, hands=tuple(map(cut, seat.hands))) for seat in round_.seats)
    assert len(draw_table(replace(round_, seats=seats))) <= MAX_BYTES


@pytest.mark.parametrize("seats", [1, 3, 7])
def test_a_table_as_played_is_a_png_that_loses_nothing(seats: int) -> None:
    for seed in range(10):
        *_, settled = played(seats, seed)
        encoded = draw_table(settled)
        assert len(encoded) <= MAX_BYTES
        Image.open(BytesIO(encoded)).verify()
        assert (
            Image.open(BytesIO(encoded)).convert("RGB").tobytes() == compose(settled).convert("RGB").tobytes()
        )
    assert TABLE_FILE.endswith(".png")
    assert Image.open(BytesIO(encoded)).format == "PNG"


def test_even_noise_is_brought_within_the_limit() -> None:
    noise = Image.frombytes("L", (WIDTH, 520), Random(1).randbytes(WIDTH * 520)).convert("P")
    encoded = webp_within_limit(noise)
    assert len(encoded) <= MAX_BYTES
    assert Image.open(BytesIO(encoded)).format == "WEBP"
    assert len(png_within_limit(noise)) <= MAX_BYTES


@pytest.mark.parametrize("aborted", [False, True])
def test_the_hole_card_leaves_no_trace(aborted: bool) -> None:
    rounds = [told(f"9S AD 7H {hole}") for hole in ("KC", "2H")]
    if aborted:
        for round_ in rounds:
            round_.abort()
    natural, other = map(view, rounds)
    assert draw_table(natural) == draw_table(other)
    assert describe_table(natural) == describe_table(other)


@pytest.mark.parametrize("hands", SEATINGS, ids=str)
def test_nothing_in_the_layout_collides_or_covers_an_index(hands: list[int]) -> None:
    for cards in range(2, LONGEST_HAND + 1):
        layout = lay_out(crowded(hands, cards))
        places = [hand for seat in layout.seats for hand in seat.hands]
        fans = [layout.dealer.fan, *(hand.fan for hand in places)]
        boxes = [layout.dealer.left, layout.dealer.right, *(fan.bounds for fan in fans)]
        boxes += [
            box for seat in layout.seats for box in (seat.plate.face.inset(0, 4), seat.plate.text, *seat.tags)
        ]
        boxes += [box for hand in places for box in (hand.line, hand.total, hand.double) if box]
        for box in boxes:
            assert RAIL <= box.left < box.right <= WIDTH - RAIL
            assert RAIL <= box.top < box.bottom <= layout.height - RAIL
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        for fan in fans:
            assert list(fan.cards) == sorted(fan.cards, key=lambda card: (card.top, card.left))
            for later, index in enumerate(indexes(fan), 1):
                assert not any(overlap(index, cover) for cover in fan.cards[later:])


@pytest.mark.parametrize("hands", SEATINGS, ids=str)
@pytest.mark.parametrize("cards", [2, 5, 11])
def test_every_index_shows_in_the_order_dealt_and_the_rail_is_clear(hands: list[int], cards: int) -> None:
    round_ = crowded(hands, cards)
    layout, frame = lay_out(round_), compose(round_)
    held = [round_.dealer_hand, *(hand for seat in round_.seats for hand in seat.hands)]
    fans = [layout.dealer.fan, *(hand.fan for seat in layout.seats for hand in seat.hands)]
    for hand, fan in zip(held, fans, strict=True):
        # Less the rounded corners, where what lies beneath shows.
        printed = Box(0, 0, fan.size.index_width, fan.size.index_height).inset(4, 4)
        assert fan.size.index_height >= 40
        for card, index in zip(hand.cards, indexes(fan), strict=True):
            assert pixels(frame, index.inset(4, 4)) == pixels(
                card_sticker(card, fan.size, False).image, printed
            )
    drawn = ImageChops.difference(
        frame.convert("RGB"), felt(layout.height, layout.divide).convert("RGB")
    ).getbbox()
    assert drawn is not None
    assert min(drawn[0], drawn[1], WIDTH - drawn[2], layout.height - drawn[3]) >= RAIL


def test_no_two_cards_share_an_index_at_the_smallest_size() -> None:
    size = SIZES[-1]
    corner = Box(0, 0, size.index_width, size.index_height)
    assert len({pixels(card_sticker(card, size, True).image, corner) for card in DECK}) == len(DECK)


@pytest.mark.parametrize("seats", range(1, 8))
def test_the_frame_keeps_its_size_unless_someone_splits(seats: int) -> None:
    moments = [moment for seed in range(10) for moment in played(seats, seed, splits=False)]
    assert len({lay_out(moment).height for moment in (*moments, crowded([1] * seats, LONGEST_HAND))}) == 1


def test_a_lone_player_has_the_largest_cards_and_can_split_without_the_frame_growing() -> None:
    assert lay_out(crowded([1], 2)).seats[0].hands[0].fan.size == SIZES[0]
    assert len({lay_out(crowded([hands], 3)).height for hands in range(1, 5)}) == 1


@pytest.mark.parametrize(("seats", "tallest"), [(1, 210), (2, 210), (3, 210), (4, 210), (5, 300), (7, 300)])
def test_the_frame_is_short_on_a_phone_though_every_seat_splits(seats: int, tallest: int) -> None:
    heights = set()
    for hands in (1, 2):
        round_ = crowded([hands] * seats, 6)
        plain = tuple(replace(seat, side_bet=0, insurance=0) for seat in round_.seats)
        heights.add(lay_out(replace(round_, seats=plain)).height)
    (height,) = heights
    assert height * 300 / WIDTH <= tallest


@pytest.mark.parametrize("seats", range(1, 8))
def test_ordinary_hands_are_legible_on_a_phone(seats: int) -> None:
    """At 300 px wide, lettering of 22 is 9 px high, and the rank in an index of 48 is 8."""
    for round_ in (moment for seed in range(10) for moment in played(seats, seed)):
        for seat, place in zip(round_.seats, lay_out(round_).seats, strict=True):
            assert all(hand.fan.size.index_height >= 48 for hand in place.hands)
            said_in = list(zip(captions.tags(seat, round_), place.tags, strict=True))
            for hand, spot in zip(seat.hands, place.hands, strict=True):
                if spot.total and (result := captions.result(hand, round_)):
                    said_in.append((result, spot.line))
            for caption, box in said_in:
                assert fit(caption.wordings, pill_text_size(box.height), box.width - 2)[1] >= 22


def test_the_dealers_turn_is_drawn_a_card_at_a_time_without_the_result() -> None:
    settled = view(told("QH 6H JH 5S 4D 9D", "stand"))
    beats = [beat(settled, cards) for cards in (2, 3, 4)]
    assert [captions.dealer_total(each).wordings[0] for each in beats] == ["11", "15", "BUST 24"]
    assert [len(lay_out(each).dealer.fan.cards) for each in beats] == [2, 3, 4]
    assert len({draw_table(each) for each in (*beats, settled)}) == 4
    assert len({lay_out(each).height for each in (*beats, settled)}) == 1
    assert not any(said(each) for each in beats)
    assert describe_table(beats[0]).endswith(
        "Dealer has 11 (6 of hearts, 5 of spades). Alice: 20 (queen of hearts, jack of hearts), bet 50."
    )


def test_a_double_shows_where_split_hands_lie_one_above_another() -> None:
    round_ = crowded([2] * 4, 3)
    seat = round_.seats[0]
    doubled, plain = (
        replace(seat, hands=tuple(replace(hand, doubled=state) for hand in seat.hands))
        for state in (True, False)
    )
    assert len({draw_table(replace(round_, seats=(each,) * 4)) for each in (doubled, plain)}) == 2


def test_the_hand_to_move_is_marked() -> None:
    round_ = view(told("9S 6D 7H KC"))
    seat = round_.seats[0]
    waiting = replace(round_, seats=(replace(seat, hands=(replace(seat.hands[0], active=False),)),))
    assert draw_table(round_) != draw_table(waiting)


def said(round_: RoundView) -> list[str]:
    seat = round_.seats[0]
    all_captions = [*(captions.result(hand, round_) for hand in seat.hands), *captions.tags(seat, round_)]
    return [caption.wordings[0] for caption in all_captions if caption]


@pytest.mark.parametrize(
    ("cards", "moves", "side_bet", "expected"),
    [
        ("AS 6D KH 9C", "", 0, ["BLACKJACK +7.5"]),
        ("10S KD 6H 9C", "surrender", 0, ["SURRENDER −2.5"]),
        ("10S AD 6H KC", "insure", 0, ["LOSE −5", "Insurance +5"]),
        ("10S AD 6H 5C", "insure", 0, ["Insured"]),
        ("QH 9H 9H KS", "stand", 2, ["PUSH", "21+3 flush +10"]),
        ("8S 6D 8H AC 3C KH 9D", "split double", 2, ["21+3 −2"]),
    ],
)
def test_results_and_side_bets_are_captioned(
    cards: str, moves: str, side_bet: int, expected: list[str]
) -> None:
    assert said(view(told(cards, moves, bets=[5], side_bet=side_bet))) == expected


def test_an_aborted_round_shows_no_winnings() -> None:
    round_ = told("QH 9H 9H KS", side_bet=2)
    round_.abort()
    assert said(view(round_)) == ["RETURNED", "21+3"]
    assert "+10" not in describe_table(view(round_))


def test_a_round_aborted_before_the_deal_can_be_drawn() -> None:
    round_ = Round(VEGAS, lambda: DECK[0])
    round_.bet(CHIP)
    round_.abort()
    assert Image.open(BytesIO(draw_table(view(round_)))).width == WIDTH
    assert "aborted" in describe_table(view(round_))
