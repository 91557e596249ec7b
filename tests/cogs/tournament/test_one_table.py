"""Up to seven players, at one table in the channel."""

import json

import pytest
from sqlalchemy import select

from blackjack.table.commands import Abort
from bot.service.events import SeasonEnding
from cogs.tournament.store import tournaments as stored
from cogs.tournament.subscribers import end_all, names_member
from db.schema import accounts, tables
from tests.support.hall import shoe
from tests.support.stacking import WIN


async def test_two_play_in_turn_and_the_winner_takes_the_pool_but_no_title(club, hall):
    await hall.begin(club.alice, club.bob, rounds=2)
    first, second = hall.seats()
    assert "You aren't in this game" in club.told(await hall.stake(club.carol, 10))
    assert "Bet up to 500" in club.told(await hall.stake(first, 501))
    assert "Hint" not in club.buttons()

    await hall.round((first, 100, "W"), (second, 200, "L"))
    assert f"`1` {first.name} · 1,100\n`2` {second.name} · 800" in await hall.shown()
    assert await club.chips(first) == await club.chips(second) == 900
    await hall.round((second, 500, "W"), (first, 100, "W"))

    assert f"{second.name} wins the tournament" in await hall.shown()
    assert club.messages()[-1].id == hall.message().id and len(hall.messages()) == 1
    assert (await club.chips(first), await club.chips(second), await club.in_play()) == (900, 1100, 0)
    assert [await hall.rows(table) for table in ("tournaments", "tables", "next_shoes", "plays")] == [0] * 4
    board = club.text((await club.slash(first, "leaderboard", board="titles")).response)
    assert board.endswith("earned a title.\nNobody is here yet.")
    assert "gives no title." in hall.text()

    menu = await first.select(hall.message(), [_option(club, hall, "Main table")], custom_id="tproofs")
    proof = await club.click(first, "2", menu.response)
    [file] = club.files(proof.response.message).values()
    assert json.loads(file)["rounds"][0]["bets"] == [500, 100]


async def test_each_way_to_bet_tells_a_bystander_that_they_are_not_in_it(club, hall):
    await hall.begin(club.alice, club.bob)
    await hall.round(*((member, 10, "P") for member in hall.seats()))
    for label in ("Rebet", "×2", "½"):
        assert "You aren't in this game" in club.told(await club.click(club.carol, label, club.table()))
    assert "You aren't in this game" in club.told(await club.bet(club.carol, 10))


@pytest.mark.parametrize("commitment_line", [False, True])
async def test_its_closed_table_points_to_no_command_that_lacks_its_proof(club, hall, commitment_line):
    await club.set_house(commitment_line=commitment_line)
    await hall.begin(club.alice, club.bob, rounds=1)
    first, second = hall.seats()
    await hall.round((first, 10, "W"), (second, 10, "L"))
    assert "This table is closed." in club.text() and "/blackjack" not in club.text()


def _option(club, hall, label):
    options = [option for part in club.components(hall.message()) for option in part.get("options", ())]
    return next(option["value"] for option in options if option["label"] == label)


async def test_an_absent_player_is_waited_for_twice_and_can_come_back(club, hall):
    await hall.begin(club.alice, club.bob)
    absent, present = hall.seats()
    club.stack(shoe("LP"), shoe("PL"), shoe("PP"))
    await club.wait(30)
    await hall.stake(present, 50)
    await club.wait(30)
    await hall.stand(present)
    assert f"**{absent.name}** 990 (away)" in club.text()

    await hall.stake(present, 50)
    await hall.stand(present)
    assert "round 2 of 10" in club.text()
    assert "980" in await hall.shown()
    await club.click(absent, "Join again")
    await hall.stake(present, 50)
    assert "away" not in club.text() and hall.turn() == (absent, False)


async def test_it_plays_beside_an_ordinary_table(club, hall):
    club.stack(WIN)
    await club.start(club.alice, 100)
    ordinary = club.table()
    await hall.begin(club.alice, club.bob)
    await club.click(club.alice, "Stand", ordinary)
    assert await club.chips(club.alice) == 1000
    assert "**Alice** 1,000 chips" in club.text() and "Tournament table" in club.text()


