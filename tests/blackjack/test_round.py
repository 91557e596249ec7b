"""Rounds that read like the hand's story. Cards are in the order dealt."""

from collections import Counter
from itertools import combinations_with_replacement
from math import comb, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.cards import DECK, parse_cards
from blackjack.chips import CHIP
from blackjack.errors import Malformed, Refused, WrongPhase
from blackjack.hand import Hand
from blackjack.moves import Move, PlayerHand
from blackjack.record import Record
from blackjack.round import Phase, Round
from blackjack.rules import CHOICES, CLASSIC
from blackjack.shoe import commitment, committed_order, stacked
from blackjack.side_bet import Line, best_line

RULES = st.fixed_dictionaries({key: st.sampled_from(values) for key, values in CHOICES.items()}).map(
    CLASSIC.changed
)


def record(cards, moves="", bets=(100,), side_bets=None, **rules):
    written = {"rules": rules, "bets": list(bets), "cards": cards.split(), "moves": moves.split()}
    return Record.from_json(written | {"side_bets": side_bets})


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("AS AH 10D", 12, False), ("AS 6H", 17, True), ("AS AH 9D", 21, True), ("KS QH 2D", 22, False)],
)
def test_totals(cards, total, soft):
    hand = Hand(parse_cards(cards))
    assert (hand.total, hand.soft) == (total, soft)


STORIES = {
    "18 against 18": (record("10S 10D 8H 8C", "stand"), "push", 0),
    "a win": (record("10S 10D 9H 8C", "stand"), "win", 100),
    "a natural, and the dealer draws nothing": (record("AS 5D KH 6C"), "blackjack", 150),
    "a natural at 6:5": (record("AS 5D KH 6C", bets=[1], blackjack_pays="6:5"), "blackjack", 1.2),
    "two naturals": (record("AS AD KH KC"), "push", 0),
    "the dealer's natural stops play": (record("7S KD 7H AC"), "lose", -100),
    "a bust, and the dealer draws nothing": (record("10S 6D 6H 10C KD", "hit"), "bust", -100),
    "21 ends by itself": (record("7S 10D 7H 10C 7D", "hit"), "win", 100),
    "three-card 21s push": (record("7S 10D 7H 5C 7D 6S", "hit"), "push", 0),
    "the dealer stands on soft 17": (record("10S AD 8H 6C", "stand"), "win", 100),
    "the dealer hits soft 17": (record("10S AD 8H 6C 3S", "stand", hit_soft_17=True), "lose", -100),
    "but stands on A-7": (record("10S AD 9H 7C", "stand", hit_soft_17=True), "win", 100),
    "a double takes one card": (record("2S 10D 3H 7C 4S", "double"), "lose", -200),
    "21 after a split is plain": (record("AS 10D AH 7C KS KH", "split"), "win win", 200),
    "split aces may hit": (record("AS 10D AH 7C 2S KH 8D", "split hit"), "win win", 200),
    "or end by themselves": (
        record("AS 10D AH 7C 2S AD", "split", hit_split_aces=False, resplit_aces=False),
        "lose lose",
        -200,
    ),
    "or only split again": (
        record("AS 10D AH 7C AD 9H 8S 7S", "split split", hit_split_aces=False),
        "win win win",
        300,
    ),
    "unlike tens": (record("KS 10D QH 7C 9S 5S", "split stand stand", split_unlike_tens=True), "win lose", 0),
    "a double does not raise a later split's bet": (
        record("8S 10D 8H 7C 3S 8D KS 10S 10H", "split double split stand stand"),
        "win win win",
        400,
    ),
    "surrender": (record("10S 10D 6H 5C", "surrender", bets=[5], surrender=True), "surrender", -2.5),
    "insurance won": (record("10S AD 9H KC", "insure", insurance=True), "lose", 0),
    "insurance lost": (record("10S AD 9H 7C", "insure stand", insurance=True), "win", 50),
    "an insured natural": (record("AS AD KH 7C", "insure", insurance=True), "blackjack", 100),
    "21+3 stands though the hand loses": (record("KS AS QS KC", side_bets=[1], side_bet=True), "lose", -60),
}


@pytest.mark.parametrize(("played", "outcomes", "net"), STORIES.values(), ids=STORIES)
def test_stories(played, outcomes, net):
    round_ = played.replay()
    (seat,) = round_.seats
    assert [outcome for outcome, _ in seat.results] == outcomes.split()
    assert seat.net == round(net * CHIP)
    assert Record.of(round_) == played


def test_a_three_card_21_loses_to_a_dealers_natural():
    hand = PlayerHand(100, parse_cards("7S 7H 7D"))
    assert hand.settle(Hand(parse_cards("AS KS")), CLASSIC) == ("lose", -100)


