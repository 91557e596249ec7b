"""Giving and taking chips, a member's ledger, aborts, and who may do these."""

import re

import pytest

from tests.cogs.table.test_member_dealer import alice_deals
from tests.support.hall import Hall, shoe
from tests.support.stacking import LOSE, WIN


async def test_chips_given_and_taken_are_in_the_ledger_with_who_and_why(club, office):
    assert "**1,500 chips**" in club.told(await office.give(club.alice, "500", "won the quiz"))
    await office.take(club.alice, "10%", "  late\nagain ")
    assert await club.chips(club.alice) == 1350
    lines = [line for line in (await office.ledger(club.alice)).splitlines() if line.startswith("**")]
    assert lines == [
        "**−150** taken by **Ada**: late again",
        "**+500** given by **Ada**: won the quiz",
        "**+1,000** starting chips",
    ]


async def test_a_take_stops_at_zero_and_leaves_the_hand_alone(club, office):
    club.stack(WIN)
    await club.start(club.alice, 100)
    assert club.buttons()["Double"]
    assert "900 chips from **Alice**, all that was free" in club.told(await office.take(club.alice, "5k"))
    assert not club.buttons()["Double"]
    assert "100 chips in play can't be taken" in club.told(await office.take(club.alice, 1))
    await club.click(club.alice, "Stand")
    assert await club.chips(club.alice) == 200


async def test_taking_all_leaves_no_half_chip(club, office):
    await club.set_chips(club.alice, 7.5)
    await office.take(club.alice, "all")
    assert await club.chips(club.alice) == 0


async def test_a_bad_order_moves_nothing_and_stores_nothing(club, office):
    for amount in ("-5", "0", "half", "7.5", "2b", "'; DROP TABLE accounts"):
        assert "No chips moved" in club.told(await office.give(club.alice, amount))
    assert "Give a reason" in club.told(await office.give(club.alice, 5, "\0"))
    assert "no account" in club.told(await office.take(club.alice, 5))
    assert "no account" in await office.ledger(club.alice)
    assert await office.traces(club.alice) == set()
    await club.set_chips(club.alice, 50)
    assert "No chips moved" in club.told(await office.take(club.alice, "-5"))
    assert await club.chips(club.alice) == 50


async def test_a_full_page_of_the_longest_reasons_fits_and_pings_nobody(club, office):
    for _ in range(10):
        await office.give(club.alice, 1, "@everyone " + "*" * 90)
    shown = await office.ledger(club.alice)
    assert shown.count("given by") == 10 and "@everyone" not in shown and "***" not in shown


async def test_the_ledger_pages_both_ways_while_chips_keep_moving(club, office):
    for chips in range(1001, 1025):
        await club.set_chips(club.alice, chips)
    page = (await office.house("ledger", member=club.alice)).response

    def balances():
        return [int(found.replace(",", "")) for found in re.findall(r"balance ([\d,]+)", club.text(page))]

    assert balances() == list(range(1024, 1014, -1))
    assert club.buttons(page) == {"Newer": False, "Older": True}
    await club.set_chips(club.alice, 3)
    await club.click(club.admin, "Older", page)
    await club.click(club.admin, "Older", page)
    assert balances() == list(range(1004, 999, -1))
    assert club.buttons(page) == {"Newer": True, "Older": False}
    await club.click(club.admin, "Newer", page)
    assert balances() == list(range(1014, 1004, -1))
    await club.click(club.admin, "Newer", page)
    await club.click(club.admin, "Newer", page)
    assert balances() == [3] and not club.buttons(page)["Newer"]


async def test_an_abort_refunds_every_stake_and_names_the_admin(club, office):
    club.stack("8S 10D 8H 10C 3S 2S")
    await club.start(club.alice, 100)
    await club.click(club.alice, "Split")
    await club.bet(club.bob, 50)
    assert "250 chips went back" in club.told(await office.house("abort"))
    assert [await club.chips(member) for member in (club.alice, club.bob)] == [1000, 1000]
    assert "**Ada** aborted this table" in club.text() and club.buttons() == {}
    assert "**+200** refund · by **Ada**" in await office.ledger(club.alice)
    assert "No table is open there" in club.told(await office.house("abort"))


