from dataclasses import replace

import pytest

from blackjack.chips import CHIP, MAX_AMOUNT
from blackjack.seat import Player
from cogs.picture import describe_table, draw_table
from cogs.picture.alt_text import MAX_LENGTH
from cogs.picture.amounts import brief
from cogs.picture.lettering import shorten, text_width
from cogs.picture.names import drawn_name
from tests.cogs.picture.rounds import PLAYERS, crowded, played, told, view


@pytest.mark.parametrize(
    ("name", "username", "drawn"),
    [
        ("Chloe\u0301", "chloe", "Chloé"),
        ("Дмитрий", "dima", "Дмитрий"),
        ("𝓐𝓷𝓷", "ann_1", "Ann"),
        ("山田", "yamada", "yamada"),
        ("Ann 😀", "ann_1", "Ann"),
        ("꧁༺Ann༻꧂", "ann_1", "Ann"),
        ("★彡Ann😀Lee彡★", "ann_1", "Ann Lee"),
        ("Taro (山田)", "yamada", "Taro"),
        ("J🔥", "jay", "J"),
        ("山田x99", "yamada", "yamada"),
        ("مريم", "maryam", "maryam"),
        ("山田", "", "Seat 3"),
        ("🎰", "山田", "Seat 3"),
        ("\u200b\u2800", "blank", "blank"),
        ("\u202eBob\x00\nSmith\ud800", "bob", "Bob Smith"),
        ("X" + "\u0336\u0359\u035c" * 9 + "q", "zalgo", "Xq"),
    ],
    ids=ascii,
)
def test_the_name_that_is_drawn(name: str, username: str, drawn: str) -> None:
    assert drawn_name(Player(1, name, username), "Seat 3") == drawn


def test_the_picture_falls_back_but_the_alt_text_keeps_the_real_name() -> None:
    round_ = view(told("9S 6D 7H KC"))
    real, plain = (
        replace(round_, seats=(replace(round_.seats[0], player=Player(1, name, "yamada")),))
        for name in ("山田", "yamada")
    )
    assert draw_table(real) == draw_table(plain) != draw_table(round_)
    assert "山田" in describe_table(real)


def told_of(player: Player) -> str:
    round_ = view(told("9S 6D 7H KC"))
    return describe_table(replace(round_, seats=(replace(round_.seats[0], player=player),)))


@pytest.mark.parametrize(
    "name", ["\u3164", "\uffa0 \u115f", "\u2800", "\u200b\u2060", "\u034f\ufe0f", "\U000e0020"], ids=ascii
)
def test_an_invisible_name_gives_way_to_the_username(name: str) -> None:
    assert drawn_name(Player(1, name, "ghost"), "Seat 1") == "ghost"
    assert ". ghost: 16" in told_of(Player(1, name, "ghost"))


@pytest.mark.parametrize("name", ["مريم", "שרה"], ids=ascii)
def test_a_right_to_left_name_is_isolated_in_the_alt_text(name: str) -> None:
    assert f". \u2068{name}\u2069: 16" in told_of(Player(1, f"\u2069\u202e{name}", "user"))


def test_alt_text_keeps_every_card_and_bet_of_seven_seats() -> None:
    signs = dict(zip("CDHS", "♣♦♥♠", strict=True))
    round_ = crowded([1, 2, 1, 1, 1, 1, 1], 4, bet=500 * CHIP)
    text = describe_table(round_)
    for seat in round_.seats:
        assert seat.player.name[:10] in text
        for hand in seat.hands:
            assert " ".join(card.rank + signs[card.suit] for card in hand.cards) in text
            assert f" {hand.bet // CHIP}, {hand.outcome}" in text
    assert text.count("21+3") == text.count("insurance") == 7


def test_a_long_name_is_shortened_to_fit() -> None:
    short = shorten("W" * 32, 22, 150)
    assert short.startswith("WWW")
    assert short.endswith("…")
    assert text_width(short, 22) <= 150


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        (750, "7.5"),
        (1_250 * CHIP, "1.25K"),
        (-12_599 * CHIP, "−12.5K"),
        (MAX_AMOUNT - 50, "999M"),
        (MAX_AMOUNT, "1B"),
    ],
)
def test_a_brief_amount_never_overstates(amount: int, text: str) -> None:
    assert brief(amount) == text


def test_alt_text_in_play() -> None:
    assert describe_table(view(told("AS KD 7H 9C"), PLAYERS[4])) == (
        "Blackjack, round 1. Dealer Eve shows king of diamonds and a face-down card. "
        "Alice: soft 18 (ace of spades, 7 of hearts), bet 50, to move."
    )


def test_alt_text_at_the_end() -> None:
    assert describe_table(view(told("QH 6H JH KS 9D", "stand", side_bet=5))) == (
        "Blackjack, round 1. Dealer has 25 (6 of hearts, king of spades, 9 of diamonds), bust. "
        "Alice: 20 (queen of hearts, jack of hearts), bet 50, win +50; 21+3 flush +25; net +75."
    )


def test_alt_text_tells_of_every_seat_at_a_full_table() -> None:
    for round_ in (*played(7, seed=1), crowded([2] * 7, 4), crowded([4] * 7, 22)):
        text = describe_table(round_)
        assert len(text) <= MAX_LENGTH
        assert text.endswith(".")
        assert all(player.name[:10] in text for player in PLAYERS)


def test_alt_text_fits_when_every_name_is_emoji() -> None:
    round_ = crowded([4] * 7, 22)
    player = Player(1, "🎰" * 32)
    round_ = replace(
        round_, dealer=player, seats=tuple(replace(seat, player=player) for seat in round_.seats)
    )
    text = describe_table(round_)
    assert len(text.encode("utf-16-le")) <= 2 * MAX_LENGTH
    assert text.count("net") == 7
