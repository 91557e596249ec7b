"""Early moves, late taps, beats, tells, passing the deal and the recap, on the table alone."""

from dataclasses import replace
from fractions import Fraction

import pytest

from blackjack import beats
from blackjack.chips import CHIP
from blackjack.errors import AboveMaximum, CannotAffordBet, Refused, Why
from blackjack.moves import Move
from blackjack.rules import PRESETS
from blackjack.seat import News
from blackjack.shoe import Chance
from blackjack.table import timers
from blackjack.table.commands import (
    Bet,
    CashOut,
    DealerStep,
    Expire,
    Forget,
    GiveTell,
    Join,
    OfferToDeal,
    PassDeal,
    PickDealer,
    Play,
    Resume,
    TakeHint,
    apply,
)
from blackjack.table.snapshot import write_table
from blackjack.table.state import Table
from blackjack.table.step import Purse, Step
from blackjack.tell import Tell
from blackjack.terms import BettingOrder, Terms
from blackjack.view import Stage
from tests.blackjack.table.test_table import PLAYERS, Session
from tests.support.stacking import LOSE, NATURAL, WIN, Stacked

ONE, TWO, THREE = PLAYERS[:3]
# 12, 11 and 20, against 17. Then a 5 and a 9.
THREE_SEATS = "10S 6S 10D 9D 2H 5H 10H 8C 5C 9S"


def dealt(shoes, players=(ONE,), preset="classic", **terms):
    chance = Stacked()
    chance.stack(*shoes.split(","))
    session = Session(PRESETS[preset], chance)
    session.table.terms = replace(session.table.terms, **terms)
    session.do(*(Bet(player, "10") for player in players))
    return session


def tap(session, player, move, moment=None):
    return session.do(Play(player, move, moment or session.view.moment))


def refused(session, *orders):
    with pytest.raises(Refused) as refusal:
        session.do(*orders)
    return refusal.value.why


def news(session):
    return [(told.news, told.name) for told in session.view.notices]


def test_early_moves_leave_the_same_record_as_waiting():
    patient, eager = (dealt(THREE_SEATS, PLAYERS[:3]) for _ in range(2))
    tap(patient, ONE, Move.HIT)
    tap(patient, ONE, Move.STAND)
    patient.do(TakeHint(TWO, patient.view.moment))
    tap(patient, TWO, Move.DOUBLE)
    waited = tap(patient, THREE, Move.STAND).finished

    deadline = eager.view.deadline
    eager.now += 5
    tap(eager, THREE, Move.STAND)
    tap(eager, TWO, Move.HIT)
    eager.do(TakeHint(TWO, eager.view.moment))
    tap(eager, TWO, Move.DOUBLE)
    assert [seat.ready for seat in eager.view.seats] == [False, True, True]
    assert (len(eager.table.round.cards), eager.escrow, eager.view.deadline) == (8, 30 * CHIP, deadline)
    tap(eager, ONE, Move.HIT)
    assert tap(eager, ONE, Move.STAND).finished == waited and waited.hinted == (2,)


def test_an_early_move_is_checked_again_when_its_turn_comes():
    session = dealt(THREE_SEATS, PLAYERS[:3])
    assert refused(session, Play(TWO, Move.SPLIT, session.view.moment)) is Why.NOT_A_PAIR
    tap(session, TWO, Move.DOUBLE)
    session.free[TWO.id] = 0
    tap(session, ONE, Move.STAND)
    assert session.view.turn == TWO and news(session) == [(News.EARLY_MOVE_DROPPED, "P2")]
    tap(session, TWO, Move.HIT)
    assert news(session) == []


def test_a_tap_is_good_while_the_tappers_own_hand_is_unchanged():
    session = dealt(THREE_SEATS, PLAYERS[:3])
    seen = session.view.moment
    tap(session, ONE, Move.STAND, seen)
    tap(session, TWO, Move.HIT, seen)
    assert refused(session, Play(TWO, Move.HIT, seen)) is Why.STALE
    assert refused(session, Play(ONE, Move.HIT, session.view.moment)) is Why.HAND_IS_OVER
    assert session.table.round.moves == [Move.STAND, Move.HIT]


