"""The daily challenge, as members take it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from blackjack.cards import parse_cards
from blackjack.coach import advise
from blackjack.rules import CLASSIC
from db import members
from db.columns import DAY
from tests.support.graded_rounds import alt_text

pytestmark = pytest.mark.missions

SUITS = str.maketrans("♣♦♥♠", "CDHS")


def page(club, member):
    return [
        message for message in club.messages(member) if message.flags.ephemeral and club.buttons(message)
    ][-1]


def shown(club, member):
    return club.text(page(club, member))


def hand(club, member):
    """The up card, then the member's two."""
    return parse_cards(" ".join(re.findall(r"`(\w+[♣♦♥♠])`", shown(club, member))).translate(SUITS))


def ranked(club, member):
    up, *cards = hand(club, member)
    ev = advise(CLASSIC, cards, up).ev
    return [move.title() for move in sorted(ev, key=ev.get, reverse=True)]


async def begin(club, member):
    await club.set_house(picture=False)
    return await club.learn(member, "Challenge")


async def answer(club, member, count=10, wrong=()):
    """Answer so many from the question on show, and give their cards."""
    asked = []
    for index in range(count):
        asked.append(hand(club, member))
        await club.click(member, ranked(club, member)[index in wrong], page(club, member))
        await club.click(member, list(club.buttons(page(club, member)))[-1], page(club, member))
    return asked


async def take(club, member, wrong=()):
    await begin(club, member)
    return await answer(club, member, wrong=wrong)


async def test_each_answer_is_explained_in_private_with_its_numbers(club):
    await begin(club, club.alice)
    assert "Hand 1 of 10" in shown(club, club.alice) and "Average" not in shown(club, club.alice)
    up, *cards = hand(club, club.alice)
    best, second, *_ = ranked(club, club.alice)
    await club.click(club.alice, second)

    text = shown(club, club.alice)
    assert f"❌ The right move is **{best.lower()}**." in text and "🟥" + "⬜" * 9 in text
    values = {
        move: float(value.replace("−", "-"))
        for move, value in re.findall(r"(\w+)\s([+−]?[\d.]+)", text.partition("bet of 100:")[2])
    }
    assert values == {move: round(ev * 100, 2) for move, ev in advise(CLASSIC, cards, up).ev.items()}
    assert club.buttons(page(club, club.alice)) == {"Next": True}
    assert club.messages() == []


async def test_it_is_asked_on_the_drills_screen_with_the_tables_picture(club):
    for label in ("Challenge", "Drill"):
        message = (await club.learn(club.alice, label)).response.message
        assert "a face-down card" in alt_text(club, message)
        assert "double after a split\n**What's your move?**" in club.text(message)


async def test_a_server_gets_the_same_ten_whatever_admins_change_and_a_board(club):
    first = await take(club, club.alice, wrong={2, 9})
    assert "🟩🟩🟥🟩🟩🟩🟩🟩🟩🟥\n**8/10** · 🔥 1-day streak" in shown(club, club.alice)
    await club.set_house(preset="single-deck")
    await club.restart()
    assert await take(club, club.bob) == first
    await take(club, club.carol, wrong={0, 1})

    board = "`#1` **Bob** · 10/10\n`#2` **Alice** · 8/10\n`#2` **Carol** · 8/10\nYou're **#2** of 3."
    assert board in club.told(await begin(club, club.alice))
    assert await club.chips(club.alice) == 1050

    await club.wait(DAY)
    assert "1 deck · dealer hits soft 17" in club.told(await begin(club, club.alice))


async def test_another_server_gets_other_questions_on_the_same_day(club):
    await begin(club, club.alice)
    here = await answer(club, club.alice, 3)
    guild = club.env.create_guild()
    club.channel, visitor = guild.create_text_channel("casino"), guild.add_member(club.env.create_user("Vi"))
    await club.env.settle()
    club.guild, home = guild, club.guild
    await begin(club, visitor)
    club.guild = home
    assert await answer(club, visitor, 3) != here


async def test_the_first_answer_stands_however_often_one_clicks(club):
    await begin(club, club.alice)
    message = page(club, club.alice)
    right, wrong = (club.id_of(label, message) for label in ranked(club, club.alice)[:2])
    await club.clicks(
        (club.alice, wrong), (club.alice, wrong), (club.alice, right), message=message, deliveries=2
    )
    assert "Hand 2 of 10" in club.told(await begin(club, club.alice))
    assert "🟥" + "⬜" * 9 in shown(club, club.alice)


async def test_a_question_to_come_can_be_neither_answered_nor_shared(club):
    await begin(club, club.alice)
    message = page(club, club.alice)
    _, day, _, _ = club.id_of("Hit", message).split(":")
    for forged in (f"quiz-move:{day}:1:hit", f"quiz-move:{day}:0:insure", f"quiz-share:{day}"):
        (result,) = await club.clicks((club.alice, forged), message=message)
        assert "isn't where your challenge stands" in club.told(result)
    assert "⬜" * 10 in club.told(await begin(club, club.alice))


