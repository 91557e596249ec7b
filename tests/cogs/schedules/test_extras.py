"""Game night's prize, its ping and its lines in the log."""

import pytest

from cogs.schedules.store import SCHEDULE
from cogs.tournament.rules.delay import MINUTE
from tests.cogs.imports.test_balances import preview, sheet
from tests.cogs.schedules.test_schedule import weekly_in


@pytest.fixture
async def log(club, office):
    channel = club.guild.create_text_channel("log")
    await office.edit("log", channel=[channel])
    return lambda: [
        text for text in map(club.text, club.messages(channel=channel)) if text.startswith("The w")
    ]


def role_pings(club):
    sent = (call.json for call in club.env.http_requests if call.method == "POST" and call.json)
    return [pings for body in sent if (pings := body.get("allowed_mentions", {})).get("roles")]


async def test_the_house_adds_its_prize_and_one_role_is_pinged_once(club, office, hall, log):
    role = club.guild.create_role("Card sharks", mentionable=True)
    await office.edit("night", prize="1.5k", role=[role])
    await weekly_in(office, 20 * MINUTE, buy_in="50")
    await hall.join(club.alice, club.bob)
    assert "Pool **1,600**" in hall.text() and "The house adds 1,500 chips" in await hall.details()
    await club.restart()
    await hall.press(club.admin, "Start now")
    await hall.take_break(club.bob)
    await club.wait(MINUTE)
    assert (await club.chips(club.alice), await club.in_play()) == (2550, 0)
    assert role_pings(club) == [{"parse": [], "roles": [role.id]}]
    assert log() == [
        f"The weekly tournament's sign-up opened in {club.channel.mention}.",
        "The weekly tournament was won by **Alice**.",
    ]


async def test_the_buy_in_and_the_prize_follow_an_imports_new_scale(club, office, hall):
    await office.edit("night", prize="500")
    await weekly_in(office, 5 * 60 * MINUTE, buy_in="50")
    await club.click(club.admin, "Rescale and import", await preview(office, sheet((club.alice, 2_400_000))))
    await club.wait(290 * MINUTE)
    await hall.join(club.alice)
    assert "Pool **550,000**" in hall.text()


async def test_a_tournament_that_is_called_off_pays_no_prize(club, office, hall, log):
    await office.edit("night", prize="500")
    await weekly_in(office, 20 * MINUTE, buy_in="0")
    await hall.join(club.alice)
    await club.wait(21 * MINUTE)
    assert await club.chips(club.alice) == 1000 and "buy-in went back" not in hall.text()
    assert log()[1:] == ["The weekly tournament was called off. Too few signed up."] and not role_pings(club)


async def test_a_larger_prize_keeps_the_entrants_and_a_smaller_one_asks_them_again(club, office, hall):
    await weekly_in(office, 20 * MINUTE)
    await hall.join(club.alice)
    await office.edit("night", prize="500")
    assert "Pool **600**" in await hall.shown()
    await office.edit("night", prize="")
    assert "Nobody yet" in await hall.shown() and await club.chips(club.alice) == 1000


@pytest.mark.parametrize("prize", ["lots", "-5", "half"])
async def test_a_prize_that_is_no_amount_is_refused(club, office, prize):
    assert "The prize is whole chips" in club.told(await office.edit("night", prize=prize))


async def test_everyone_and_a_role_that_may_not_be_mentioned_are_refused(club, office):
    assert "not everyone" in club.told(await office.edit("night", role=[club.guild.default_role]))
    assert "can't ping" in club.told(await office.edit("night", role=[club.guild.create_role("Quiet")]))
    assert (await office.settings())[SCHEDULE].role is None


async def test_a_role_that_was_deleted_is_not_called(club, office, hall):
    role = club.guild.create_role("Card sharks", mentionable=True)
    await office.edit("night", role=[role])
    assert "No weekly tournament" in await office.page("night")
    club.env.backend.delete_role(club.guild.id, role.id)
    await weekly_in(office, 20 * MINUTE)
    assert "No weekly tournament" not in await office.page("night")
    assert [message.id for message in club.messages()] == [hall.message().id]


async def test_a_first_game_night_offers_a_buy_in_at_the_servers_scale(club, office):
    await club.set_house(daily_chips=200_000_00, starting_chips=1_000_000_00)
    await office.edit("schedule", day=["4"])
    assert (await office.settings())[SCHEDULE].buy_in == 100_000_00
