import asyncio

import discord
import pytest

from blackjack.chips import CHIP
from cogs.role_shop import service as sales
from cogs.role_shop.section import MOST_STOCKED
from cogs.role_shop.store import STOCK, Offer
from cogs.roles.cog import RewardRoles
from cogs.roles.service import RECHECK_SECONDS, SETTLE_SECONDS
from db.columns import DAY
from tests.cogs.imports.test_balances import preview, sheet
from tests.cogs.roles.test_form import hide_a_channel
from tests.cogs.roles.test_rewards import holders

MOVE = "/guilds/*/members/*/roles/*"


@pytest.fixture
async def role(club, office):
    """On sale at 300 chips for a day."""
    club.may_manage_roles()
    made = club.guild.create_role("VIP")
    await club.env.settle()
    await club.set_house(picture=False)
    await office.edit("stock", role=[made], price="300", days="1")
    return made


@pytest.fixture
async def log(club, office):
    channel = club.guild.create_text_channel("log")
    await office.edit("log", channel=[channel])
    return lambda: "\n".join(map(club.text, club.messages(channel=channel)))


async def enter(club, member):
    return (await club.slash(member, "shop")).response


async def buy(club, member):
    page = await enter(club, member)
    await club.click(member, "Buy", page)
    return club.text(page)


async def pay_and_crash(club, member, monkeypatch, *, after_giving):
    give = RewardRoles.set_role

    async def crash(cog, *arguments, held):
        if after_giving:
            await give(cog, *arguments, held=held)
        # No later transaction is made.
        cog.casino.tasks.stopping = True

    with monkeypatch.context() as patch:
        patch.setattr(RewardRoles, "set_role", crash)
        page = await buy(club, member)
    assert "You have paid" in page and "on its way" in page and await club.chips(member) == 700


async def test_a_role_is_bought_once_is_on_record_and_ends_on_time(club, office, log, role):
    page = await enter(club, club.alice)
    assert f"{role.mention}\n-# 300 chips for 1 day" in club.text(page)
    button = club.id_of("Buy for 300", page)
    await club.clicks(*[(club.alice, button)] * 2, message=page)
    assert f"Bought for 300 chips: {role.mention}" in club.text(page) and "**700 chips**" in club.text(page)
    assert f"yours until <t:{int(club.env.now().timestamp()) + DAY}:f>" in club.text(page)
    await club.clicks((club.alice, button), message=page)
    assert holders(club, role) == {"Alice"} and await club.chips(club.alice) == 700
    assert log().count(f"{club.alice.mention} paid 300 chips in the shop: {role.mention}") == 1
    assert (await office.ledger(club.alice)).count("**−300** a role from the shop") == 1

    await club.wait(DAY - 1)
    assert holders(club, role) == {"Alice"}
    await club.wait(2)
    assert holders(club, role) == set() and f"no longer has {role.mention}" in log()
    assert "Bought for" in await buy(club, club.alice) and await club.chips(club.alice) == 400


async def test_it_ends_after_downtime_and_one_for_good_outlasts_a_season_and_its_sale(club, office, role):
    await buy(club, club.alice)
    await office.edit("stock", role=[role], price="0.5k")
    await buy(club, club.bob)
    assert await club.chips(club.bob) == 500
    await office.new_season()
    await office.edit("stock", role=[role])
    assert (await office.settings())[STOCK] == {} and holders(club, role) == {"Alice", "Bob"}
    assert "Harbour" in club.text(await enter(club, club.carol))
    await club.restart(downtime=3 * DAY)
    await club.wait(1)
    assert holders(club, role) == {"Bob"}


async def test_leaving_neither_loses_nor_extends_it(club, role):
    await buy(club, club.alice)
    club.guild.remove_member(club.alice)
    await club.wait(2 * RECHECK_SECONDS)
    await club.restart()
    club.guild.add_member(club.alice.user)
    await club.wait(RECHECK_SECONDS)
    assert holders(club, role) == {"Alice"}
    await club.wait(DAY - 3 * RECHECK_SECONDS + 1)
    assert holders(club, role) == set() and await club.chips(club.alice) == 700


async def test_opening_the_shop_after_rejoining_brings_it_back_at_once(club, role):
    await buy(club, club.alice)
    club.guild.remove_member(club.alice)
    await enter(club, club.guild.add_member(club.alice.user))
    assert holders(club, role) == {"Alice"} and await club.chips(club.alice) == 700


