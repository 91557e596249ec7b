"""A personal bankroll, in a direct message and through a user install."""

import json
import logging

import discord
import pytest
from sqlalchemy import select

from blackjack.table.commands import CashOut
from bot.runtime import logs
from bot.service.casino import Casino
from db import purge, tables
from db.columns import DAY
from db.personal import books_of
from db.schema import guilds
from tests.support.service import NoDiscord
from tests.support.stacking import LOSE, NATURAL, WIN


class DirectMessage:
    def __init__(self, club):
        self.club, self.user = club, club.alice.user

    async def run(self, command, **options):
        self.last = await self.user.slash(command, **options)
        assert self.last.acknowledged
        return self.club.told(self.last)

    async def press(self, *labels):
        for label in labels:
            message = self.club.message_with(label, self.user, self.user.dm_channel)
            result = await self.club.click(self.user, label, message)
        return result

    @property
    def table(self):
        return self.club.table(self.user, self.user.dm_channel)

    async def play(self, shoe):
        self.club.stack(shoe)
        await self.run("blackjack start", bet="100")
        await self.press("Stand")
        await self.club.wait(10)

    async def delete(self):
        await self.run("privacy")
        return await self.press("Delete my data", "Delete for good")


@pytest.fixture
def dm(club):
    return DirectMessage(club)


async def test_a_direct_message_has_a_solo_table_and_a_bankroll_of_its_own(club, dm):
    await club.set_chips(club.alice, 7)
    await dm.play(WIN)
    assert "Solo blackjack" in club.text(dm.table)
    assert "**1,100 chips**" in await dm.run("balance")
    assert "1,300" in await dm.run("daily")
    assert "1 won" in await dm.run("stats")
    assert "Round 1: +100" in await dm.run("history")
    assert "You cashed out" in await dm.run("cashout")
    await dm.run("history")
    assert "The proof of round 1" in club.told(await club.choose(dm.user, "Round 1", dm.last.response))
    assert await club.chips(club.alice) == 7
    assert "haven't finished a round" in club.told(await club.slash(club.alice, "stats"))
    assert not [call for call in club.env.http_requests if call.path.startswith("/channels/")]


@pytest.mark.parametrize(
    ("bot_settings", "contexts", "installs"), [({}, [0, 1], [0]), ({"user_install": True}, [0, 1, 2], [0, 1])]
)
async def test_what_needs_a_server_is_offered_only_there(club, dm, contexts, installs):
    tree = club.env.bot.tree
    listed = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    for name, command in listed.items():
        needs_server = name in ("give", "leaderboard", "tournament", "house", "Challenge to a duel")
        offered = command["contexts"], command["integration_types"]
        assert offered == (([0], [0]) if needs_server else (contexts, installs)), name
    assert "duel" not in await dm.run("blackjack help")
    assert club.rows(dm.last.response) == [["Play", "Daily"], ["Profile", "Learn"]]
    assert "needs a server" in await dm.run("blackjack start", dealer="member")


async def test_the_drill_and_the_practice_table_need_no_server(club, dm):
    for way in ("Drill", "Practice"):
        await dm.run("learn")
        message = (await dm.press(way)).response.message
        before = club.text(message)
        label = next(label for label, enabled in club.buttons(message).items() if enabled)
        await club.click(dm.user, label, message)
        assert club.text(message) != before


async def test_the_profile_offers_only_what_takes_no_company(club, dm):
    # Discord allows this in every direct message, and simcord nothing.
    club.amend_interactions(app_permissions=str(discord.Permissions(attach_files=True).value))
    await dm.run("profile")
    [card] = [part["items"][0] for part in club.components(dm.last.response) if "items" in part]
    assert "**1,000 chips**" in club.told(dm.last) and "tournament" not in card["description"]
    missions = club.told(await dm.press("Missions"))
    assert missions.count("▫️") == 3 and "another member" not in missions and "goal" not in missions
    assert "Rare hands" in club.told(await dm.press("Back", "Badges", "Next page", "Next page"))
    assert "**750 chips**" in club.told(await dm.press("Back", "Shop", "Title", "Buy"))
    assert await dm.run("profile", member=club.bob.user) == await dm.run("balance", member=club.bob.user)


async def test_the_challenge_has_no_board(club, dm):
    await dm.run("learn")
    message = (await dm.press("Challenge")).response.message
    while "Share" not in club.buttons(message):
        label = next(label for label, enabled in club.buttons(message).items() if enabled)
        await club.click(dm.user, label, message)
    assert "/10" in club.text(message) and "board" not in club.text(message)


async def test_a_user_install_is_no_way_round_a_servers_limits_channels_or_breaks(club):
    club.authorize({"1": str(club.alice.id)})
    await club.set_chips(club.alice, 7)
    assert "7 chips" in club.told(await club.slash(club.alice, "blackjack solo", bet="100"))
    await club.set_house(channels=(1,))
    assert "Tables can't open here" in club.told(await club.slash(club.alice, "blackjack solo"))
    await club.set_house(channels=())
    await club.ask_for_break(club.alice, "day")
    await club.click(club.alice, "Start my break")
    assert "on a break" in club.told(await club.slash(club.alice, "blackjack solo", bet="1"))


