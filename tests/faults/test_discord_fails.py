"""Messages, channels, permissions and members vanish, and no table or chip is stranded."""

import logging
import re
from collections import Counter
from functools import partial

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.service import tables
from cogs.kit.message_registry import MAX_REPOSTS
from tests.faults.helpers import bet_waiting
from tests.support.stacking import LOSE, WIN

A_LONG_TIME = 3600
DEALERS_NATURAL = "10S 10D 8H AC"
CALLBACK, POST, EDIT = ("POST", "/interactions/*"), ("POST", "/channels/*"), ("PATCH", "/channels/*")


def calls_since(club, start):
    return [call.method for call in club.env.http_requests[start:] if call.path.startswith("/channels/")]


def deny(club, **permissions):
    backend = club.env.backend
    backend.set_overwrite(
        club.channel.id, Overwrite(backend.bot_user.id, 1, 0, discord.Permissions(**permissions).value)
    )


def strip_roles(club):
    backend = club.env.backend
    for role_id in backend.get_guild(club.guild.id).roles:
        backend.edit_role(club.guild.id, role_id, {"permissions": 0})


def refuse_silently(club):
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)


LOSSES = {
    "channel deleted": lambda club, thread: club.env.backend.delete_channel(club.channel.id),
    "thread deleted": lambda club, thread: club.env.backend.delete_channel(thread.id),
    "thread archived": lambda club, thread: club.env.backend.edit_channel(
        thread.id, {}, thread_metadata={"archived": True}
    ),
    "channel hidden": lambda club, thread: deny(club, view_channel=True),
    "thread's channel hidden": lambda club, thread: deny(club, view_channel=True),
    "roles stripped": lambda club, thread: strip_roles(club),
    "bot removed": lambda club, thread: club.env.backend.remove_guild(club.guild.id),
}


@pytest.fixture
async def place(club, loss):
    """The channel, or a thread of it. The bot has only the permissions that everybody has."""
    backend = club.env.backend
    for role_id in backend.get_member(club.guild.id, backend.bot_user.id).role_ids:
        backend.edit_role(club.guild.id, role_id, {"permissions": 0})
    if loss.startswith("thread"):
        backend.create_thread(club.channel.id, "table", club.alice.id)
    await club.env.settle()
    return (club.channel.threads or [club.channel])[0]


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_place_refunds_undealt_bets(club, place, loss):
    club.stack(LOSE)
    await bet_waiting(club, place)
    start = len(club.env.http_requests)
    LOSSES[loss](club, place)
    await club.wait(A_LONG_TIME)
    assert (await club.chips(club.alice), await club.in_play()) == (1000, 0)
    assert not club.casino.open_tables and len(calls_since(club, start)) <= 2


@pytest.mark.parametrize("loss", [*LOSSES, "only a 403"])
async def test_a_lost_place_lets_nobody_off_a_dealt_hand(club, place, loss):
    club.stack(LOSE)
    await club.start(club.alice, 100, channel=place)
    start = len(club.env.http_requests)
    LOSSES[loss](club, place) if loss in LOSSES else refuse_silently(club)
    await club.wait(1)
    assert await club.in_play() == 100
    await club.wait(A_LONG_TIME)
    assert (await club.chips(club.alice), await club.in_play()) == (900, 0)
    # Where nothing tells the bot that the place is lost, it also tries to show the dealer's beat.
    assert not club.casino.open_tables and len(calls_since(club, start)) <= (3 if loss in LOSSES else 4)


async def test_a_place_lost_during_downtime_refunds_undealt_bets(club):
    await bet_waiting(club)
    refuse_silently(club)
    await club.restart(downtime=60)
    assert await club.chips(club.alice) == 1000 and not club.casino.open_tables


async def test_a_harmless_change_of_permissions_leaves_the_table_alone(club):
    await bet_waiting(club)
    deny(club, add_reactions=True)
    await club.wait(1)
    assert await club.in_play() == 100


@pytest.mark.parametrize("loss", ["send_messages"])
async def test_a_missing_permission_is_named_before_any_chip_moves(club, place, loss):
    deny(club, **{loss: True})
    assert "**Send Messages**" in club.told(await club.start(club.alice, 100))
    assert await club.in_play() == 0 and not club.casino.open_tables