async def test_a_rescaled_shop_has_the_sign_and_its_changes_fit_the_log(club, office, log):
    roles = [club.guild.create_role(f"Role {n}").id for n in range(50)]
    sign = str(club.guild.create_emoji("doubloon").id).join(("<:doubloon:", ">"))
    await club.set_house(
        currency_sign=sign,
        roles_for_sale=dict.fromkeys(roles[:MOST_STOCKED], Offer(300 * CHIP, 30)),
        role_dailies={role: (125, 150, 200, 300, 500)[n % 5] for n, role in enumerate(roles)},
    )
    shown = await preview(office, sheet((club.alice, 2_400_000)))
    await club.click(club.admin, "Rescale and import", shown)
    assert f"Daily chips: 200,000 {sign}" in log()
    page = await enter(club, club.alice)
    assert club.text(page).count(f"300,000 {sign} for 30 days") == MOST_STOCKED
    assert club.buttons(page)["Buy for 300,000"]


async def test_more_holders_than_one_look_up_takes(club, role, monkeypatch):
    monkeypatch.setattr("cogs.roles.service.MOST_LOOKED_UP", 2)
    for member in (club.alice, club.bob, club.carol):
        await buy(club, member)
        club.guild.remove_member(member)
        club.guild.add_member(member.user)
    await club.wait(RECHECK_SECONDS)
    assert holders(club, role) == {"Alice", "Bob", "Carol"}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 403, "code": 50013}, "I need **Manage Roles**"),
        ({"status": 403, "code": 60003}, "requires 2FA"),
        ({"status": 500}, "Discord did not move"),
    ],
)
async def test_a_refusal_by_discord_gives_the_chips_back(club, office, log, role, fault, cause):
    club.env.inject_error("PUT", MOVE, times=1, **fault)
    assert "you have your chips back" in await buy(club, club.alice)
    await club.wait(RECHECK_SECONDS)
    assert holders(club, role) == set() and await club.chips(club.alice) == 1000
    assert "I refunded 300 chips" in log() and "paid 300" not in log()
    assert "**+300** refund for a role" in await office.ledger(club.alice)
    assert cause in club.told(await office.house("settings"))
    assert "Bought for" in await buy(club, club.alice)


@pytest.mark.parametrize("after_giving", [False, True])
async def test_a_crash_after_paying_still_gives_all_the_days(club, role, monkeypatch, after_giving):
    await pay_and_crash(club, club.alice, monkeypatch, after_giving=after_giving)
    await club.restart(downtime=2 * DAY)
    await club.wait(DAY - 1)
    assert holders(club, role) == {"Alice"} and await club.chips(club.alice) == 700
    await club.wait(2)
    assert holders(club, role) == set()


async def test_a_buyer_is_answered_while_discord_is_slow(club, role, monkeypatch):
    give = RewardRoles.set_role

    async def slowly(cog, *arguments, held):
        await asyncio.sleep(600)
        return await give(cog, *arguments, held=held)

    monkeypatch.setattr(RewardRoles, "set_role", slowly)
    page = await enter(club, club.alice)
    await club.alice.click(page, label="Buy for 300")
    await club.wait(sales.RECEIPT_SECONDS + 1)
    assert "You have paid" in club.text(page) and holders(club, role) == set()
    await club.wait(601)
    assert holders(club, role) == {"Alice"} and await club.chips(club.alice) == 700


async def test_a_role_that_was_refunded_is_not_kept(club, role, monkeypatch):
    await pay_and_crash(club, club.alice, monkeypatch, after_giving=True)
    club.env.inject_error("PUT", MOVE, status=500, times=1)
    await club.restart()
    await club.wait(1)
    assert holders(club, role) == set() and await club.chips(club.alice) == 1000


async def test_no_refund_reaches_into_a_new_season(club, office, role, monkeypatch):
    async def stall(job, casino):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(sales.SettleSales, "run", stall)
        await buy(club, club.alice)
        await office.new_season()
    club.env.inject_error("PUT", MOVE, status=500, times=9)
    await club.restart()
    await club.wait(RECHECK_SECONDS)
    assert holders(club, role) == set() and await club.chips(club.alice) == 1000
    assert "refund for a role" in await office.ledger(club.alice)


@pytest.mark.parametrize("terms", [{"price": "900", "days": "1"}, {"price": "300", "days": "2"}, {}])
async def test_only_what_was_shown_is_sold(club, office, role, terms):
    page = await enter(club, club.alice)
    await office.edit("stock", role=[role], **terms)
    await club.click(club.alice, "Buy", page)
    assert "That offer has changed" in club.text(page) and "300 chips for 1 day" not in club.text(page)
    assert holders(club, role) == set() and await club.chips(club.alice) == 1000