async def test_it_stops_when_only_one_is_left(club, hall):
    await hall.begin(club.alice, club.bob)
    first, second = hall.seats()
    await hall.round((first, 500, "L"), (second, 10, "L"))
    await hall.round((second, 10, "L"), (first, 495, "L"))
    assert f"**{first.name}** is out with a stack of 5" in club.text() and "closed" in club.text()
    assert await club.chips(second) == 1100


async def test_when_all_go_broke_together_they_play_off(club, hall):
    await hall.begin(club.alice, club.bob)
    first, second = hall.seats()
    await hall.round((first, 500, "L"), (second, 500, "L"))
    await hall.round((second, 500, "L"), (first, 500, "L"))
    assert "You're tied" in club.text(club.messages()[-2]) and await club.in_play() == 200
    await hall.round((first, 10, "L"), (second, 10, "P"))
    await hall.round((second, 10, "P"), (first, 10, "P"))
    assert f"{second.name} wins" in await hall.shown()
    decided = f"-# **Play-off 1**, with fresh stacks: {second.name} · 1,000, {first.name} · 990"
    assert f"`2` {first.name} · out in round 2 with 0\n{decided}" in hall.text()
    assert await club.chips(second) == 1100


async def test_a_tie_that_outlasts_the_play_offs_shares_the_pool(club, hall):
    await hall.begin(club.alice, club.bob, club.carol, rounds=1, buy_in="1")
    first, second, third = hall.seats()
    await hall.round((first, 10, "P"), (second, 10, "P"), (third, 10, "L"))
    for _ in range(2):
        await hall.round((first, 10, "W"), (second, 10, "W"))
        await hall.round((second, 10, "L"), (first, 10, "L"))
    assert "2 players share the tournament" in await hall.shown() and "+1.5 chips" in hall.text()
    assert [await club.chips(member) for member in (first, second, third)] == [1000.5, 1000.5, 999]


async def test_the_standings_wait_their_turn_and_end_on_the_last_state(club, hall):
    await hall.begin(club.alice, club.bob)
    first, second = hall.seats()

    def edits():
        return [call for call in club.env.http_requests if call.path.endswith(f"/{hall.message().id}")]

    await hall.round((first, 10, "W"), (second, 10, "L"))
    await hall.round((second, 10, "L"), (first, 10, "W"))
    assert edits() == []
    assert "after round 2 of 10" in await hall.shown() and len(edits()) == 1


async def test_after_the_start_only_an_admin_cancels(club, hall):
    await hall.create()
    await hall.join(club.alice, club.bob)
    cancel = club.id_of("Cancel", hall.message())
    await hall.press(club.alice, "Start now")
    [stale] = await club.clicks((club.alice, cancel), message=hall.message())
    assert "only an admin" in club.told(stale)
    assert "Manage Server" in club.told(await hall.press(club.alice, "Cancel"))

    asked = await hall.press(club.admin, "Cancel")
    assert await club.in_play() == 200
    await club.click(club.admin, "Cancel the tournament", asked.response)
    assert "An admin cancelled it" in await hall.shown() and "closed" in club.text()
    assert await club.chips(club.alice) == await club.chips(club.bob) == 1000


async def test_aborting_its_table_cancels_it_rather_than_crowning_the_leader(club, hall):
    await hall.begin(club.alice, club.bob)
    first, second = hall.seats()
    await hall.round((first, 100, "W"), (second, 100, "L"))
    await hall.transact(lambda work: work.run(work.open_tables()[0], Abort("Ada")))
    assert await club.chips(first) == await club.chips(second) == 1000


async def test_a_member_who_withdraws_finishes_the_hand_and_leaves_their_buy_in(club, hall):
    await hall.begin(club.alice, club.bob, club.carol, rounds=2)
    first, second, third = hall.seats()
    club.stack(shoe("WLP"))
    for member in (first, second, third):
        await hall.stake(member, 500)
    await hall.take_break(first)
    assert await hall.transact(lambda work: names_member.call(work, first.id))
    for member in (first, second, third):
        await hall.stand(member)
    assert await hall.worth(first) == 900
    assert f"**{first.name}** withdrew." in club.text() and "ends with" not in club.text()
    assert first.name not in await hall.shown() and "Pool **300**" in hall.text()
    assert not await hall.transact(lambda work: names_member.call(work, first.id))

    await hall.round((second, 10, "W"), (third, 10, "L"))
    assert [await club.chips(member) for member in (first, second, third)] == [900, 900, 1200]
    assert "1 player withdrew." in await hall.shown()


