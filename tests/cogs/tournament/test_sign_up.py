"""Before the start: every buy-in waits in escrow, and comes back in full."""

import discord
import pytest

from cogs.tournament import service as tournaments
from cogs.tournament.subscribers import names_member


async def test_a_buy_in_waits_in_escrow_and_comes_back_on_leaving(club, hall):
    await hall.create(buy_in="0.25k", rounds=3, starts_in="in 2 minutes")
    assert f"Starts <t:{int(club.env.now().timestamp()) + 120}:R> · buy-in **250**" in hall.text()
    assert "70/30% from 4 players and 50/30/20% from 8" in await hall.details()

    await hall.join(club.alice, club.bob, club.carol, club.admin)
    assert "Pool **1,000** · 🥇 700 · 🥈 300" in hall.text() and "4 players" in hall.text()
    assert (await club.chips(club.bob), await hall.worth(club.bob), await club.in_play()) == (750, 1000, 1000)

    await hall.press(club.bob, "Leave")
    assert await club.chips(club.bob) == 1000
    assert "Pool **750** · 🥇 750" in hall.text() and "Bob" not in hall.text()
    assert "aren't signed up" in club.told(await hall.press(club.bob, "Leave"))


async def test_a_double_click_buys_in_once(club, hall):
    await hall.create()
    results = await hall.join(club.bob, club.bob)
    assert await club.chips(club.bob) == 900
    assert "already in" in "".join(map(club.told, results))


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"buy_in": "lots"}, "not an amount"),
        ({"buy_in": "-5"}, "from 1 to 500 chips"),
        ({"buy_in": "501"}, "from 1 to 500 chips"),
        ({"starts_in": "8pm"}, "not a length of time"),
        ({"starts_in": "3 days"}, "30 seconds to 24 hours"),
        ({"rules": "vegas"}, "doesn't offer those rules"),
    ],
)
async def test_bad_options_are_refused_and_post_nothing(club, hall, options, told):
    await club.set_house(max_bet=500_00, presets=())
    assert told in club.told(await hall.create(**options))
    assert hall.messages() == [] and await hall.rows("tournaments") == 0


async def test_a_member_who_is_short_or_on_a_break_cannot_join(club, hall):
    await hall.create()
    await club.set_chips(club.bob, 40)
    await hall.take_break(club.carol)
    short, resting = await hall.join(club.bob, club.carol)
    assert "You have 40 chips, and the buy-in is 100" in club.told(short)
    assert "on a break" in club.told(resting)
    assert await club.in_play() == 0


async def test_too_few_at_the_deadline_are_refunded(club, hall):
    await hall.create(starts_in="1m")
    await hall.join(club.bob)
    await club.wait(61)
    assert "Too few signed up. Every buy-in went back in full." in hall.text()
    assert await club.chips(club.bob) == 1000 and await hall.rows("tournaments") == 0


async def test_only_the_host_or_an_admin_starts_or_cancels(club, hall):
    await hall.create()
    await hall.join(club.alice, club.bob, club.carol)
    join = club.id_of("Join", hall.message())
    for label in ("Start now", "Cancel"):
        assert "Only the host or an admin" in club.told(await hall.press(club.bob, label))
    # A host who does not play is still the host.
    await hall.press(club.alice, "Leave")
    await hall.press(club.alice, "Cancel")
    assert "The host cancelled it" in hall.text() and await club.in_play() == 0
    [late] = await club.clicks((club.bob, join), message=hall.message())
    assert "is over" in club.told(late) and await club.chips(club.bob) == 1000


async def test_open_tournaments_are_bounded(club, hall):
    *hosts, extra = hall.crowd(tournaments.MAX_OPEN + 1)
    await hall.create(hosts[0])
    assert "already host" in club.told(await hall.create(hosts[0]))
    for host in hosts[1:]:
        await hall.create(host)
    assert "has 5 tournaments open" in club.told(await hall.create(extra))
    await hall.create(club.admin)
    assert await hall.rows("tournaments") == 6
    assert "has 6 tournaments open" in club.told(await hall.create(extra))


@pytest.mark.parametrize("withdraw", ["delete_data", "take_break"])
@pytest.mark.parametrize("joins", [False, True])
async def test_one_with_no_host_and_no_entrant_is_cancelled(club, hall, withdraw, joins):
    await hall.create(starts_in="24h")
    if joins:
        await hall.join(club.alice)
    await getattr(hall, withdraw)(club.alice)
    assert "The host withdrew." in await hall.shown() and await hall.rows("tournaments") == 0


async def test_a_missing_thread_permission_is_named_at_creation(club, hall):
    denied = discord.PermissionOverwrite(create_public_threads=False)
    channel = club.guild.create_text_channel("no-threads", overwrites={club.guild.default_role: denied})
    assert "**Create Public Threads**" in club.told(await hall.create(channel=channel))
    assert await hall.rows("tournaments") == 0


async def test_a_sign_up_in_a_thread_takes_one_table(club, hall):
    await club.env.bot.get_channel(club.channel.id).create_thread(
        name="side", type=discord.ChannelType.public_thread
    )
    await club.env.settle()
    [thread] = club.channel.threads
    await hall.create(channel=thread)
    assert "Up to 7 players" in await hall.details(thread)


async def test_a_deadline_missed_while_down_leaves_a_minute_to_leave_or_join(club, hall):
    await hall.create(starts_in="1m")
    await hall.join(club.alice)
    await club.restart(downtime=2 * 3600)
    await hall.join(club.bob)
    assert len(hall.messages()) == 1 and club.tables() == []
    await club.wait(61)
    assert set(hall.seats()) == {club.alice, club.bob}


async def test_a_withdrawn_host_is_refunded_and_replaced(club, hall):
    await hall.create()
    await hall.join(club.alice, club.bob, club.carol)
    assert await hall.transact(lambda work: names_member.call(work, club.alice.id))
    await hall.take_break(club.alice)
    assert await club.chips(club.alice) == 1000
    assert "Alice" not in await hall.shown() and "hosted by Bob" in await hall.details()
    assert not await hall.transact(lambda work: names_member.call(work, club.alice.id))
    await hall.press(club.bob, "Start now")
    assert set(hall.seats()) == {club.bob, club.carol}


async def test_a_name_makes_no_ping_or_markup(club, hall):
    await hall.create()
    await hall.join(club.member("@everyone **x**"))
    assert "@everyone" not in hall.text() and r"\*\*x\*\*" in hall.text()


async def test_a_sign_up_that_can_no_longer_be_posted_is_refunded(club, hall):
    await hall.create()
    await hall.join(club.bob)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001, times=2)
    await club.restart()
    await club.wait(7)
    assert await club.chips(club.bob) == 1000 and await hall.rows("tournaments") == 0


async def test_a_deleted_sign_up_comes_back(club, hall):
    await hall.create()
    await hall.join(club.bob)
    await club.env.bot.http.delete_message(club.channel.id, hall.message().id)
    await club.env.settle()
    assert "Bob" in await hall.shown()