def test_a_bust_loses_even_if_the_dealer_busts():
    round_ = record("10S 10H 6D 6H 3S 10C KD KS", "hit stand", bets=[10, 20]).replay()
    assert [seat.net for seat in round_.seats] == [-10 * CHIP, 20 * CHIP]


def test_a_split_hand_goes_directly_right_and_both_draw_at_once():
    (seat,) = record("8S 10D 8H 7C 8D 2H 3S 4S", "split split stand stand stand").replay().seats
    assert [" ".join(map(str, hand.cards)) for hand in seat.hands] == ["8S 3S", "8D 4S", "8H 2H"]


@pytest.mark.parametrize(
    "played",
    [
        record("KS 10D QH 7C 2S 2H", "split"),
        record("2S 10D 3H 7C 2H 2D", "hit double"),
        record("8S 10D 8H 7C 3S 3H 3D", "split double", double_after_split=False),
        record("8S 10D 8H 7C 8D 8C 2S 2H", "split split", max_hands=2),
        record("AS 10D AH 7C AD 2C 2S 2H", "split split", resplit_aces=False),
        record("AS 10D AH 7C AD 2C 2S", "split double", hit_split_aces=False),
        record("10S 10D 6H 7C", "surrender"),
        record("8S 10D 8H 7C 8D 7S", "split surrender", surrender=True),
        record("10S AD 6H 7C", "insure"),
        record("10S AD 6H 7C", "stand", insurance=True),
    ],
)
def test_illegal_moves(played):
    with pytest.raises(Malformed, match=f"move {len(played.moves)} .* is illegal"):
        played.replay()


def test_each_transition_is_guarded():
    round_ = Round(CLASSIC, stacked(parse_cards("10S 5D 9H 6C 10D")))
    steps = {
        "bet": lambda: round_.bet(CHIP),
        "deal": round_.deal,
        "stand": lambda: round_.play(Move.STAND),
        "reveal": round_.reveal,
        "draw": round_.draw,
    }
    for name, step in steps.items():
        for other in steps.keys() - {name} - ({"bet"} if name == "deal" else set()):
            with pytest.raises(WrongPhase):
                steps[other]()
        step()
    assert round_.phase is Phase.SETTLE
    with pytest.raises(WrongPhase):
        round_.abort()


def test_an_aborted_round_has_no_winner():
    round_ = record("8S 10D 8H 7C 3S 3H", "split").resume()
    round_.abort()
    assert [(seat.staked, seat.net) for seat in round_.seats] == [(200 * CHIP, 0)]


@given(RULES, st.lists(st.integers(1, 999), min_size=1, max_size=7), st.randoms(use_true_random=True))
def test_any_legal_play_ends_and_replays(rules, bets, random):
    # Few ranks, so that pairs and aces are common.
    cards = [card for card in DECK if card.rank in ("A", "2", "8", "K", "Q")]
    round_ = Round(rules, lambda: random.choice(cards))
    for bet in bets:
        round_.bet(bet * CHIP)
    round_.deal()
    for _ in range(7 * 4 * 21):
        if round_.phase is not Phase.PLAYING:
            break
        legal = round_.legal_moves(round_.turn)
        for illegal in set(Move) - set(legal):
            with pytest.raises(Refused):
                round_.play(illegal)
        round_.play(random.choice(legal))
    round_.play_dealer()

    held = [card for seat in round_.seats for hand in seat.hands for card in hand.cards]
    assert Counter(held + round_.dealer.cards) == Counter(round_.cards)
    again = Record.from_json(Record.of(round_).to_json()).replay()
    for seat, replayed in zip(round_.seats, again.seats, strict=True):
        assert -seat.staked <= seat.net <= max(seat.bet * 3 // 2, seat.on_hands)
        assert (replayed.net, replayed.results) == (seat.net, seat.results)


def test_21_plus_3_has_the_published_counts_for_six_decks():
    counts = Counter()
    for cards in combinations_with_replacement(DECK, 3):
        counts[best_line(*cards)] += prod(comb(6, copies) for copies in Counter(cards).values())
    assert [counts[line] for line in Line] == [1040, 10_368, 25_272, 155_520, 292_896]


def test_the_shuffles_test_vector():
    secret = bytes(range(32))
    assert commitment(secret) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    assert committed_order(secret, "lucky", 1)[:8] == parse_cards("4H 5H 7H 2D QH 5C JH QS")
    six = committed_order(secret, "lucky", 6)
    assert six[:8] == parse_cards("9D AS 4H 2H 5H 4D 4C QD")
    assert Counter(six) == Counter(DECK * 6)
