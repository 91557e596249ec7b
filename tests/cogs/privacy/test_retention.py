"""What goes after a time: a server that removed the bot, old weeks and tombstones."""

import pytest
from simcord.backend.serializers import guild_create_payload

from blackjack.seat import Player
from bot.runtime.jobs import ALL_SERVERS
from bot.service.alerts import alert
from bot.service.casino import Casino
from bot.service.privacy.retention import DailyCleanUp
from cogs.lobby import store as lobbies
from cogs.roles import store as rewards
from cogs.roles.alerts import GONE
from db import rivals
from db.columns import DAY, policies
from db.schema import table_threads
from tests.cogs.imports.test_balances import bring_over, sheet
from tests.support.hall import Hall
from tests.support.service import NoDiscord
from tests.support.stacking import LOSE, WIN


async def servers_rows(office):
    passing = ("meta", "claims")
    return {name: rows for name, rows in (await office.rows()).items() if name not in passing}


def crown_and_alert(work):
    rewards.crown(work.connection, work.guild_id, [1])
    rewards.note(work.connection, work.guild_id, rewards.Holding(2, 1), given=True)
    alert(work, GONE)


def greet_and_post_lobby(work):
    lobbies.claim_greeting(work.connection, work.guild_id, int(work.now))
    lobbies.save(work.connection, work.guild_id, lobbies.Posted(1, 2, ""))
    thread = {"guild_id": work.guild_id, "parent_channel": 1, "number": 2, "archived": True}
    work.connection.execute(table_threads.insert(), thread)


def fill_members_tables(work):
    account_id = work.member(Player(1, "Eve")).id
    # Whatever tables the features have for a member.
    for table in policies():
        if table.foreign_keys:
            row = {column.name: column.type.python_type() for column in table.c}
            owner = {column.name: account_id for column in table.c if column.foreign_keys}
            owner["guild_id"] = work.guild_id
            work.connection.execute(table.insert(), row | {key: owner[key] for key in owner.keys() & row})
    rivals.keep(work.connection, [(account_id, work.member(Player(2, "Fay")).id, 5)])


async def remove_bot(club):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()


# Turning them off would store the server before the test begins.
@pytest.mark.missions
async def test_a_server_goes_thirty_days_after_removing_the_bot_and_no_other_does(club, office):
    other = club.env.create_guild()
    await club.env.settle()
    dee, channel = other.add_member(club.env.create_user("Dee")), other.create_text_channel("casino")
    club.stack(WIN)
    await club.start(dee, 10, channel=channel)
    await club.click(dee, "Stand", channel=channel)
    await club.slash(dee, "cashout", channel=channel)
    await club.wait(10 * DAY)
    before = await servers_rows(office)
    await club.set_house(paced=False)

    await office.play(club.alice, 100, WIN)
    await office.give(club.bob, 5)
    club.stack(LOSE)
    await club.start(club.carol, 100)
    await office.house("abort")
    await office.new_season()
    await bring_over(office, sheet((club.carol, 7)))
    await office.delete(club.bob)
    await club.learn(club.alice, "Challenge")
    await club.learn(club.alice, "Drill")
    await Hall(club).create()
    club.stack(LOSE)
    await club.start(club.alice, 100)
    await office.house("import", file=("bank.csv", sheet((club.alice, 5))))
    await office.edit("seasons", on=["monthly"])
    await club.casino.transact(club.guild.id, crown_and_alert)
    await club.casino.transact(club.guild.id, greet_and_post_lobby)
    await club.casino.transact(club.guild.id, fill_members_tables)
    assert [
        name for name, rows in (await servers_rows(office)).items() if len(rows) <= len(before[name])
    ] == []

    await remove_bot(club)
    await club.wait(600)
    await club.restart(downtime=29 * DAY)
    assert await club.chips(club.alice) == 900
    await club.wait(DAY)
    assert await servers_rows(office) == before