def test_a_tap_from_before_the_deal_or_the_insurance_is_stale():
    session = dealt(f"{WIN},10S AD 10H 7C", preset="vegas")
    last_round = session.view.moment
    tap(session, ONE, Move.STAND)
    session.do(Bet(ONE, None))
    offered = session.view.moment
    tap(session, ONE, Move.DECLINE)
    for moment in (last_round, offered):
        assert refused(session, Play(ONE, Move.STAND, moment)) is Why.STALE


def test_a_bet_tapped_too_late_for_its_round_is_not_placed_on_the_next():
    session = dealt(WIN)
    assert refused(session, Bet(TWO, "10", for_round=1)) is Why.BETS_CLOSED
    assert refused(session, Bet(ONE, "10", for_round=1)) is Why.ALREADY_BET


@pytest.mark.parametrize(("times", "bet"), [(1, 10), (2, 15), (Fraction(1, 2), 6)])
def test_a_rebet_keeps_within_the_limits(times, bet):
    session = dealt(f"{NATURAL},{WIN}", min_bet=6 * CHIP, max_bet=15 * CHIP)
    session.do(Bet(ONE, None, times=times))
    assert session.escrow == bet * CHIP


def test_a_bet_over_two_limits_is_told_the_lower():
    session = dealt(NATURAL, max_bet=50 * CHIP)
    with pytest.raises(AboveMaximum):
        session.do(Bet(ONE, "500"))
    session.free[ONE.id] = 20 * CHIP
    with pytest.raises(CannotAffordBet):
        session.do(Bet(ONE, "500"))


def test_the_table_tells_of_a_hand_that_the_timer_stood_and_a_bet_that_came_back():
    session = dealt(THREE_SEATS, PLAYERS[:3])
    session.wait()
    session.do(Bet(THREE, "5"), CashOut(THREE))
    assert news(session) == [(News.TIMER_STOOD, "P1"), (News.BET_RETURNED, "P3")]


@pytest.mark.parametrize(
    ("shoe", "move", "totals"),
    [
        (WIN, Move.STAND, [18]),
        ("10S 9D 10H 5C 4S", Move.STAND, [14, 18]),
        ("10S 2D 10H 2C 3S 4S 5S KS", Move.STAND, [4, 16, 26]),
        ("10S 9D 10H 5C 4S", Move.HIT, []),
    ],
)
def test_beats_show_no_result_and_hold_back_the_next_round(shoe, move, totals):
    session = dealt(shoe, paced=True)
    session.do(Bet(ONE, "10"))
    tap(session, ONE, move)
    view, held = session.view, len(totals) * beats.BEAT_SECONDS
    assert view.result_at == held < 3 and timers.due(session.table) == held + timers.PAUSE_SECONDS
    if totals:
        frames = beats.frames(view.round)
        assert [frame.dealer_hand.total for frame in frames] == totals
        assert not any(f.settled or f.seats[0].net or f.seats[0].hands[0].outcome for f in frames)
        session.do(Bet(ONE, "20"))
        assert session.view.stage is Stage.BETTING
        session.do(Resume())
        assert session.view.result_at == 0


def three_deals(shoes="", willing=(TWO, THREE)):
    session = Session(PRESETS["classic"], Stacked(), member_deals=True)
    session.table.chance.random.dealer = "P3"
    session.table.chance.stack(*shoes.split(","))
    session.do(
        *((OfferToDeal if player in willing else Join)(player) for player in (TWO, THREE)), PickDealer(TWO)
    )
    return session


def step(session):
    return session.do(DealerStep(THREE, session.view.moment))


