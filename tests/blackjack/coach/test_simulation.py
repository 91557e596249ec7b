from collections import Counter
from random import Random
from statistics import fmean, stdev

import pytest

from blackjack.cards import DECK
from blackjack.chips import CHIP
from blackjack.coach import advise, chart, house_edge
from blackjack.moves import Move
from blackjack.round import Round
from blackjack.rules import CLASSIC, PRESETS, RuleSet
from blackjack.shoe import stacked
from blackjack.simulation import BATCH_ROUNDS, Batch, LazyShoe, Tally, batches, play_batch
from tests.blackjack.coach.figures import card, cards


def test_a_shoe_deals_each_card_once_and_then_starts_afresh():
    shoe = LazyShoe(RuleSet(decks=2), "seed")
    for _ in range(2):
        assert Counter(shoe.draw() for _ in range(104)) == Counter(DECK * 2)


@pytest.mark.parametrize(("dealt", "kept"), [(26, True), (27, False)])
def test_a_shoe_is_replaced_once_the_cut_card_has_come_out(dealt, kept):
    shoe = LazyShoe(RuleSet(decks=1, penetration=50), "seed")
    seen = {shoe.draw() for _ in range(dealt)}
    shoe.end_round()
    assert seen.isdisjoint(shoe.draw() for _ in range(52 - dealt)) is kept


def test_batches_cover_the_rounds_and_never_share_a_seed():
    work = [batch for seed in (1, 2) for batch in batches(CLASSIC, chart(CLASSIC), BATCH_ROUNDS + 7, seed)]
    assert [batch.rounds for batch in work] == [BATCH_ROUNDS, 7] * 2
    assert len({batch.seed for batch in work}) == 4


def test_a_tally_gives_the_mean_and_its_error():
    nets = [150, -100, -100, 0, -200]
    tally = sum((Tally(1, net, net**2) for net in nets), Tally())
    assert tally.edge == pytest.approx(-fmean(nets) / CHIP)
    assert tally.standard_error == pytest.approx(stdev(nets) / len(nets) ** 0.5 / CHIP)


@pytest.mark.parametrize("preset", PRESETS)
def test_chart_play_lands_near_the_exact_edge(preset):
    rules = PRESETS[preset]
    tally = play_batch(Batch(rules, chart(rules), preset, 30_000))
    assert tally.edge == pytest.approx(house_edge(rules), abs=4 * tally.standard_error)


def test_classic_split_aces_win_on_the_real_round_what_the_coach_says():
    # No outside figure covers split aces that may hit, and they are too rare to show in the edge.
    dealt = cards("A 6 A")
    rest = list((Counter(DECK * CLASSIC.decks) - Counter(dealt)).elements())
    random = Random(1)
    tally = Tally()
    for _ in range(20_000):
        round_ = Round(CLASSIC, stacked(dealt + random.sample(rest, 32)))
        round_.bet(CHIP)
        round_.deal()
        while round_.hand:
            round_.play(chart(CLASSIC).move(round_.hand, card("6"), round_.legal_moves(0)))
        round_.play_dealer()
        tally += Tally(1, round_.seats[0].net, round_.seats[0].net ** 2)
    exact = advise(CLASSIC, cards("A A"), card("6")).ev[Move.SPLIT]
    assert -tally.edge == pytest.approx(exact, abs=4 * tally.standard_error)
