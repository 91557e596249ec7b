"""Challenging, and being challenged."""

import discord
import pytest

from bot.command_list import fetch, names
from cogs.duel.service import ANSWER_SECONDS, MAX_IN_A_CHANNEL, MAX_PINGS, MAX_UNACCEPTED
from db import members
from db.columns import DAY
from tests.support.lobby import put_lobby


async def test_the_context_menu_challenges_for_the_usual_stake_at_the_servers_scale(club, ring):
    await club.set_house(daily_chips=200_000_00, starting_chips=1_000_000_00)
    await club.alice.context_menu(club.channel, "Challenge to a duel", club.bob)
    assert "Each stakes **100,000 chips**" in ring.text() and ring.pings() == [club.bob.id]
    assert {"Challenge to a duel", "/blackjack duel"} <= names(await fetch(club.env.bot, None))


async def test_the_context_menu_is_listed_once_translated_and_for_servers_only(club, ring):
    await club.restart()
    [*_, synced] = (call.json for call in club.env.http_requests if call.method == "PUT")
    [menu] = [command for command in synced if command["type"] == discord.AppCommandType.user.value]
    assert menu["name_localizations"]["de"] == "Zum Duell fordern" and not menu.get("description")
    assert max(map(len, menu["name_localizations"].values())) <= 32
    assert (menu["contexts"], menu["integration_types"]) == ([0], [0])
    await club.alice.context_menu(club.channel, "Challenge to a duel", club.bob)
    assert "challenges" in ring.text()


async def test_it_lapses_and_nothing_is_lost_or_kept(club, ring, office):
    await put_lobby(club, club.channel)
    await ring.challenge()
    message = ring.messages()[-1]
    accept = club.id_of("Accept", message)
    await club.wait(ANSWER_SECONDS - 1)
    assert not any("tournament" in club.text(each) for each in club.messages())
    await club.wait(1)
    assert await ring.shown() == "⚔️ **Bob** didn't answer the challenge. Nobody lost any chips."
    [late] = await club.clicks((club.bob, accept), message=message)
    assert "no longer open" in club.told(late)
    assert await club.chips(club.alice) == 1000 and await office.account(club.bob) is None
    for _ in range(2):
        await club.wait(DAY + 1)
    assert await office.traces(club.bob) == set()


async def test_only_its_target_accepts_and_only_once(club, ring):
    await ring.challenge()
    for label in ("Accept", "Decline"):
        assert "two other members" in club.told(await ring.press(club.carol, label))
    assert "your own challenge" in club.told(await ring.press(club.alice, "Accept"))
    message = ring.messages()[-1]
    await club.clicks(*[(club.bob, club.id_of("Accept", message))] * 2, message=message, deliveries=2)
    assert len(club.tables()) == 1 and await ring.chips() == (900, 900)


async def test_one_who_cannot_be_duelled_is_not_asked(club, ring, office):
    assert "It takes two" in await ring.refusal(target=club.alice)
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "Bots don't duel" in await ring.refusal(target=robot)
    hidden = club.guild.create_text_channel(
        "staff", overwrites={club.bob: discord.PermissionOverwrite(view_channel=False)}
    )
    assert "can't see this channel" in await ring.refusal(channel=hidden)
    private = discord.ChannelType.private_thread.value
    club.env.backend.create_thread(club.channel.id, "secret", club.alice.id, type=private)
    await club.env.settle()
    assert "can't see this channel" in await ring.refusal(channel=club.channel.threads[0])
    await club.set_chips(club.bob, 99)
    assert "**Bob** can't afford a stake of 100 chips" in await ring.refusal()
    assert "The stake is 100 chips" in await ring.refusal(club.bob, club.alice)
    await office.take_break(club.bob, "day")
    assert await ring.refusal(stake="free") == "**Bob** can't be challenged now."
    assert "on a break" in await ring.refusal(club.bob, club.alice)
    await office.delete(club.bob)
    assert await ring.refusal(stake="free") == "**Bob** can't be challenged now."
    assert ring.pings() == []


