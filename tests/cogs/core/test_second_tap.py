"""A tap made just after the screen that the member's own last tap caused does nothing."""

import pytest

from blackjack.beats import BEAT_SECONDS
from bot.runtime.gate import Gate
from bot.runtime.taps import Screen, Tap, Tapper
from tests.support.club import READING_SECONDS
from tests.support.stacking import NATURAL, WIN

SOON = 0.4


@pytest.fixture(autouse=True)
def hasty(club):
    club.env.reading_seconds = 0


async def tap(club, label, member=None, message=None, after=READING_SECONDS):
    await club.wait(after)
    return await club.click(member or club.alice, label, message)


async def does_nothing(club, label, message=None):
    calls = len(club.env.http_requests)
    await tap(club, label, message=message, after=SOON)
    (call,) = club.env.http_requests[calls:]
    assert call.json == {"type": 6}


@pytest.mark.parametrize("command", ["blackjack start", "blackjack solo"])
async def test_hit_does_not_hit_again_and_the_tap_after_reading_counts(club, command):
    club.stack("5S 9D 6H 9C 9S KD")
    await club.slash(club.alice, command, bet="100")
    await tap(club, "Hit")
    await does_nothing(club, "Hit")
    await tap(club, "Stand", after=READING_SECONDS - SOON)
    assert await club.chips(club.alice) == 1100


async def test_stand_after_a_split_does_not_stand_the_next_hand(club):
    club.stack("8S 9D 8H 9C 2S 3S")
    await club.start(club.alice, 100)
    await tap(club, "Split")
    await tap(club, "Stand")
    await does_nothing(club, "Stand")
    assert await club.in_play() == 200


@pytest.mark.parametrize(("label", "chips"), [("Rebet", 1300), ("×2", 1450)])
async def test_a_bet_that_a_natural_ends_stakes_no_other_round(club, label, chips):
    club.stack(NATURAL, NATURAL, WIN)
    await club.start(club.alice, 100)
    await tap(club, label)
    await does_nothing(club, label)
    assert (await club.chips(club.alice), await club.in_play()) == (chips, 0)


@pytest.mark.parametrize("under_the_finger", ["Surrender", "Split"])
async def test_a_bet_makes_no_move(club, under_the_finger):
    club.stack("KS 9D KH 9C")
    await club.start(club.alice, rules="vegas")
    await tap(club, "100")
    await does_nothing(club, under_the_finger)
    assert await club.in_play() == 100


async def test_the_shop_neither_buys_nor_takes_off(club):
    await club.set_chips(club.alice, 5000)
    page = (await club.slash(club.alice, "profile")).response
    await tap(club, "Shop", message=page)
    await does_nothing(club, "Buy", page)
    await club.alice.select(page, ["back.deco"], custom_id="look")
    assert club.env.http_requests[-1].json == {"type": 6} and await club.chips(club.alice) == 5000

    await tap(club, "Buy", message=page)
    await does_nothing(club, "Stop using", page)
    assert await club.chips(club.alice) < 5000


async def test_a_new_private_message_is_a_screen_too(club):
    await club.start(club.alice)
    menu = (await tap(club, "More")).response
    await does_nothing(club, "Cash out", menu)
    await tap(club, "More")
    await does_nothing(club, "100", club.table())


async def test_taps_made_before_the_first_one_is_drawn_make_one_move_and_no_complaint(club):
    club.stack("5S 9D 6H 9C 2S 3S")
    await club.start(club.alice, 100)
    await club.wait(READING_SECONDS)
    results = await club.clicks(*[(club.alice, club.id_of("Hit"))] * 3)
    assert "2 of spades), bet" in club.text()
    assert [(result.acknowledged, club.told(result)) for result in results] == [(True, "")] * 3


@pytest.mark.usefixtures("paced")
@pytest.mark.parametrize("command", ["blackjack start", "blackjack solo"])
async def test_the_result_after_the_dealers_beats_is_the_members_own_screen(club, command):
    club.stack(WIN, WIN)
    await club.slash(club.alice, command, bet="100")
    await tap(club, "Stand")
    await club.wait(BEAT_SECONDS + 0.01)
    await does_nothing(club, "Rebet")
    await tap(club, "Rebet", after=READING_SECONDS - SOON)
    assert await club.in_play() == 100


@pytest.mark.usefixtures("paced")
async def test_others_taps_and_others_screens_are_not_affected(club):
    club.stack("10S 10D 9D 10H 10C 9C")
    for member in (club.alice, club.bob):
        await club.start(member)
    await tap(club, "100")
    await tap(club, "100", club.bob, after=0)
    await tap(club, "Stand")
    await tap(club, "Stand", club.bob, after=0)
    await tap(club, "Rebet", after=BEAT_SECONDS + 0.01)
    assert (await club.chips(club.alice), await club.in_play()) == (1000, 100)


async def test_a_screen_that_a_timer_drew_takes_a_tap_at_once(club):
    club.stack(WIN, WIN)
    await club.start(club.alice)
    await tap(club, "100")
    assert "1,100 chips" in club.told(await tap(club, "More", after=120.1))


async def test_a_tap_whose_response_failed_can_be_made_again(club):
    await club.start(club.alice)
    club.env.inject_error("POST", "/interactions/*", status=503)
    await club.alice.click(club.table(), custom_id=club.id_of("More"))
    assert (await tap(club, "More", after=SOON)).response.ephemeral


@pytest.mark.parametrize("state", ["unconfirmed", "confirmed", "drawn again since", "by another process"])
@pytest.mark.parametrize(("made_at", "second"), [(101.9995, True), (102.1, True), (102.7, False)])
async def test_a_tap_is_judged_the_same_whenever_it_arrives(state, made_at, second):
    tapper, first, drawn = Tapper(), Tap(100, "hit", Screen(1, 90)), Screen(1, 102)
    if state == "by another process":
        tapper.count_elsewhere(first)
        assert await tapper.is_second(Tap(made_at, "stand", drawn)) is second
        return
    tapper.count(first)
    tapper.expect_screen("its handler")
    if state != "unconfirmed":
        tapper.was_shown(drawn)
    if state == "drawn again since":
        tapper.was_shown(Screen(1, 103))
    assert await tapper.is_second(Tap(made_at, "stand", drawn)) is second


def test_only_the_latest_members_are_remembered():
    gate = Gate(60)
    gone, regular = gate.tapper_of(0), gate.tapper_of(1)
    for user_id in range(2, 5000):
        gate.tapper_of(user_id)
        assert gate.tapper_of(1) is regular
    assert gate.tapper_of(0) is not gone