async def test_a_personal_table_stops_at_a_server_that_has_the_bot(club, dm):
    club.stack(WIN)
    await dm.run("blackjack start", bet="100")
    await club.start(club.bob)
    [click] = await club.clicks((club.alice, club.id_of("Stand", dm.table)))
    assert "has closed" in club.told(click) and await club.in_play() == 100


@pytest.mark.parametrize("command", ["balance", "blackjack start"])
async def test_a_hand_that_no_token_could_show_comes_with_the_next_command_once(club, dm, command):
    club.stack(LOSE, NATURAL)
    await dm.run("blackjack start", bet="100")
    await club.restart()
    for _ in range(3):
        await club.wait(DAY)
    await club.restart()
    told = await dm.run(command, **({} if command == "balance" else {"bet": "10"}))
    assert "This hand was played out for you.\n**Round 1: −100**" in told
    assert "played out" not in await dm.run("balance")


async def test_a_member_who_has_played_on_is_not_shown_it(club, dm):
    club.stack(LOSE, WIN, WIN)
    await dm.run("blackjack start", bet="100")
    await club.wait(121)
    for _ in range(2):
        await club.wait(10)
        await dm.press("Rebet", "Stand")
    assert "You have **1,100 chips**." in await dm.run("balance")


async def test_no_hand_is_played_while_any_of_the_processs_shards_is_down(club, dm):
    club.stack(WIN)
    await dm.run("blackjack start", bet="100")
    await club.env.bot.on_shard_disconnect(1)
    await club.wait(200)
    await club.env.bot.on_shard_resumed(1)
    await club.wait(11)
    await club.wait(100)
    assert await club.in_play() == 100
    await club.wait(21)
    assert await club.in_play() == 0


async def test_a_table_that_another_process_closed_loses_its_buttons_here(club, dm):
    await dm.play(WIN)
    table, books = dm.table, books_of(dm.user.id)

    def close(work):
        [stored] = work.open_tables()
        work.run(stored, CashOut(stored.table.seats[0].player))
        tables.forget(work.connection, stored.id)

    other = Casino(club.casino.database, club.casino.clock, NoDiscord(), club.chance)
    await other.transact(books, close)
    await other.close()
    await club.wait(300)
    await club.wait(11)
    assert "This table has closed" in club.text(table) and not club.buttons(table)


async def test_export_and_deletion_take_the_personal_data_and_no_servers(club, office, dm):
    await dm.play(WIN)
    await dm.run("privacy")
    sent = (await dm.press("Export my data")).response
    data = json.loads(club.files(sent)["holecard-data.json"])
    assert (data["server_id"], data["account"]["balance"], len(data["rounds"])) == (None, "1100", 1)

    await dm.run("learn")
    await dm.run("privacy")
    await dm.press("Take a break", "A week", "Start my break")
    await club.slash(club.bob, "daily")
    assert "Your personal data is deleted." in club.told(await dm.delete())
    await club.wait(DAY)
    assert await office.traces(club.alice) == set()
    assert (await office.rows())["rounds"] == [] and await club.chips(club.bob) == 1200

    for way in ("Practice", "Drill"):
        assert "on a break" in club.told(await dm.press(way))
    assert "on a break" in await dm.run("blackjack start", bet="1")
    assert "1,000" in await dm.run("balance")
    assert "1,200" in club.told(await club.slash(club.alice, "daily"))


async def test_deletion_waits_for_a_dealt_hand_and_its_hash_goes_after_a_year(club, office, dm):
    club.stack(WIN)
    await dm.run("blackjack start", bet="100")
    await dm.delete()
    for _ in range(3):
        await club.wait(200)
    assert await office.traces(club.alice) == set()
    assert len((await office.rows())["tombstones"]) == 1
    await club.restart(downtime=366 * DAY)
    assert (await office.rows())["tombstones"] == []


async def test_personal_data_goes_a_year_after_the_last_command(club, office, dm, caplog):
    caplog.set_level(logging.INFO)
    await club.slash(club.bob, "balance")
    await dm.play(WIN)
    await dm.run("cashout")
    for _ in range(2):
        await club.restart(downtime=364 * DAY)
        assert "1,100" in await dm.run("balance")
    await club.restart(downtime=366 * DAY)
    assert await office.traces(club.alice) == set()
    assert await club.casino.read(lambda link: link.scalars(select(guilds.c.guild_id)).all()) == [
        club.guild.id
    ]
    assert str(club.alice.id) not in caplog.text


async def test_nothing_is_played_on_books_that_are_part_deleted_and_a_restart_finishes_that(club, dm):
    await dm.play(WIN)
    await dm.run("cashout")
    await club.casino.transact(
        books_of(club.alice.id), lambda work: purge.begin(work.connection, work.guild_id)
    )
    assert "being deleted" in await dm.run("daily")
    await club.restart()
    assert "1,200" in await dm.run("daily")


def test_a_log_line_does_not_name_whose_books_it_is_about(caplog):
    logs.begin(server=books_of(12345), table=6)
    logs.Log(__name__).warning("Slow")
    assert caplog.messages == ["Slow (server none, table 6, interaction none)"]