async def test_a_removal_while_the_bot_was_off_counts_from_its_next_start(club, office):
    await club.slash(club.alice, "daily")
    # With no event, as if the bot were not connected.
    del club.env.backend.guilds[club.guild.id]
    await club.restart(downtime=100 * DAY)
    await club.restart(downtime=29 * DAY)
    assert await club.chips(club.alice) == 1200
    await club.wait(DAY)
    assert (await office.rows())["accounts"] == []


async def test_inviting_the_bot_again_keeps_the_data(club, office):
    await club.slash(club.alice, "daily")
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(2 * DAY)
    assert (await office.rows())["guilds"][0].removed_at
    backend.emit(
        "GUILD_CREATE",
        guild_create_payload(backend, backend.get_guild(club.guild.id)) | {"unavailable": None},
    )
    await club.env.settle()
    assert (await office.rows())["guilds"][0].removed_at is None
    await club.restart(downtime=60 * DAY)
    assert await club.chips(club.alice) == 1200


async def test_an_outage_is_not_a_removal(club, office):
    await club.slash(club.alice, "daily")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(DAY)
    assert (await office.rows())["guilds"][0].removed_at is None


async def test_another_process_s_server_is_left_alone(club, office):
    await club.slash(club.alice, "daily")
    other_shard = NoDiscord()
    other_shard.serves = other_shard.is_in = lambda _: False
    casino = Casino(club.casino.database, club.casino.clock, other_shard)
    await DailyCleanUp(ALL_SERVERS).run(casino)
    await casino.close()
    assert (await office.rows())["guilds"][0].removed_at is None


async def test_past_weeks_and_year_old_tombstones_are_dropped(club, office):
    await office.play(club.alice, 100, WIN)
    await club.slash(club.bob, "balance")
    await office.delete(club.bob)
    await club.wait(600)
    await club.restart()
    assert len((await office.rows())["tallies"]) == 3
    await club.restart(downtime=364 * DAY)
    rows = await office.rows()
    assert {row.period for row in rows["tallies"]} == {"life", "season"} and len(rows["tombstones"]) == 1
    await club.wait(DAY)
    assert (await office.rows())["tombstones"] == []


async def test_a_server_with_the_commands_but_no_bot_user_is_told_so_and_keeps_its_data_while_in_use(
    club, office
):
    club.authorize({"0": str(club.guild.id)})
    await club.slash(club.alice, "daily")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    for _ in range(3):
        await club.wait(20 * DAY)
        await club.slash(club.alice, "balance")
    assert "not my bot user" in club.told(await club.slash(club.alice, "blackjack start", bet="100"))
    assert await club.chips(club.alice) == 1200

    await club.wait(31 * DAY)
    assert (await office.rows())["accounts"] == []


@pytest.mark.parametrize(("bot_settings", "kept"), [({}, True), ({"keep_days": 30}, False)])
async def test_old_rounds_go_only_if_the_operator_says_so_and_members_are_told(club, office, kept):
    await office.play(club.alice, 100, WIN)
    await club.slash(club.alice, "cashout")
    history = (await club.slash(club.alice, "history")).response
    stats = club.told(await club.slash(club.alice, "stats"))
    await club.restart(downtime=29 * DAY)
    await club.wait(600)
    assert "not kept" not in club.told(await club.slash(club.alice, "history"))

    await club.wait(2 * DAY)
    assert club.told(await club.slash(club.alice, "stats")) == stats
    assert ("Round 1" in club.told(await club.slash(club.alice, "history"))) == kept
    proof = await club.choose(club.alice, "Round 1", history)
    assert (club.told(proof) == "That round is too old to be kept, so its proof is gone.") != kept
    ledger = club.told(await office.house("ledger", member=club.alice))
    assert ("**+1,100** carried forward" in ledger) != kept

    await office.play(club.alice, 100, LOSE)
    assert ("Old rounds are not kept here." in club.told(await club.slash(club.alice, "history"))) != kept