async def test_a_refused_picture_gives_way_to_text(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    club.env.inject_error(*EDIT, status=403, code=50013)
    await club.wait(121)
    assert "win +100" in club.text() and club.files(club.table()) == {} and club.buttons()


async def test_a_member_who_has_left_is_not_dealt_to(club):
    club.stack(LOSE)
    await bet_waiting(club)
    await club.start(club.carol, 50)
    club.guild.remove_member(club.alice)
    await club.wait(21)
    assert await club.chips(club.alice) == 1000
    assert await club.in_play() == 50 and "**Carol**'s turn" in club.text()


async def test_a_member_who_leaves_in_a_hand_still_loses_it(club):
    club.stack(LOSE)
    await club.start(club.alice, 100)
    club.guild.remove_member(club.alice)
    await club.wait(A_LONG_TIME)
    assert await club.chips(club.alice) == 900 and not club.casino.open_tables


async def test_a_roll_call_that_fails_sends_nobody_away(club):
    club.stack(LOSE)
    await bet_waiting(club)
    club.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await club.wait(21)
    assert "**Alice**'s turn" in club.text()


@pytest.mark.parametrize("how", ["alone", "in bulk", "unannounced"])
async def test_a_deleted_table_is_posted_again(club, how):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await club.chat(club.bob, 1)
    backend, first = club.env.backend, club.table()
    if how == "alone":
        backend.delete_message(club.channel.id, first.id)
    elif how == "in bulk":
        backend.bulk_delete_messages(club.channel.id, [message.id for message in club.channel.history()])
    else:
        del backend.messages[club.channel.id][first.id]
        await club.restart()
    await club.env.settle()

    (table,) = club.tables()
    assert table.id != first.id
    await club.click(club.alice, "Stand")
    assert await club.chips(club.alice) == 1100


async def test_the_bot_does_not_fight_one_that_deletes_all_it_posts(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    for _ in range(MAX_REPOSTS + 1):
        club.env.backend.delete_message(club.channel.id, club.table().id)
        await club.env.settle()
    assert club.tables() == []
    await club.wait(121)
    assert "win +100" in club.text()


async def test_a_first_response_that_fails_is_posted_to_the_channel(club):
    club.stack(WIN)
    club.env.inject_error(*CALLBACK)
    await club.alice.slash(club.channel, "blackjack start", bet="100")
    await club.click(club.alice, "Stand")
    assert await club.chips(club.alice) == 1100


@pytest.mark.parametrize("command", ["start", "solo"])
async def test_a_loss_whose_drawing_fails_stands_and_is_shown(club, command):
    club.stack(DEALERS_NATURAL)
    club.env.inject_error("PATCH", "*", status=503, times=2)
    await club.slash(club.alice, f"blackjack {command}", bet="all")
    await club.wait(10)
    assert await club.chips(club.alice) == 0 and "−1,000" in club.text(club.table(club.alice))


async def test_a_solo_table_that_cannot_be_brought_back_stakes_nothing(club):
    club.stack(DEALERS_NATURAL)
    await club.slash(club.alice, "blackjack solo")
    club.env.inject_error(*CALLBACK)
    await club.alice.slash(club.channel, "blackjack solo", bet="all")
    await club.wait(10)
    assert await club.chips(club.alice) == 1000


@pytest.mark.parametrize(("command", "status"), [("start", 403), ("start", 503), ("solo", 503)])
@pytest.mark.parametrize("cards", [LOSE, DEALERS_NATURAL])
async def test_a_table_that_never_appears_deals_nothing(club, command, status, cards):
    club.stack(cards)
    await club.set_house(alone_seconds=30)
    club.env.inject_error(*CALLBACK, times=None)
    club.env.inject_error(*POST, status=status, times=None)
    await club.alice.slash(club.channel, f"blackjack {command}", bet="all")
    await club.wait(A_LONG_TIME)
    assert await club.chips(club.alice) == 1000 and not club.casino.open_tables


async def test_a_drawing_is_retried_until_discord_is_back(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    club.env.inject_error(*EDIT, status=503, times=3)
    await club.wait(121)
    assert await club.chips(club.alice) == 1100 and "win" not in club.text()
    await club.wait(30)
    assert "win +100" in club.text()


async def test_after_a_long_outage_a_late_click_redraws_the_table(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    club.env.inject_error(*EDIT, status=503, times=None)
    start = len(club.env.http_requests)
    await club.wait(300)
    # The dealer's beat is tried once and the result six times. The reminder comes and goes.
    assert Counter(calls_since(club, start)) == {"PATCH": 7, "POST": 1, "DELETE": 1}

    assert "moved on" in club.told(await club.click(club.alice, "Hit"))
    assert "win +100" in club.text()


async def test_a_table_posted_twice_because_of_a_kill_keeps_one_live_message(club):
    club.stack("5S 9D 6H 9C 2S")
    await club.start(club.alice, 100)
    (table_id,), first = club.casino.open_tables, club.table()
    await club.casino.transact(club.guild.id, lambda work: tables.note_message(work, table_id, None))
    await club.restart()
    await club.click(club.alice, "Hit")

    await club.click(club.alice, "Hit", first)
    assert club.buttons(first) == {} and "further down" in club.text(first)
    assert len(club.tables()) == 1 and "2 of spades), bet" in club.text()


async def test_a_newer_message_that_a_kill_left_is_taken_up_by_a_click_with_a_private_answer(club):
    await club.slash(club.alice, "blackjack start", dealer="member")
    (table_id,), first = club.casino.open_tables, club.table()
    for stored in (None, first.id):
        await club.casino.transact(
            club.guild.id, partial(tables.note_message, table_id=table_id, message_id=stored)
        )
        await club.restart()
    _, newer = club.tables()

    asked = await club.click(club.alice, "Offer to deal", newer)
    await club.click(club.alice, "Yes, offer", asked.response)
    assert [table.id for table in club.tables()] == [newer.id] and "may be picked" in club.text(newer)


async def test_a_private_move_that_a_restart_kept_from_view_shows_at_the_next_click(club):
    club.stack("5S 9D 6H 9C 2S")
    await club.slash(club.alice, "blackjack solo", bet="100")
    table = club.table(club.alice)
    club.env.inject_error("*", "*", status=503, times=None)
    await club.clicks((club.alice, club.id_of("Hit", table)), message=table)
    club.env.backend.faults.clear()
    await club.restart()

    assert "moved on" in club.told(await club.click(club.alice, "Hit", table))
    assert "(5 of spades, 6 of hearts, 2 of spades)" in club.text(table)


async def test_an_expired_token_costs_a_private_table_only_its_drawings(club):
    club.stack(WIN)
    await club.slash(club.alice, "blackjack solo", bet="100")
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    start = len(club.env.http_requests)
    await club.wait(A_LONG_TIME)
    assert await club.chips(club.alice) == 1100 and not club.casino.open_tables
    assert len(club.env.http_requests) == start + 1


async def test_a_handler_that_raises_tells_the_member_and_the_timer_ends_the_round(club, monkeypatch, caplog):
    club.stack("10S 9D 9H 9C")
    await club.start(club.alice, 100)
    with monkeypatch.context() as patch:
        # After the table has been stepped and saved, and before the commit.
        patch.setattr("db.tallies.add", lambda *_: 1 / 0)
        assert "went wrong" in club.told(await club.click(club.alice, "Stand"))
    (table,), (error,) = club.casino.open_tables, [r for r in caplog.records if r.levelno == logging.ERROR]
    assert re.fullmatch(
        rf"A handler failed \(server {club.guild.id}, table {table}, interaction \d+\)", error.getMessage()
    )
    caplog.clear()

    assert await club.in_play() == 100
    await club.wait(121)
    assert await club.chips(club.alice) == 1100
    club.stack(WIN)
    await club.click(club.alice, "Rebet")
    assert await club.in_play() == 100


@pytest.mark.parametrize("custom_id", ["gone:1", "move:1", "move:x:1:hit", f"join:{2**63}", ""])
async def test_an_unknown_button_is_answered(club, custom_id):
    await club.start(club.alice)
    (click,) = await club.clicks((club.alice, custom_id))
    assert "no longer works" in club.told(click)