@pytest.mark.parametrize(("tell", "on_17", "on_16"), [("strong", 0, 1), ("weak", 1, 0), ("none", 0, 0)])
def test_a_tell_gives_nothing_away_until_the_reveal(tell, on_17, on_16):
    before = []
    for hole, bluffs in (("7C", on_17), ("6C", on_16)):
        session = three_deals(f"10S 10D 10H {hole} 2S")
        session.do(Bet(TWO, "10"))
        step(session)
        assert refused(session, GiveTell(TWO, Tell(tell), 1)) is Why.NOT_THE_DEALER
        session.do(GiveTell(THREE, Tell(tell), 1))
        assert refused(session, GiveTell(THREE, Tell.WEAK, 1)) is Why.ONE_TELL
        tap(session, TWO, Move.STAND)
        before.append(session.view)
        while session.view.in_play:
            step(session)
        assert session.view.bluffed == session.view.bank.sitting.bluffs == bluffs
        assert refused(session, GiveTell(THREE, Tell.WEAK, 1)) is Why.TOO_LATE_FOR_A_TELL
    assert before[0] == before[1]


def test_a_dealer_with_no_successor_keeps_the_deal():
    assert refused(three_deals(willing=[THREE]), PassDeal(THREE)) is Why.NO_SUCCESSOR
    session = three_deals(LOSE)
    session.do(Bet(TWO, "199"))
    step(session)
    session.do(PassDeal(THREE))
    tap(session, TWO, Move.STAND)
    step(session)
    assert session.view.bank.dealer == THREE and news(session) == [(News.DEAL_KEPT, "P3")]


def test_the_deal_passes_while_the_bank_is_held():
    session = three_deals()
    session.do(Bet(TWO, "10"))
    session.do(PassDeal(THREE))
    assert session.view.bank.dealer == TWO and session.escrow == 0
    assert news(session) == [(News.BET_RETURNED, "P2"), (News.DEALER_DRAWN, "P2")]


def test_the_bot_gives_the_deal_back_to_a_member_who_offers():
    session = three_deals()
    session.do(CashOut(THREE))
    assert news(session) == [(News.LEFT, "P3"), (News.BOT_DEALS, "")]
    session.do(Join(ONE), Bet(ONE, "10"))
    assert session.view.bank is None
    session.do(OfferToDeal(TWO))
    assert session.view.bank.dealer == TWO and session.escrow == 0
    assert (News.BOT_DEALS, "") not in news(session)


def test_the_recap_adds_up_sittings_and_forgets_who_asks():
    session = dealt("AS 10S 10D KH 9H 10C,10S 10H 10D 10H 8H KC AS," + NATURAL, (ONE, TWO))
    tap(session, TWO, Move.STAND)
    session.do(CashOut(ONE), Bet(ONE, "10"), Bet(TWO, "10"))
    tap(session, TWO, Move.STAND)
    tap(session, ONE, Move.STAND)
    session.do(CashOut(TWO), Bet(ONE, "2"))
    assert session.view.recap is None
    recap = session.table.recap
    assert (recap.biggest_win.player, recap.biggest_win.net) == (ONE, 15 * CHIP)
    assert (recap.worst_beat.player, recap.worst_beat.total) == (TWO, 19)

    session.do(Forget(TWO.id), CashOut(ONE))
    assert [(score.player, score.net) for score in session.view.recap.scores] == [(ONE, 8 * CHIP)]
    assert "P2" not in write_table(session.table)


def test_an_early_bet_cuts_the_shoe_when_the_timer_places_the_others():
    table = Table.open(Terms(order=BettingOrder.IN_TURN, rounds=5), Chance(), 0, players=(ONE, TWO))
    purse = Purse({ONE.id: 100 * CHIP, TWO.id: 100 * CHIP})
    apply(table, Step(0, purse, cause=77), Bet(TWO, "10"))
    apply(table, last := Step(timers.due(table), purse), Expire())
    [shoe] = table.shoes.live or [retired.shoe for retired in last.retired]
    assert shoe.cut == "77"
