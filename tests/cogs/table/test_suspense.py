"""The dealer's turn, in beats."""

import gc
import io

import pytest

from blackjack.beats import BEAT_SECONDS
from cogs.kit.layout import Layout
from tests.cogs.table.test_shared_table import deal_two
from tests.support.hall import shoe
from tests.support.stacking import WIN

pytestmark = pytest.mark.usefixtures("paced")

# Alice has 20. The dealer turns 4, and draws to 6, 9, 14 and 24.
LONG_BUST = "10S 2D 10H 2C 2S 3S 5S KD"


async def stand(club, command="blackjack start", cards=LONG_BUST):
    club.stack(cards)
    await club.slash(club.alice, command, bet="100")
    await club.click(club.alice, "Stand")


@pytest.mark.parametrize("command", ["blackjack start", "blackjack solo"])
async def test_three_beats_show_nothing_of_a_result_that_is_already_paid(club, command):
    await stand(club, command)
    assert await club.chips(club.alice) == 1100
    calls = len(club.env.http_requests)
    for line in ("turns `2♣` for **4**…", "draws `5♠` for **14**…", "draws `K♦` for **24**, bust!"):
        table = club.table(club.alice)
        assert line in club.text(table) and "+100" not in club.text(table) and "over" not in club.text(table)
        lit = [label for label, enabled in club.buttons(table).items() if enabled]
        assert lit == (["More"] if "solo" in command else [])
        await club.wait(BEAT_SECONDS + 0.01)
    assert "**Alice** 1,100" in club.text(club.table(club.alice))
    assert len(club.env.http_requests) - calls == 3 and 3 * BEAT_SECONDS <= 3


async def test_pictures_that_were_sent_do_not_wait_in_memory_for_the_collector(club):
    gc.collect()
    gc.disable()
    try:
        await stand(club)
        await club.wait(4)
        kept = gc.get_objects()
    finally:
        gc.enable()
    assert "**Alice** 1,100" in club.text() and club.files(club.table())
    layouts = [each for each in kept if type(each) is Layout]
    assert len(layouts) >= 5 and not any(layout.contents for layout in layouts)
    buffers = [each.getvalue() for each in kept if type(each) is io.BytesIO and not each.closed]
    assert not any(content.startswith(b"\x89PNG") for content in buffers)


async def test_a_hit_is_one_call_and_a_bust_has_no_beats(club):
    club.stack("5S 9D 6H 9C 4S KD")
    await club.start(club.alice, 100)
    calls = len(club.env.http_requests)
    await club.click(club.alice, "Hit")
    await club.click(club.alice, "Hit")
    assert "**Alice** 900" in club.text()
    await club.wait(4)
    assert len(club.env.http_requests) - calls == 2


async def test_a_restart_goes_straight_to_the_result(club):
    await stand(club)
    await club.restart()
    assert "**Alice** 1,100" in club.text()


async def test_a_solo_table_that_a_restart_cut_off_shows_its_result_at_one_tap(club):
    await stand(club, "blackjack solo")
    await club.restart()
    await club.click(club.alice, "More")
    assert "**Alice** 1,100" in club.text(club.table(club.alice))


async def test_a_failed_edit_goes_straight_to_the_result(club):
    await stand(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015, times=1)
    await club.wait(BEAT_SECONDS + 0.01)
    assert "**Alice** 1,100" in club.text()


async def test_a_busy_bot_goes_straight_to_the_result(club, monkeypatch):
    monkeypatch.setattr("bot.runtime.backlog.BUSY_FROM", 0)
    await stand(club)
    assert "**Alice** 1,100" in club.text()


async def test_the_pause_before_the_next_round_starts_when_the_result_shows(club):
    await deal_two(club)
    club.stack("10S 10D 9D 10H 7C 9C")
    for member in (club.alice, club.bob):
        await club.bet(member, 10)
    for member in (club.alice, club.bob):
        await club.click(member, "Stand")
    await club.wait(BEAT_SECONDS + 4.9)
    assert "round 1 is over" in club.text()
    await club.wait(0.2)
    assert "round 2" in club.text()


async def test_a_tournaments_result_waits_for_the_last_beat(club, hall):
    await hall.begin(club.alice, club.bob, rounds=1)
    first, second = hall.seats()
    await club.wait(10)
    club.stack(shoe("WL"))
    for member in (first, second):
        await hall.stake(member, 100)
    for member in (first, second):
        await hall.stand(member)
    assert "The dealer turns" in club.text() and "standings" in hall.text() and "1,100" not in hall.text()
    await club.wait(BEAT_SECONDS + 0.01)
    assert "ends with a stack of 1,100" in club.text() and "standings" not in await hall.shown()


async def test_insurance_is_offered_and_settled_without_a_pause(club):
    club.stack("AS AD KH KC", WIN)
    await club.start(club.alice, rules="vegas")
    await club.click(club.alice, "100")
    assert club.rows()[0] == ["Insure", "Decline"]
    await club.click(club.alice, "Decline")
    assert "Rebet 100" in club.buttons()