async def test_an_abort_reaches_another_channel_or_a_solo_table_and_no_other(club, office):
    lounge = club.guild.create_text_channel("lounge")
    club.stack(LOSE, LOSE, LOSE)
    await club.start(club.alice, 100, channel=lounge)
    await club.slash(club.bob, "blackjack solo", bet="20")
    await club.start(club.carol, 3)
    assert "not both" in club.told(await office.house("abort", channel=lounge, member=club.bob))
    await office.house("abort", channel=lounge)
    assert await club.in_play() == 23
    await office.house("abort", member=club.bob)
    assert await club.in_play() == 3
    assert "**Ada** aborted" in club.text(club.tables(club.bob)[0])
    assert "No table is open" in club.told(await office.house("abort", member=club.carol))


async def test_an_abort_at_a_tournament_table_points_to_cancelling_it(club, office):
    await Hall(club).begin(club.alice, club.bob, buy_in="100")
    assert "Press Cancel on the tournament's message" in club.told(await office.house("abort"))
    assert await club.in_play() == 200


@pytest.mark.parametrize(
    "button", ["house:chips", "saved:chips:0", "restore:0", "newseason:1:0", "ledger:2:0:9:0"]
)
async def test_every_button_and_form_checks_for_an_admin(club, office, button):
    await club.set_house(rules={"decks": 2})
    await club.start(club.alice)
    before = await office.settings()
    [result] = await club.clicks((club.bob, button))
    assert "Manage Server" in club.told(result)
    assert await office.settings() == before
    assert (await office.rows())["seasons"] == []


async def test_every_command_checks_for_an_admin_even_where_a_server_opens_it_up(club):
    assert not [name for name in club.bob.available_commands(club.channel) if name.startswith("house")]
    house = next(command for command in await club.env.bot.tree.fetch_commands() if command.name == "house")
    club.guild.set_command_permissions(house, {club.bob: True})
    order = {"member": club.bob, "amount": "5", "reason": "mine"}
    commands = {
        "give": order,
        "take": order,
        "ledger": {"member": club.bob},
        "abort": {},
        "season": {},
        "settings": {},
    }
    for command, options in commands.items():
        assert "Manage Server" in club.told(await club.slash(club.bob, f"house {command}", **options))


@pytest.mark.parametrize(("typed", "left"), [("all", 0), ("half", 2_500_000_000), ("3b", 2_000_000_000)])
async def test_a_take_reaches_all_of_a_bankroll_past_the_largest_bet(club, office, typed, left):
    await club.set_chips(club.alice, 5_000_000_000)
    await office.take(club.alice, typed)
    assert await club.chips(club.alice) == left


async def test_the_ledger_shows_a_members_net_with_each_other_member(club, office, hall):
    await office.play(club.bob, 7, WIN)
    await club.slash(club.bob, "cashout")
    await club.set_house(picture=False, allowance_percent=0)
    await club.set_chips(club.alice, 10_000)
    players = [club.bob, *hall.crowd(6)]
    await alice_deals(club, *players)
    club.stack(shoe("W", "L" * 6))
    for bet, player in enumerate(players, 1):
        await club.bet(player, 100 * bet)
    await club.click(club.alice, "Deal")
    for player in players:
        await club.click(player, "Stand", club.table())
    await club.click(club.alice, "Reveal")

    assert "**Net with other members**\n**+100** from **Alice**\n**+" in await office.ledger(club.bob)
    assert "**Net with other members**\n**−700** to **Alice**\n**" in await office.ledger(players[-1])
    await office.delete(players[1])
    largest = await office.ledger(club.alice)
    assert "**+700** from **Guest5**\n**+600** from **Guest4**" in largest and "Bob" not in largest
    everyone = club.text((await club.click(club.admin, "See all 7")).response)
    assert everyone.endswith("**+200** from a deleted member\n**−100** to **Bob**")