async def test_it_resumes_across_a_restart_and_midnight_and_keeps_the_streak(club):
    await begin(club, club.alice)
    await answer(club, club.alice, 4)
    fifth = hand(club, club.alice)
    await club.restart(downtime=DAY)

    await begin(club, club.alice)
    assert "1 Jan" in shown(club, club.alice) and hand(club, club.alice) == fifth
    await answer(club, club.alice, 6)
    await club.click(club.alice, "Take today's")
    assert "2 Jan" in shown(club, club.alice)
    await answer(club, club.alice)
    assert "2-day streak" in shown(club, club.alice)


async def test_a_streak_forgives_one_day_off_and_not_two(club):
    for days_later, streak in ((0, 1), (2, 2), (1, 3), (3, 1)):
        await club.wait(days_later * DAY)
        await take(club, club.alice)
        assert f"🔥 {streak}-day streak" in shown(club, club.alice)


async def test_in_tokyo_08_00_and_10_00_the_next_day_are_two_days_running(club):
    await club.set_house(time_zone="Asia/Tokyo")
    await club.wait(23 * 3600 - club.casino.clock.now() % DAY)
    for date, streak in (("2 Jan", 1), ("3 Jan", 2)):
        await take(club, club.alice)
        text, midnight = shown(club, club.alice), datetime(2026, 1, 2 + streak, tzinfo=ZoneInfo("Asia/Tokyo"))
        assert date in text and f"{streak}-day streak" in text and f"<t:{midnight.timestamp():.0f}:R>" in text
        await club.wait(26 * 3600)


async def test_an_attempt_lapses_after_a_whole_day_more(club):
    await begin(club, club.alice)
    message = page(club, club.alice)
    await club.wait(2 * DAY)
    (late,) = await club.clicks((club.alice, club.id_of("Hit", message)), message=message)
    assert "is over" in club.told(late)
    assert "3 Jan" in club.told(await begin(club, club.alice))


async def test_a_result_is_shared_once_and_spoils_nothing(club):
    loud = club.member("@everyone **x")
    await take(club, loud, wrong={9})
    message = page(club, loud)
    share = club.id_of("Share", message)
    results = await club.clicks((loud, share), (loud, share), message=message)

    (post,) = club.messages()
    assert club.text(post).split("\n")[1:] == [
        "🟩" * 9 + "🟥",
        "**@\u200beveryone \\*\\*x** · **9/10** · 🔥 1-day streak",
    ]
    assert sum("already shared" in club.told(result) for result in results) == 1
    assert club.buttons(message) == {"Shared": False}
    assert "Hand 1 of 10" in club.told(await club.click(club.bob, "Take the challenge", post))


async def test_a_share_that_discord_refuses_can_be_tried_again(club):
    await take(club, club.alice)
    club.env.inject_error("POST", "/webhooks/*/*", status=403, code=50013, times=1)
    assert "couldn't post" in club.told(await club.click(club.alice, "Share"))
    assert club.messages() == []
    await begin(club, club.alice)
    await club.click(club.alice, "Share")
    assert len(club.messages()) == 1


async def test_a_break_or_no_chips_is_no_bar_but_being_erased_is(club):
    async def mark(**dates):
        def job(work):
            member = members.find_member(work.connection, work.guild_id, club.alice.id)
            members.update_member(work.connection, member, **dates)

        await club.casino.transact(club.guild.id, job)

    await club.set_chips(club.alice, 0)
    await mark(break_until=2**40)
    await begin(club, club.alice)
    await answer(club, club.alice, 1)
    assert "Hand 2 of 10" in shown(club, club.alice)

    await mark(erase_asked_at=1)
    assert "being deleted" in club.told(await club.click(club.alice, "Hit"))
    assert "being deleted" in club.told(await begin(club, club.alice))


async def test_midnight_falls_between_two_answers_and_each_day_keeps_its_own_board(club):
    await club.wait(DAY - club.env.now().timestamp() % DAY - 300)
    await take(club, club.carol, wrong=[0])
    await begin(club, club.alice)
    await answer(club, club.alice, 4)
    await club.wait(600)

    await take(club, club.bob)
    await answer(club, club.alice, 6)
    yesterday, today = shown(club, club.alice), shown(club, club.bob)
    assert "1 Jan" in yesterday and "`#1` **Alice** · 10/10\n`#2` **Carol** · 9/10\nYou're" in yesterday
    assert "2 Jan" in today and "board**\n`#1` **Bob** · 10/10\nYou're **#1** of 1" in today
