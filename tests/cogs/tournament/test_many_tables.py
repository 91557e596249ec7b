"""More than seven players: qualifiers in threads, then the final."""

import pytest

from bot.service.events import SeasonEnding
from cogs.tournament import steps
from cogs.tournament.subscribers import end_all
from db.errors import StorageError
from tests.support.hall import shoe


@pytest.fixture(autouse=True)
async def no_pictures(club):
    await club.set_house(picture=False)


async def play_out(hall, channel, seats, absent=None):
    """Two rounds that everyone wins, with bets that rank the players in the order of `seats`."""
    for _ in range(2):
        hall.club.stack(shoe("W" * len(seats)))
        for _ in range(sum(2 for member in seats if member is not absent)):
            while (turn := hall.turn(channel))[0] is absent:
                await hall.club.wait(30)
            member, betting = turn
            if betting:
                await hall.stake(member, 100 - 10 * seats.index(member), channel)
            else:
                await hall.stand(member, channel)


async def test_twenty_play_from_sign_up_to_payout_through_a_restart_and_an_absence(club, hall):
    await club.set_house(turn_seconds=300)
    crowd = hall.crowd(20)
    await hall.create(buy_in="33", rounds=2, starts_in="1m")
    await hall.join(*crowd)
    assert "Pool **660** · 🥇 330 · 🥈 198 · 🥉 132" in hall.text()
    await club.wait(61)

    threads = club.channel.threads
    tables = [hall.seats(thread) for thread in threads]
    assert [len(seats) for seats in tables] == [7, 7, 6]
    for thread, seats in zip(threads, tables, strict=True):
        call = club.messages(channel=thread)[0]
        assert {user.id for user in call.mentions} == {member.id for member in seats}
        assert f"<#{thread.id}>" in await hall.shown()

    # The first table plays on, with the same cards, after a restart in the middle of a hand.
    club.stack(shoe("P" * 7))
    for member in tables[0]:
        await hall.stake(member, 10, threads[0])
    await club.restart(downtime=600)
    for member in tables[0]:
        await hall.stand(member, threads[0])
    rotated = tables[0][1:] + tables[0][:1]
    plays = [(member, 100 - 10 * tables[0].index(member), "W") for member in rotated]
    await hall.round(*plays, channel=threads[0])
    assert f"To the final: **{tables[0][0].name}** and **{tables[0][1].name}**" in await hall.shown()
    await play_out(hall, threads[1], tables[1])

    # At the third, the first seat never answers. It is waited for twice, and then no more.
    absent, *present = tables[2]
    before = club.env.now()
    await play_out(hall, threads[2], [*present, absent], absent)
    assert (club.env.now() - before).total_seconds() <= 2 * 300 + 30
    assert f"**{absent.name}** ends with a stack of 1,020" in club.text(club.table(channel=threads[2]))

    finalists = hall.seats()
    assert set(finalists) == {*tables[0][:2], *tables[1][:2], *present[:2]}
    [call] = [message for message in club.messages() if "You're in the final" in message.content]
    assert {user.id for user in call.mentions} == {member.id for member in finalists}
    for thread in threads:
        assert f"The final is starting in <#{club.channel.id}>" in club.messages(channel=thread)[-1].content
    await play_out(hall, None, finalists)

    assert f"{finalists[0].name} wins the tournament" in await hall.shown()
    won = dict(zip(finalists, (330, 198, 132), strict=False))
    assert [await club.chips(member) for member in crowd] == [967 + won.get(member, 0) for member in crowd]
    assert await club.in_play() == 0 and len(hall.messages()) == 1 and len(club.channel.threads) == 3
    assert [await hall.rows(table) for table in ("tournaments", "tables", "next_shoes")] == [0, 0, 0]


async def test_sixteen_bet_early_in_three_threads_and_end_on_a_podium(club, hall):
    async def round_won_in_seat_order(channel):
        seats = hall.seats(channel)
        club.stack(shoe("W" * len(seats)))
        for place, member in reversed(list(enumerate(seats))):
            await hall.stake(member, 100 - 10 * place, channel)
        for member in seats:
            await hall.stand(member, channel)
        return seats

    await club.set_house(picture=True)
    crowd = hall.crowd(16)
    await hall.begin(*crowd, rounds=1)
    tables = [await round_won_in_seat_order(thread) for thread in club.channel.threads]
    assert [len(seats) for seats in tables] == [6, 5, 5]
    finalists = await round_won_in_seat_order(None)
    assert set(finalists) == {member for seats in tables for member in seats[:2]}
    assert f"🥇 **{finalists[0].name}** · +800 chips" in await hall.shown()
    assert list(club.files(hall.message())) == ["podium.webp"]
    won = dict(zip(finalists, (800, 480, 320), strict=False))
    assert [await club.chips(member) for member in crowd] == [900 + won.get(member, 0) for member in crowd]


async def test_forty_nine_fill_seven_threads_and_the_next_is_refused(club, hall):
    *crowd, extra = hall.crowd(50)
    await hall.create(buy_in="free")
    await hall.join(*crowd)
    [refused] = await hall.join(extra)
    assert "is full" in club.told(refused)
    await hall.press(club.alice, "Start now")
    assert [len(hall.seats(thread)) for thread in club.channel.threads] == [7] * 7
    await hall.transact(lambda work: end_all(work, SeasonEnding()))
    assert all("closed" in club.text(club.table(channel=thread)) for thread in club.channel.threads)


async def test_a_season_that_ends_in_the_qualifiers_pays_their_leaders(club, hall, office):
    await hall.begin(*hall.crowd(8))
    leaders = []
    for thread in club.channel.threads:
        seats = hall.seats(thread)
        await hall.round(*zip(seats, [10] * 4, "LLWW", strict=True), channel=thread)
        leaders += seats[2:]
    await office.new_season()
    assert "4 players share the tournament" in await hall.shown()
    assert all(f"{leader.name} · +200 chips" in hall.text().replace("**", "") for leader in leaders)


async def test_a_thread_made_just_before_a_crash_is_used_again(club, hall, monkeypatch):
    def fail(*_, **__):
        raise StorageError("the disk is gone")

    with monkeypatch.context() as patch:
        patch.setattr(steps, "open_table", fail)
        await hall.begin(*hall.crowd(8))
    [made] = club.channel.threads
    assert club.tables(channel=made) == []
    await club.restart()
    assert [len(hall.seats(thread)) for thread in club.channel.threads] == [4, 4]


async def test_without_threads_the_tables_open_in_the_channel(club, hall):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=2)
    await hall.begin(*hall.crowd(8))
    assert club.channel.threads == [] and len(club.tables()) == 2


async def test_a_table_whose_thread_is_deleted_is_played_out_by_its_timers(club, hall):
    await hall.begin(*hall.crowd(8), rounds=1)
    kept, lost = club.channel.threads
    seats, stranded = hall.seats(kept), hall.seats(lost)
    await hall.round(*zip(seats, (40, 30, 20, 10), "WWWW", strict=True), channel=kept)
    club.stack(shoe("LWLW"))
    club.env.backend.delete_channel(lost.id)
    for _ in range(8):
        await club.wait(31)
    assert set(hall.seats()) == {*seats[:2], stranded[1], stranded[3]}
