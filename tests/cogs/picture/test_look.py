"""Faces, highlights, and what may never be covered or given away."""

from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from blackjack import beats
from blackjack.chips import CHIP
from blackjack.seat import Player
from blackjack.view import RoundView
from cogs.picture import captions, describe_table, draw_table
from cogs.picture.decor import HOUSE, Decor, Highlight
from cogs.picture.encoding import MAX_BYTES
from cogs.picture.layout import lay_out
from cogs.picture.palette import AMBER, BAD, FELT, GOOD, MAROON
from cogs.picture.stickers import stick
from cogs.picture.styles import FELTS
from cogs.picture.table import card_sticker, compose, draw_first_dealer
from tests.cogs.picture.rounds import FULL_DRESS, PLAYERS, avatar, crowded, played, told, view

BIG = Decor(big_win=1000 * CHIP)
DEALER = Player(99, "Mallory")

_PLAYED = st.builds(lambda seats, seed: list(played(seats, seed)), st.integers(1, 7), st.integers(0, 10**6))
_CROWDED = st.builds(
    crowded, st.lists(st.integers(1, 4), min_size=1, max_size=7), st.integers(2, 22), st.integers(0, 99)
)
ROUNDS = _PLAYED.flatmap(st.sampled_from) | _PLAYED.map(lambda moments: moments[-1]) | _CROWDED


def share_of(frame: Image.Image, colour: tuple[int, int, int]) -> float:
    counts = {each: count for count, each in frame.convert("RGB").getcolors()}
    return counts.get(colour, 0) / (frame.width * frame.height)


@settings(max_examples=120, deadline=None)
@given(ROUNDS, st.booleans(), st.sampled_from([None, DEALER]))
def test_nothing_covers_a_card(round_: RoundView, aborted: bool, next_dealer: Player | None) -> None:
    """Dealing the cards again, on top of the finished picture, changes nothing."""
    round_ = replace(round_, aborted=aborted)
    layout, frame = lay_out(round_), compose(round_, FULL_DRESS._replace(next_dealer=next_dealer))
    finished = frame.tobytes()
    hands = [round_.dealer_hand, *(hand for seat in round_.seats for hand in seat.hands)]
    fans = [layout.dealer.fan, *(hand.fan for seat in layout.seats for hand in seat.hands)]
    for hand, fan in zip(hands, fans, strict=True):
        for card, box in zip((*hand.cards, None), fan.cards, strict=False):
            whole = box is fan.cards[-1] or fan.cards[1].left >= fan.cards[0].right
            stick(frame, box, card_sticker(card, fan.size, whole))
    assert frame.tobytes() == finished


@pytest.mark.parametrize("felt", [None, *FELTS])
def test_eight_avatars_keep_their_colours_on_any_felt(felt: str | None) -> None:
    colours = [
        FELT,
        (255, 0, 255),
        (3, 200, 250),
        (224, 172, 105),
        (0, 0, 0),
        (90, 255, 0),
        (9, 9, 99),
        AMBER,
    ]
    avatars = {player.id: avatar(c) for player, c in zip([DEALER, *PLAYERS], colours, strict=True)}
    round_ = replace(next(played(7, seed=1)), dealer=DEALER)
    drawn = Image.open(BytesIO(draw_table(round_, Decor(felt=felt, avatars=avatars)))).convert("RGB")
    layout = lay_out(round_)
    assert [drawn.getpixel(each.plate.face.centre) for each in (layout.dealer, *layout.seats)] == colours


@pytest.mark.parametrize("field", ["ranks", "titles", "stacks", "avatars"])
@pytest.mark.parametrize("seats", [1, 7])
def test_each_part_of_a_seat_is_drawn(field: str, seats: int) -> None:
    round_ = next(played(seats, seed=1))
    assert draw_table(round_, Decor(**{field: getattr(FULL_DRESS, field)})) != draw_table(round_)


@pytest.mark.parametrize(
    ("cards", "moves", "bet", "kind", "banner"),
    [
        ("QH 9H JH KS", "stand", 999, None, None),
        ("QH 9H JH KS", "stand", 1000, Highlight.BIG_WIN, "BIG WIN +1,000"),
        ("AS 6D KH 9C", "", 100, Highlight.BLACKJACK, "BLACKJACK +150"),
        ("AS 6D KH 9C", "", 1000, Highlight.BIG_WIN, "BLACKJACK +1,500"),
        ("AS KD KH AC", "", 1000, None, None),
        ("QH 6H JH 5S KD", "stand", 100, Highlight.BAD_BEAT, "BAD BEAT −100"),
        ("QH 6H 8H 5S KD", "stand", 100, None, None),
        ("QH 6H JH 5S KD", "hit", 100, None, None),
    ],
)
def test_what_is_a_highlight(cards: str, moves: str, bet: int, kind: Highlight, banner: str) -> None:
    (seat,) = view(told(cards, moves, bets=[bet])).seats
    assert BIG.highlight(seat) is kind
    assert (kind and captions.banner(kind, seat).wordings[0]) == banner


@pytest.mark.parametrize(
    ("cards", "colour", "words"),
    [("QH 6H JH KS 9D", AMBER, "big win"), ("QH 6H JH 5S KD", MAROON, "bad beat")],
)
def test_a_highlight_fills_its_seat_and_waits_for_the_result(cards: str, colour: tuple, words: str) -> None:
    settled = view(told(cards, "stand", bets=[4_250_000]))
    assert share_of(compose(settled, BIG), colour) > 0.05 and words in describe_table(settled, BIG)
    for frame in beats.frames(settled):
        assert draw_table(frame, BIG) == draw_table(frame)
        assert share_of(compose(frame, BIG), colour) < 0.005 and words not in describe_table(frame, BIG)


def test_the_dealers_bust_is_good_news_and_their_blackjack_is_bad() -> None:
    assert captions.dealer_total(view(told("QH 6H JH KS 9D", "stand"))).tone == GOOD
    assert captions.dealer_total(view(told("QH KH JH AS"))).tone == BAD


@pytest.mark.parametrize("players", [1, 7])
def test_the_first_dealer_has_a_large_face(players: int) -> None:
    decor = HOUSE._replace(avatars={DEALER.id: avatar((255, 0, 255))})
    drawn = draw_first_dealer(DEALER, PLAYERS[:players], decor)
    assert len(drawn) <= MAX_BYTES and share_of(Image.open(BytesIO(drawn)), (255, 0, 255)) > 0.05
