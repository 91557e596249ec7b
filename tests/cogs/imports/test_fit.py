"""Balances that do not suit the server's scale."""

import json
from fractions import Fraction

import pytest

from blackjack.chips import CHIP
from cogs.gifts.service import GIFT_CAP
from cogs.imports import store
from cogs.imports.fit import find_misfit
from cogs.role_shop.store import STOCK, Offer
from cogs.top_ups.service import TOP_UP_CHIPS
from db.database import Database
from db.guilds import HouseSettings
from tests.cogs.imports.test_balances import STRANGER, preview, sheet
from tests.cogs.imports.test_cli import SERVER, run
from tests.db.books import command_line

pytestmark = pytest.mark.missions


@pytest.mark.parametrize(
    ("balances", "others", "factor", "daily"),
    [
        ([200, 19_999], 0, None, None),
        ([0] * 9 + [50, 900, 1000, 4000, 10**9], 0, None, None),
        ([50] * 7 + [3_000_000] * 3, 0, 1000, 200_000),
        ([20_000], 500, 10, 2000),
        ([150], 0, Fraction(1, 10), 20),
        ([150], 1, None, None),
        ([5], 0, Fraction(1, 1000), None),
        ([10**15], 0, 10**12, None),
    ],
)
def test_the_offer_goes_by_the_upper_quartile(balances, others, factor, daily):
    misfit = find_misfit([each * CHIP for each in balances], others, HouseSettings())
    assert (misfit and misfit.factor) == factor
    assert (misfit and misfit.settings and misfit.settings.daily_chips // CHIP) == daily


def test_a_daily_that_is_off_stays_off():
    suited = find_misfit([2 * 10**6 * CHIP], 0, HouseSettings(daily_chips=0)).settings
    assert (suited.daily_chips, suited.starting_chips) == (0, 10**6 * CHIP)
    assert find_misfit([2 * 10**6 * CHIP], 0, HouseSettings(daily_chips=0, starting_chips=0)).settings is None


async def test_one_tap_rescales_the_server_and_the_undo_takes_that_back(club, office):
    await club.set_house(max_bet=500 * CHIP, gift_cap=0, roles_for_sale={1: Offer(300 * CHIP, 7)})
    before = await office.settings()
    await club.start(club.alice)
    shown = await preview(office, sheet((club.alice, 2_400_000), (club.bob, 900_000), (STRANGER, 50)))
    text = club.text(shown)
    assert "too large for this server's prices: a quarter have 2,400,000 chips or more" in text
    assert "1,000,000 to start, 200,000 a day" in text and "`scale` set to `1/1000`" in text
    await club.click(club.admin, "Rescale and import", shown)
    assert "The server's new scale: 1,000,000 to start, 200,000 a day" in club.text(shown)
    settings = await office.settings()
    assert (settings.min_bet, settings.max_bet) == (1000 * CHIP, 500_000 * CHIP)
    assert (settings[TOP_UP_CHIPS], settings[GIFT_CAP]) == (100_000 * CHIP, 0)
    assert settings[STOCK] == {1: Offer(300_000 * CHIP, 7)}
    assert (await office.account(club.alice)).handouts == 10**6 * CHIP
    assert "10K" in club.rows()[0]

    await office.take_break(club.bob, "day")
    await club.set_house(hints=False)
    await club.click(club.admin, "Undo import", shown)
    question = club.messages(club.admin)[-1]
    assert "scale back as it was: 1,000 to start, 200 a day" in club.text(question)
    await club.click(club.admin, "Undo it", question)
    assert await office.settings() == before.changed(hints=False)
    assert [await club.chips(each) for each in (club.alice, club.bob, club.admin)] == [1000] * 3


async def test_the_plain_button_leaves_the_scale(club, office):
    shown = await preview(office, sheet((club.alice, 2_400_000)))
    await club.click(club.admin, "Import 1 member", shown)
    assert await office.settings() == HouseSettings()
    assert "⚠️" not in club.text(await preview(office, sheet((club.alice, 2_400_000)), scale="1/1000"))


async def test_the_command_line_makes_the_same_offer(tmp_path, database_url):
    async def daily():
        async with Database(database_url) as database:
            return (await database.read(lambda link: store.read_settings(link, SERVER))).daily_chips // CHIP

    file = tmp_path / "bank.csv"
    file.write_bytes(sheet((STRANGER, 2_400_000)))
    told = (await run(file, database_url, "--dry-run")).stdout
    assert "--rescale suits the server to them: 1,000,000 to start" in told and "--scale 1/1000" in told
    refused = await run(file, database_url, "--scale", "1000000", "--rescale", "--yes")
    assert refused.exit_code == 1 and "give --scale 1/1000" in refused.stderr

    report = json.loads((await run(file, database_url, "--rescale", "--yes", "--json")).stdout)
    assert report["rescaled"] and report["suggested"] == {"scale": "1/1000", "daily": "200000"}
    assert await daily() == 200_000
    undone = await command_line("import", "--undo", "--guild", SERVER, "--yes", "--json", url=database_url)
    assert json.loads(undone.stdout)["rescaled"] and await daily() == 200