@pytest.mark.parametrize(
    ("stake", "told"), [("lots", "not an amount"), ("-5", "1 to 500"), ("501", "1 to 500")]
)
async def test_a_bad_stake_is_named(club, ring, stake, told):
    await club.set_house(max_bet=500_00)
    assert told in await ring.refusal(stake=stake)


async def test_a_target_who_has_since_lost_the_chips_cannot_accept(club, ring):
    await ring.challenge()
    await club.set_chips(club.bob, 50)
    assert "You have **50 chips**. The stake is 100 chips." in club.told(await ring.press(club.bob, "Accept"))


async def test_a_newcomer_waits_for_any_but_a_free_duel(club, ring):
    await club.wait(2 * DAY)
    await club.set_house(newcomer_days=1)
    new = club.member("Newt")
    assert "**Newt** is too new" in await ring.refusal(target=new)
    assert "Your wait ends" in await ring.refusal(new, club.alice)
    await ring.challenge(target=new, stake="free")
    await ring.press(new, "Accept")
    assert "No chips are at stake." in ring.text() and club.tables()


@pytest.mark.parametrize("leaver", ["alice", "bob"])
async def test_a_deletion_calls_the_challenge_off(club, ring, office, leaver):
    await office.count_as_played(club.bob)
    await ring.challenge()
    assert len((await office.export(club.bob))["duel_challenges"]) == 1
    await office.delete(getattr(club, leaver))
    assert "The duel was called off." in await ring.shown()
    assert await office.traces(getattr(club, leaver)) == set() and await club.in_play() == 0


async def test_deleting_ones_data_is_no_way_round_a_decline(club, ring, office):
    await ring.challenge(stake="free")
    await ring.press(club.bob, "Decline")
    await office.delete(club.alice)
    assert "You can ask again" in await ring.refusal(stake="free") and len(ring.pings()) == 1
    await club.wait(DAY)
    await ring.challenge(stake="free")
    assert len(ring.pings()) == 2


async def test_one_who_has_muted_pings_is_challenged_without_one(club, ring, office, hall):
    await office.count_as_played(club.bob)
    bob = await office.account(club.bob)
    await hall.transact(lambda work: members.update_member(work.connection, bob, reminders_off=True))
    await ring.challenge()
    assert "**Alice** challenges **Bob**" in ring.text() and ring.pings() == []


async def test_a_challenge_that_is_posted_again_does_not_ping_again(club, ring):
    await ring.challenge()
    club.env.backend.delete_message(club.channel.id, ring.messages()[-1].id)
    await club.env.settle()
    assert "challenges **Bob**" in await ring.shown() and ring.pings() == [club.bob.id]


async def test_no_means_no_for_a_day(club, ring):
    await ring.challenge()
    await ring.press(club.bob, "Decline")
    assert "**Bob** declined the duel." in ring.text() and await club.chips(club.alice) == 1000
    assert "declined your last challenge" in await ring.refusal(stake="free")
    await club.wait(DAY)
    await ring.challenge()
    assert ring.pings() == [club.bob.id] * 2


async def test_asking_again_pings_no_more_and_soon_is_refused(club, ring):
    for _ in range(MAX_UNACCEPTED):
        await ring.challenge()
        await ring.press(club.alice, "Decline")
        assert "called off" in ring.text()
    assert "Too many" in await ring.refusal(target=club.carol)
    assert ring.pings() == [club.bob.id]


async def test_a_crowd_cannot_take_turns_to_ping_one_member(club, ring, hall):
    for guest in hall.crowd(MAX_PINGS + 1):
        await ring.challenge(guest)
        await ring.press(guest, "Decline")
    assert ring.pings() == [club.bob.id] * MAX_PINGS


async def test_a_member_has_one_duel_and_a_channel_a_few(club, ring, hall):
    await ring.challenge()
    assert "You have a duel or a challenge open" in await ring.refusal(target=club.carol)
    assert "**Bob** has a duel or a challenge open" in await ring.refusal(club.carol)
    for _ in range(MAX_IN_A_CHANNEL - 1):
        await ring.challenge(*hall.crowd(2))
    assert "no room" in await ring.refusal(club.carol, club.admin)
