import asyncio
import json

import pytest
from sqlalchemy import insert, select, update

from bot.service.grading import BATCH, CATCH_UP_BATCHES, DELAY_SECONDS, catch_up
from db import grades, tallies
from db.columns import DAY
from db.database import Database
from db.days import week_of
from db.errors import StorageError
from db.schema import accounts, plays, rounds, seasons
from tests.support.graded_rounds import SIXTEEN, amount, execute, figures, play, stats, stored_grades
from tests.support.service import new_casino
from tests.support.stacking import WIN

UNGRADED, STOOD_ON_16 = (0, 0, 0, 0), (1, 0, 17, 63)
WEEK = 7 * 86_400


async def repeat_first_round(club, times):
    """Store copies of the only round so far, as a backlog."""

    def job(work):
        for table in (rounds, plays):
            row = {**work.connection.execute(select(table)).mappings().one()}
            row.pop("id", None)
            work.connection.execute(insert(table), [row | {"number": 2 + more} for more in range(times)])

    await club.casino.transact(club.guild.id, job)


async def test_a_round_is_graded_some_seconds_after_its_last_click(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    assert set((await stored_grades(club, club.alice)).values()) == {UNGRADED}
    await club.wait(DELAY_SECONDS)
    week = week_of(int(club.casino.clock.now() // DAY))
    assert await stored_grades(club, club.alice) == dict.fromkeys(("life", "season", week), STOOD_ON_16)


async def test_a_round_left_by_a_crash_is_graded_once(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    for _ in range(2):
        await club.restart()
        await club.wait(DELAY_SECONDS)
        assert set((await stored_grades(club, club.alice)).values()) == {STOOD_ON_16}


async def test_a_grade_goes_to_the_week_that_the_round_was_played_in(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    await execute(club, update(rounds).values(settled_at=rounds.c.settled_at - WEEK))
    await stats(club, club.alice)
    today, stored = int(club.casino.clock.now() // DAY), await stored_grades(club, club.alice)
    assert stored[week_of(today - 7)] == STOOD_ON_16
    assert stored[week_of(today)] == UNGRADED


async def test_two_processes_that_both_grade_a_round_count_it_once(club, monkeypatch):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    waiting = await club.casino.read(lambda connection: grades.oldest_waiting(connection, club.guild.id, 1))
    # Both have read the round before either writes.
    monkeypatch.setattr(grades, "oldest_waiting", lambda *_: waiting)
    casinos = [new_casino(Database(club.url), club.casino.clock) for _ in range(2)]
    await asyncio.gather(*(catch_up(casino, club.guild.id) for casino in casinos))
    for casino in casinos:
        await casino.close()
        await casino.database.close()
    assert (await stored_grades(club, club.alice))["life"] == STOOD_ON_16


async def test_a_round_from_before_the_season_counts_for_life_only(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    ended = {
        "ended_at": int(club.casino.clock.now()) + 1,
        "ended_by": select(plays.c.account_id).scalar_subquery(),
    }
    await execute(club, insert(seasons).values(guild_id=club.guild.id, season=1, cause=1, **ended))
    await club.wait(2)
    await play(club, club.alice, SIXTEEN, 100, "Hit")
    await club.wait(DELAY_SECONDS)
    stored = await stored_grades(club, club.alice)
    assert stored.pop("life") == (2, 1, 35, 63)
    assert set(stored.values()) == {(1, 1, 18, 0)}


async def test_a_deleted_account_gets_no_grade(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    account = update(accounts).where(accounts.c.kind == "member")
    await execute(club, account.values(user_id=None))
    await club.wait(DELAY_SECONDS)
    await execute(club, account.values(user_id=club.alice.id))
    assert set((await stored_grades(club, club.alice)).values()) == {UNGRADED}
    assert await club.casino.read(grades.guilds_waiting) == []


async def test_a_damaged_round_does_not_hold_up_the_rest(club, caplog):
    await play(club, club.alice, WIN, 100, "Stand")
    await execute(club, update(rounds).values(record=json.dumps({"bets": [100], "cards": [], "moves": []})))
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    assert "0 of 1 decision" in await stats(club, club.alice)
    assert await club.casino.read(grades.guilds_waiting) == []
    assert "Round 1 of table" in caplog.text
    history = club.told(await club.slash(club.alice, "history"))
    assert "Its cards can't be shown" in history and "Stood on hard 16" in history


async def test_a_reader_grades_only_so_much_of_a_backlog_and_says_so(club):
    await play(club, club.alice, WIN, 1, "Stand")
    at_once = BATCH * CATCH_UP_BATCHES
    await repeat_first_round(club, 3 * at_once - 1)
    # The command and its Figures are two readings.
    told = await stats(club, club.alice)
    assert f"{2 * at_once} of {2 * at_once} decisions" in told and "still being graded" in told

    await club.wait(DELAY_SECONDS)
    # The edge on each of these bets of one chip is too small to be an amount, but not on all of them.
    assert (await stored_grades(club, club.alice))["life"] == (600, 600, 104, 0)
    assert "still being graded" not in await stats(club, club.alice)


async def test_grading_outlasts_a_failing_database_and_a_cash_out_still_reads_true(club, monkeypatch):
    def fail(*_):
        raise StorageError("disk full")

    await play(club, club.alice, SIXTEEN, 100, "Stand")
    with monkeypatch.context() as outage:
        outage.setattr(grades, "store", fail)
        told = await figures(club, club.alice, await club.slash(club.alice, "cashout"))
        await club.wait(DELAY_SECONDS)
    assert "You cashed out" in told and "still being graded" in told and amount("Luck", told) == -100
    await club.wait(DELAY_SECONDS)
    assert (await stored_grades(club, club.alice))["life"] == STOOD_ON_16


async def test_a_hinted_move_counts_in_accuracy_and_in_the_cost(club):
    await play(club, club.alice, SIXTEEN, 100, "Hint")
    await club.restart()
    await club.click(club.alice, "Stand")
    await play(club, club.alice, WIN, 100, "Stand")
    told = await stats(club, club.alice)
    assert "**50.0%**: 1 of 2 decisions" in told and "Mistakes **−0.63**" in told


@pytest.mark.parametrize(
    ("shoe", "clicks", "right"),
    [
        (WIN, ["Stand"], 1),
        (WIN, ["Hint", "Stand"], 0),
        (SIXTEEN, ["Stand"], 0),
        (SIXTEEN, ["Hint", "Stand"], 0),
    ],
)
async def test_a_hint_adds_no_right_move_and_removes_no_decision(club, shoe, clicks, right):
    """So, followed or ignored, it neither raises a score nor reaches the board sooner."""
    await play(club, club.alice, shoe, 100, *clicks)
    assert f"{right} of 1 decision right without a hint" in await stats(club, club.alice)


async def test_a_timeout_is_graded_as_a_stand(club):
    await play(club, club.alice, SIXTEEN, 100)
    await club.wait(121)
    assert "0 of 1 decision" in await stats(club, club.alice)


async def test_not_doubling_without_the_chips_is_no_mistake(club):
    await play(club, club.alice, "6S 6D 5H 10C KS 9D", "all", "Hit")
    assert "1 of 1 decision" in await stats(club, club.alice)


async def test_each_seat_gets_its_own_grade(club):
    club.stack("10S 10C 10D 6H QH 9C")
    await club.start(club.alice)
    await club.start(club.bob, 200)
    await club.bet(club.alice, 100)
    for member in (club.alice, club.bob):
        await club.click(member, "Stand")
    await club.wait(DELAY_SECONDS)
    assert (await stored_grades(club, club.alice))["life"] == STOOD_ON_16
    assert (await stored_grades(club, club.bob))["life"] == (1, 1, 35, 0)


async def test_enough_graded_decisions_earn_a_place_on_the_skill_board(club):
    await play(club, club.alice, WIN, 1, "Stand")
    await repeat_first_round(club, tallies.MIN_DECISIONS - 1)
    await club.wait(DELAY_SECONDS)
    board = await club.slash(club.bob, "leaderboard", board="accuracy")
    assert "**Alice** · 100.0%" in club.text(board.response)
