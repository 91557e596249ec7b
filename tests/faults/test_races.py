"""Things that happen at one instant have one right result."""

import asyncio
import re

import pytest

from blackjack.seat import Player
from bot.runtime.backlog import MAX_WAITING, Busy
from bot.service import tables
from bot.service.work import Caller
from tests.faults.helpers import bet_waiting, commands_at_once
from tests.support.stacking import LOSE, NATURAL, WIN

FIVE_SIX = "5S 9D 6H 9C 2S 3S 4S"


def in_turn(club):
    return re.search(r"\(([^()]*)\)[^().;]*to move", club.text())[1]


async def test_a_double_click_hits_once(club):
    club.stack(FIVE_SIX)
    await club.start(club.alice, 100)
    results = await club.clicks(*[(club.alice, club.id_of("Hit"))] * 5)
    assert "2 of spades), bet" in club.text()
    assert all(result.acknowledged for result in results)
    assert sum("moved on" in club.told(result) for result in results) == 1


async def test_a_double_click_does_not_land_on_the_next_split_hand(club):
    club.stack("8S 9D 8H 9C 2S 3S")
    await club.start(club.alice, 100)
    await club.click(club.alice, "Split")
    await club.clicks(*[(club.alice, club.id_of("Stand"))] * 2)
    assert in_turn(club) == "8 of hearts, 3 of spades"


async def test_two_different_moves_at_once_make_one(club):
    club.stack(FIVE_SIX)
    await club.start(club.alice, 100)
    await club.clicks((club.alice, club.id_of("Hit")), (club.alice, club.id_of("Double")))
    assert "2 of spades), bet" in club.text() and "bet 100" in club.text() and await club.in_play() == 100


async def test_a_double_tap_on_a_bet_that_settles_at_once_bets_once(club):
    club.stack(NATURAL, NATURAL)
    await club.start(club.alice)
    await club.clicks(*[(club.alice, club.id_of("100"))] * 2)
    assert await club.chips(club.alice) == 1150


async def test_a_redelivered_click_counts_once_even_after_a_restart(club):
    club.stack(FIVE_SIX)
    await club.start(club.alice, 100)
    (hit,) = await club.clicks((club.alice, club.id_of("Hit")), deliveries=3)
    await club.restart()
    club.env.backend.emit("INTERACTION_CREATE", club.last_payload)
    await club.env.settle()
    assert "2 of spades), bet" in club.text() and club.told(hit) == ""


async def test_a_redelivered_command_stakes_once(club):
    club.stack(NATURAL, NATURAL)
    await commands_at_once(club, (club.alice, club.channel, "blackjack start", {"bet": "100"}), deliveries=3)
    assert await club.chips(club.alice) == 1150


@pytest.mark.parametrize("timer_first", [False, True])
async def test_of_a_click_and_the_timer_only_the_first_counts(club, timer_first):
    club.stack("8S 9D 8H 9C 2S 3S 4S")
    await club.start(club.alice, 100)
    await club.click(club.alice, "Split")
    hit = club.id_of("Hit")
    await club.wait(121 if timer_first else 110)
    (click,) = await club.clicks((club.alice, hit))
    await club.wait(20)

    assert ("moved on" in club.told(click)) == timer_first
    assert in_turn(club) == (
        "8 of hearts, 3 of spades" if timer_first else "8 of spades, 2 of spades, 4 of spades"
    )


async def test_a_timer_that_has_rung_does_nothing_if_a_bet_gets_in_first(club):
    club.stack("5S 7S 9D 6H 7H 9C")
    await bet_waiting(club)
    bob = Caller(club.guild.id, club.channel.id, Player(club.bob.id, "Bob"), cause=1)

    async def slow_look_up(*_):
        await tables.start(club.casino, bob, bet="50")
        return []

    club.casino.platform.who_left = slow_look_up
    await club.wait(21)
    assert await club.in_play() == 150 and in_turn(club) == "5 of spades, 6 of hearts"


async def test_two_members_for_the_last_seat(club):
    for number in range(6):
        await club.start(club.member(f"Guest{number}"))
    first, second = await club.clicks((club.alice, club.id_of("100")), (club.bob, club.id_of("100")))
    assert club.told(first) == "" and "is full" in club.told(second)
    assert "Alice" in club.text() and "Bob" not in club.text() and await club.in_play() == 100


async def test_two_bets_at_one_instant_both_count(club):
    club.stack("5S 7S 9D 6H 7H 9C")
    await club.start(club.alice)
    await club.start(club.bob)
    await club.clicks((club.alice, club.id_of("100")), (club.bob, club.id_of("50")))
    assert await club.in_play() == 150 and "**Alice**'s turn" in club.text()


async def test_two_members_opening_one_channel_share_a_table(club):
    await commands_at_once(
        club, *((member, club.channel, "blackjack start", {}) for member in (club.alice, club.bob))
    )
    (table,) = club.tables()
    assert "Alice" in club.text(table) and "Bob" in club.text(table)


async def test_one_bankroll_cannot_be_staked_in_two_channels(club):
    club.stack(LOSE, LOSE)
    channels = club.channel, club.guild.create_text_channel("lounge")
    results = await commands_at_once(
        club, *((club.alice, c, "blackjack start", {"bet": "800"}) for c in channels)
    )
    assert sum("You have 200 chips" in club.told(result) for result in results) == 1
    assert (await club.chips(club.alice), await club.in_play()) == (200, 800)


async def test_many_dailies_at_once_pay_one(club):
    results = await commands_at_once(club, *[(club.alice, club.channel, "daily", {})] * 20)
    assert sum("You've had today's" in club.told(result) for result in results) == 19
    assert await club.chips(club.alice) == 1200


async def test_many_cashouts_at_once_refund_once(club):
    await bet_waiting(club)
    results = await commands_at_once(club, *[(club.alice, club.channel, "cashout", {})] * 20)
    assert sum("You cashed out" in club.told(result) for result in results) == 1
    assert (await club.chips(club.alice), await club.in_play()) == (1000, 0)


async def test_many_cashouts_in_a_hand_pay_it_once(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await commands_at_once(club, *[(club.alice, club.channel, "cashout", {})] * 20)
    assert await club.chips(club.alice) == 1100 and club.buttons() == {}


@pytest.mark.parametrize("bot_settings", [{"rate_limit": 10}])
async def test_a_flood_is_refused_without_the_database_and_others_play_on(club):
    await club.start(club.bob)
    join, bet, transactions = club.id_of("Join"), club.id_of("100"), []
    write = club.casino.database.write
    club.casino.database.write = lambda *args, **options: transactions.append(args) or write(*args, **options)

    *flood, bobs = await club.clicks(*[(club.alice, join)] * 200, (club.bob, bet))
    refused = sum("too fast" in club.told(result) for result in flood)
    assert refused >= 180 and len(transactions) == 201 - refused
    assert bobs.acknowledged and club.told(bobs) == "" and await club.in_play() == 100

    await club.wait(10)
    assert "You have" in club.told(await club.slash(club.alice, "balance"))


async def test_past_a_full_queue_members_are_refused_and_timers_still_wait(club):
    def ask(**options):
        return club.casino.transact(club.guild.id, lambda work: "done", **options)

    asked = [*(ask() for _ in range(MAX_WAITING + 1)), ask(never_shed=True)]
    *queued, refused, timer = await asyncio.gather(*asked, return_exceptions=True)
    assert {*queued, timer} == {"done"} and isinstance(refused, Busy)
