import io
from fractions import Fraction

import pytest
from PIL import Image
from sqlalchemy import Engine, event

from blackjack.chips import CHIP
from cogs.picture import draw_table, styles
from cogs.picture.encoding import MAX_BYTES
from cogs.picture.palette import FELT
from cogs.shop.decor import decor
from cogs.shop.looks import LOOKS, Outfit
from tests.cogs.picture.rounds import PLAYERS, told, view
from tests.support.stacking import WIN


def has(picture, colour):
    """Whether it is there in more than a speck, as nearly as the palette allows."""
    colours = Image.open(io.BytesIO(picture)).convert("RGB").getcolors()
    near = (n for n, found in colours if max(abs(a - b) for a, b in zip(found, colour, strict=True)) < 12)
    return sum(near) > 150


def price(key):
    return Fraction(LOOKS[key].price, CHIP)


async def test_looks_are_previewed_then_shown_at_the_table_and_outlast_the_season(club, profiles, office):
    await club.set_chips(club.alice, 50_000)
    page = await profiles.open(club.alice, "Shop", "Felt")
    await club.alice.select(page, ["felt.wine"], custom_id="look")
    assert has(club.files(page)["preview.png"], styles.FELTS["wine"].felt)
    assert await club.chips(club.alice) == 50_000
    wanted = {"Felt": "felt.wine", "Cards": "back.harbour", "Chips": "chips.rose", "Title": "title.shark"}
    for shelf, key in wanted.items():
        await profiles.buy(club.alice, shelf, key)
    assert await club.chips(club.alice) == 50_000 - sum(map(price, wanted.values()))

    await office.new_season()
    club.stack(WIN)
    await club.start(club.alice, 100)
    picture = club.files(club.table())["table.png"]
    colours = styles.FELTS["wine"].felt, styles.BACKS["harbour"].ground, styles.CHIPS["rose"].fill
    assert [has(picture, colour) for colour in (*colours, FELT)] == [True, True, True, False]
    await club.click(club.alice, "Stand")
    assert "**Alice** *Shark* 1,100" in club.text()

    page = await profiles.open(club.alice, "Shop", "Felt", "Stop using")
    assert has(club.files(club.table())["table.png"], FELT)
    await club.click(club.alice, "Use", page)
    assert has(club.files(club.table())["table.png"], colours[0]) and await club.chips(club.alice) == 1100


async def test_a_double_tap_buys_once_and_is_no_loss_at_the_table(club, profiles):
    await profiles.play(club.alice, WIN, "Stand")
    page = await profiles.open(club.alice, "Shop", "Title")
    await club.clicks(*[(club.alice, club.id_of("Buy", page))] * 2, message=page)
    assert await club.chips(club.alice) == 1010 - price("title.regular")
    assert "Tonight you are at **+10**" in club.told(
        await club.click(club.alice, "More", club.table(club.alice))
    )
    assert "Net as a player **+10**" in club.told(await club.slash(club.alice, "stats"))


async def test_what_cannot_be_bought(club, profiles):
    page = await profiles.open(club.alice, "Shop")
    await club.set_chips(club.alice, 5)
    for route, reason in {
        club.id_of("Buy", page): "You have **5 chips**. Nothing was bought.",
        "buy:felt.tartan:100": "doesn't sell that",
        "wear:felt.wine:True": "don't own",
    }.items():
        [result] = await club.clicks((club.alice, route), message=page)
        assert reason in club.told(result)
    await club.set_chips(club.alice, 50_000)
    await club.set_house(picture=False)
    unseen = club.buttons(await profiles.open(club.alice, "Shop"))
    assert [enabled for label, enabled in unseen.items() if label.startswith("Buy")] == [False]


@pytest.mark.parametrize("key", LOOKS)
def test_each_look_changes_the_picture(key):
    round_ = view(told("KH QS 9C 7D"))
    picture = draw_table(round_, decor({PLAYERS[0].id: Outfit().wearing(LOOKS[key])}, round_))
    assert picture != draw_table(round_) and len(picture) <= MAX_BYTES


def test_the_felt_is_the_hosts_and_a_dealers_cards_come_first():
    host, guest, dealer = (player.id for player in PLAYERS[:3])
    round_ = told("KH KH QS 9C 9C 7D", bets=(10, 10))
    looks = {host: Outfit(), guest: Outfit(felt="wine", back="deco"), dealer: Outfit(back="harbour")}
    assert decor(looks, view(round_))[:2] == (None, "deco")
    assert decor(looks, view(round_, PLAYERS[2])).back == "harbour"


async def test_a_click_reads_no_looks(club, profiles):
    await profiles.buy(club.alice, "Title", "title.regular")
    await profiles.play(club.alice, "2S 9D 3H 9C 5D KS")
    statements = []

    def note(_connection, _cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        for move in "Hit", "Hit", "Stand":
            await club.click(club.alice, move)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert "**Alice** *Regular* 760" in club.text(club.table(club.alice))
    assert statements and not any("purchases" in statement for statement in statements)


async def test_a_host_who_goes_broke_keeps_the_felt_for_that_round_after_a_restart(club, profiles):
    await club.set_house(daily_chips=0, top_ups_a_day=0)
    await profiles.buy(club.alice, "Felt", "felt.ocean")
    club.stack("KS KD 8H QC")
    await club.start(club.alice, 1000 - price("felt.ocean"))
    await club.restart()
    await club.click(club.alice, "Stand")
    assert await club.chips(club.alice) == 0
    assert has(club.files(club.table())["table.png"], styles.FELTS["ocean"].felt)


async def test_a_purchase_says_so_and_is_in_the_ledger_and_the_log(club, office):
    log = club.guild.create_text_channel("log")
    await office.edit("log", channel=[log])
    page = (await club.slash(club.alice, "shop")).response
    await club.click(club.alice, "Buy", page)
    assert "Bought for 400 chips: **Harbour card back**" in club.text(page)
    assert "paid 400 chips in the shop: **Harbour card back**" in club.text(club.messages(channel=log)[-1])
    assert "**−400** bought in the shop" in await office.ledger(club.alice)


async def test_prices_follow_the_scale_and_only_the_one_shown_is_charged(club, profiles):
    await club.set_chips(club.alice, 50_000)
    page = await profiles.open(club.alice, "Shop")
    await club.set_house(daily_chips=2000 * CHIP)
    await club.click(club.alice, "Buy for 400", page)
    assert "That offer has changed" in club.text(page) and await club.chips(club.alice) == 50_000
    await club.click(club.alice, "Buy for 4,000", page)
    assert await club.chips(club.alice) == 46_000