async def test_a_deleted_members_buy_in_is_still_won_and_their_name_is_gone(club, hall):
    await hall.begin(club.alice, club.bob, club.carol, rounds=1)
    await hall.delete_data(club.alice)
    states = await club.casino.read(
        lambda connection: [
            row.state for kept in (tables, stored) for row in connection.execute(kept.select())
        ]
    )
    assert len(states) == 2 and not any("Alice" in state or str(club.alice.id) in state for state in states)
    first, second = hall.seats()
    await hall.round((first, 10, "W"), (second, 10, "L"))
    assert await club.chips(first) == 1200


async def test_a_deleted_members_buy_in_stays_with_the_house_on_cancelling(club, hall):
    await hall.begin(club.alice, club.bob, club.carol)
    await hall.delete_data(club.carol)
    await hall.transact(lambda work: end_all(work, SeasonEnding()))
    held = await club.casino.read(lambda connection: sorted(connection.scalars(select(accounts.c.balance))))
    assert [balance for balance in held if balance] == [-2000_00, 1000_00, 1000_00]


async def test_a_result_is_shown_when_discord_comes_back(club, hall):
    await hall.begin(club.alice, club.bob, rounds=1)
    first, second = hall.seats()
    club.env.inject_error("POST", "/channels/*/messages", status=500, times=6)
    await hall.round((first, 10, "W"), (second, 10, "L"))
    await club.wait(200)
    assert "wins" not in hall.text() and await club.chips(first) == 1100
    await club.wait(300)
    assert f"{first.name} wins" in hall.text() and await hall.rows("tournaments") == 0


async def test_cancelling_all_refunds_even_a_forfeit(club, hall):
    await hall.begin(club.alice, club.bob, club.carol)
    await hall.create(club.bob)
    await hall.join(club.bob)
    await hall.take_break(club.carol)
    await hall.transact(lambda work: end_all(work, SeasonEnding()))
    assert [await club.chips(member) for member in (club.alice, club.bob, club.carol)] == [1000] * 3
    assert await club.in_play() == 0 and "closed" in club.text()


def delete_the_channel(club):
    club.env.backend.delete_channel(club.channel.id)


def remove_the_bot(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})


@pytest.mark.parametrize("lose_the_place", [delete_the_channel, remove_the_bot])
async def test_losing_the_place_refunds_a_sign_up(club, hall, lose_the_place):
    await hall.create()
    await hall.join(club.alice, club.bob)
    lose_the_place(club)
    await club.env.settle()
    assert await club.chips(club.alice) == await club.chips(club.bob) == 1000


@pytest.mark.parametrize("lose_the_place", [delete_the_channel, remove_the_bot])
async def test_losing_the_place_after_the_start_undoes_no_loss(club, hall, lose_the_place):
    await hall.begin(club.alice, club.bob, rounds=2)
    first, second = hall.seats()
    await hall.round((first, 500, "W"), (second, 500, "L"))
    lose_the_place(club)
    await club.env.settle()
    await club.wait(200)
    assert (await club.chips(first), await club.chips(second)) == (1100, 900)
    assert await hall.rows("tables") == 0


async def test_commands_mean_the_tournaments_table_and_not_a_solo_one(club, hall):
    club.stack("10S 10D 8H 10C")
    await club.slash(club.alice, "blackjack solo", bet="100")
    await hall.begin(club.alice, club.bob, rules="single-deck")
    for member in (club.alice, club.carol):
        told = club.told(await club.learn(member, "Rules"))
        assert "single-deck" in told and "Bets go in turn" in told
    assert "players stay" in club.told(await club.slash(club.alice, "cashout"))
    assert await club.in_play() == 300