async def test_who_cannot_buy(club, office, role):
    page = await enter(club, club.alice)
    button, hal = club.id_of("Buy", page), club.guild.add_member(club.env.create_user("Hal"), roles=[role])
    assert "you have it" in club.text(await enter(club, hal))
    await club.set_chips(club.bob, 299)
    assert club.buttons(await enter(club, club.bob))["Buy for 300"] is False
    await office.take_break(club.carol, "day")
    for member, reason in (
        (hal, "already have that role"),
        (club.bob, "That costs 300"),
        (club.carol, "break"),
    ):
        assert reason in club.told(*await club.clicks((member, button), message=page))
    await club.set_house(shop=False)
    assert "closed the shop" in club.told(await club.click(club.alice, "Buy", page))
    await club.wait(DAY + 1)
    assert holders(club, role) == {"Hal"} and await club.chips(hal) == 1000


@pytest.mark.parametrize("cause", ["gained moderation powers", "I need **Manage Roles**"])
async def test_a_role_is_checked_again_when_it_is_sold(club, office, log, role, cause):
    page = await enter(club, club.alice)
    if "powers" in cause:
        club.edit_role(role, ban_members=True)
    else:
        own = club.guild.me.top_role
        club.edit_role(own, **dict(own.permissions) | {"manage_roles": False})
    assert "nothing was bought" in club.told(await club.click(club.alice, "Buy", page))
    assert holders(club, role) == set() and cause in log() and "role" not in await office.ledger(club.alice)


async def test_a_deleted_role_leaves_the_shop_and_the_books(club, office, role):
    await buy(club, club.alice)
    page = await enter(club, club.bob)
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.click(club.bob, "Buy", page)
    assert "No roles are for sale" in club.text(page) and await club.chips(club.bob) == 1000
    assert "Harbour" in club.text(await enter(club, club.carol))
    assert "No roles are for sale" in await office.page("stock")
    await club.wait(2 * RECHECK_SECONDS)
    rows = await office.rows()
    assert rows["bought_roles"] == rows["role_holders"] == []


async def test_a_role_that_is_also_a_reward_stays_while_either_holds(club, office, role):
    await buy(club, club.alice)
    await office.count_as_played(club.alice, club.bob)
    await office.give(club.alice, 500)
    await office.edit("roles", richest=[role])
    await office.give(club.bob, 500)
    await club.wait(SETTLE_SECONDS + 5)
    assert holders(club, role) == {"Alice", "Bob"}
    await office.give(club.alice, 500)
    await club.wait(DAY)
    assert holders(club, role) == {"Alice"} and (await office.rows())["bought_roles"] == []


async def test_export_and_deletion(club, office, role):
    await buy(club, club.alice)
    [bought] = (await office.export(club.alice))["bought_roles"]
    assert (bought["role_id"], bought["price"], bought["days"]) == (str(role.id), "300", 1)
    await office.delete(club.alice)
    assert holders(club, role) == set() == await office.traces(club.alice)
    assert (await office.rows())["bought_roles"] == []


async def test_a_member_picks_among_several_and_only_admins_stock(club, office, role):
    cheap = club.guild.create_role("Cheap")
    await club.env.settle()
    form = await club.click(club.admin, "Stock a role", await enter(club, club.admin))
    await office.submit(form, role=[cheap], price="50")
    page = await enter(club, club.alice)
    assert "Buy for 50" in club.buttons(page) and "Stock a role" not in club.buttons(page)
    await club.choose(club.alice, "VIP", page)
    await club.click(club.alice, "Buy for 300", page)
    assert (holders(club, role), holders(club, cheap)) == ({"Alice"}, set())


async def test_what_cannot_be_stocked(club, office, role):
    guild = club.guild
    mods = guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    high, plain = guild.create_role("High", position=50), guild.create_role("Plain")
    await club.env.settle()
    for answers, reason in (
        ({"role": [mods], "price": "5"}, "moderation powers"),
        ({"role": [high], "price": "5"}, "could not give"),
        ({"role": [guild.default_role], "price": "5"}, "Discord decides"),
        ({"role": [plain]}, "give it a price"),
        ({"role": [role], "days": "3"}, "give it a price"),
        ({"price": "5"}, "Pick a role"),
        ({"role": [plain], "price": "0"}, "**Price** takes a whole number from 1"),
        ({"role": [plain], "price": "5", "days": "soon"}, "**Days** takes a whole number from 1 to 3,650"),
    ):
        assert reason in club.told(await office.edit("stock", **answers))
    await hide_a_channel(club)
    assert "hidden from me" in club.told(await office.edit("stock", role=[plain], price="5"))
    assert (await office.settings())[STOCK] == {role.id: Offer(300 * CHIP, 1)}

    full = {guild.create_role(f"Role {n}").id: Offer(CHIP, 0) for n in range(MOST_STOCKED)}
    await club.set_house(roles_for_sale=full)
    await club.env.settle()
    assert "room for 25" in club.told(await office.edit("stock", role=[plain], price="5", vouched=["yes"]))
    assert club.text(await enter(club, club.alice)).count("1 chip, for good") == MOST_STOCKED
