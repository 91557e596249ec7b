"""`/house settings`."""

from fractions import Fraction

import pytest

from blackjack.chips import CHIP, MAX_AMOUNT
from blackjack.coach import house_edge
from blackjack.rules import CHOICES, CLASSIC, PRESETS
from bot.runtime.language import speaking
from bot.service.errors import Rejected
from bot.service.house.settings import parse_number
from cogs.drill.service import DRILL
from cogs.gifts.service import GIFT_CAP
from cogs.house.overview import sections
from cogs.imports.files import Unreadable
from cogs.imports.plan import Conversion
from cogs.practice.service import PRACTICE
from cogs.roles.store import Reward
from cogs.schedules.store import Schedule
from cogs.schedules.times import Weekly
from cogs.top_ups.service import TOP_UP_CHIPS, TOP_UPS_A_DAY
from db.guilds import HouseSettings
from db.settings import DECLARED, Setting, Switch
from tests.support.stacking import NATURAL, WIN

pytestmark = pytest.mark.missions

GENEROUS = CLASSIC.changed({"decks": 1, "penetration": 60})
OPPOSITE = {
    "decks": 2,
    "penetration": 50,
    "max_hands": 2,
    "blackjack_pays": "6:5",
    **{
        key: not getattr(PRESETS["vegas"], key)
        for key, choices in CHOICES.items()
        if choices == (False, True)
    },
}


@pytest.fixture(scope="module", autouse=True)
def known_edges():
    """On a busy machine, working these out takes longer than simcord waits."""
    stingy = CLASSIC.changed({"blackjack_pays": "6:5"})
    for rules in (*PRESETS.values(), GENEROUS, stingy, CLASSIC.changed(OPPOSITE)):
        house_edge(rules)


async def test_the_screen_is_private_and_shows_the_house_edge(club, office):
    shown = club.told(await office.house("settings"))
    assert f"classic, house edge {house_edge(CLASSIC):.2%}" in shown
    assert "1,000 to start, 200 a day" in shown and len(shown.split()) < 40
    assert "6 decks, shuffled every round" in await office.page("rules")
    assert "Open in any channel" in await office.page("tables")
    await club.click(club.admin, "Back")
    assert office.shown() == shown
    assert "⚠️" not in shown
    assert club.messages() == []


async def test_a_form_sent_back_untouched_changes_nothing(office):
    for part in sections():
        await office.edit(part)
    assert await office.settings() == HouseSettings()


async def test_every_setting_and_every_rule_can_be_changed(club, office):
    await office.edit("extras", newcomer_days=["2"])
    await office.edit("presets", preset="vegas", on=["classic"])
    typed = {key: str(value) for key, value in OPPOSITE.items() if not isinstance(value, bool)}
    await office.edit("rules", **typed, on=[key for key, value in OPPOSITE.items() if value is True])
    await office.edit("chips", min_bet="5", max_bet="1.5k", starting_chips="2,000", daily_chips="0")
    await office.edit("chips", allowance_percent="500")
    await office.edit("timers", betting_seconds=["15"], turn_seconds=["45"], alone_seconds=["300"])
    await office.edit("tables", on=["commitment_line"], channels=[club.channel], language=["en"])
    await office.edit("extras", top_up_chips="50", top_ups_a_day="1", gift_cap="0", on=[])

    role = club.guild.create_role("Champion")
    club.may_manage_roles()
    await office.edit("schedule", day=["4"], buy_in="free")
    await office.edit("seasons", on=["monthly"], channel=[club.channel])
    await office.edit("zone", americas=["America/New_York"])
    await club.click(club.admin, "Back")
    await club.click(club.admin, "Set up")
    await club.click(club.admin, "Post the lobby")
    await office.edit("currency", sign="$")
    await office.edit("roles", champion=[role])
    await office.edit("log", channel=[club.channel])

    settings = await office.settings()
    flipped = {key: not each.default for key, each in DECLARED.items() if isinstance(each, Switch)}
    assert settings == HouseSettings(
        preset="vegas", rules=OPPOSITE, presets=("classic",), min_bet=5 * CHIP, max_bet=1500 * CHIP,
        betting_seconds=15, turn_seconds=45, alone_seconds=300, starting_chips=2000 * CHIP, daily_chips=0,
        channels=(club.channel.id,), newcomer_days=2,
        top_up_chips=50 * CHIP, top_ups_a_day=1, gift_cap=0,
        allowance_percent=500, **flipped,
        schedule=Schedule(Weekly(4, 20, 0), True, club.channel.id, 0),
        currency_sign="$", pinned_day=settings.pinned_day,
        time_zone="America/New_York", lobby_channel=club.channel.id,
        reward_roles={Reward.CHAMPION: role.id}, log_channel=club.channel.id, language="en",
    )  # fmt: skip
    core = [each for each in vars(HouseSettings).values() if isinstance(each, Setting)]
    assert [each.key for each in core if settings[each] == each.default] == []
    assert settings.rules.keys() == CHOICES.keys()
    shown = "".join([await office.page(part) for part in sections()])
    for words in (
        "vegas with house rules",
        "Maximum bet: 1,500",
        "Seconds to move: 45",
        "*Off:* Draw the table",
    ):
        assert words in shown

    elsewhere = club.guild.create_text_channel("general")
    assert club.channel.mention in club.told(await club.start(club.alice, 5, channel=elsewhere))
    assert "only the bot deals" in club.told(await club.start(club.alice, dealer="member"))
    assert "Choose classic or vegas" in club.told(await club.start(club.alice, rules="single-deck"))
    assert "2,000 $" in club.told(await club.slash(club.alice, "balance"))

    await office.edit("tables", channels=[])
    assert "Open in any channel" in office.shown()
    await office.page("rules")
    await club.click(club.admin, "Restore vegas rules")
    assert (await office.settings()).terms().rules == PRESETS["vegas"]


async def test_it_warns_of_a_deep_shoe_and_of_rules_that_favour_the_player(club, office):
    await office.edit("rules", decks="1", penetration="60%")
    assert "can be counted" in office.shown()
    assert f"favours the player by {-house_edge(GENEROUS):.2%}" in office.shown()
    await office.edit("presets", preset="vegas")
    assert "⚠️" not in office.shown()


@pytest.mark.parametrize(
    ("key", "typed", "stored"),
    [
        ("min_bet", " 1,000 chips ", 1000 * CHIP),
        ("daily_chips", "0", 0),
        ("max_bet", "", MAX_AMOUNT),
        ("max_bet", "No limit", MAX_AMOUNT),
        ("top_ups_a_day", "４５", 45),
        ("decks", "1 deck", 1),
        ("penetration", "75 %", 75),
    ],
)
def test_numbers_are_read_as_people_type_them(key, typed, stored):
    assert parse_number(DECLARED[key], typed) == stored


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(("daily_chips", typed) for typed in ("half", "all", "10%", "-1", "7.5", "2b", "lots", " ")),
        ("min_bet", "0"),
        ("turn_seconds", "9"),
        ("turn_seconds", "2m"),
        ("decks", "9"),
        ("penetration", "91"),
    ],
)
def test_other_numbers_are_refused(key, typed):
    with pytest.raises(Rejected):
        parse_number(DECLARED[key], typed)


async def test_a_bad_form_names_the_cause_and_changes_nothing(club, office):
    result = await office.edit("chips", daily_chips="5", min_bet="0")
    assert "**Minimum bet** takes a whole number from 1 to 1,000,000,000" in club.told(result)
    result = await office.edit("chips", min_bet="100", max_bet="50")
    assert "minimum bet of 100 is above the maximum of 50" in club.told(result)
    assert await office.settings() == HouseSettings()


async def test_a_duration_that_the_menu_lacks_is_kept(club, office):
    await club.set_house(turn_seconds=37)
    await office.edit("timers", betting_seconds=["15"])
    assert await office.settings() == HouseSettings(turn_seconds=37, betting_seconds=15)


async def test_a_form_left_open_does_not_undo_a_change_to_another_part(office):
    form = await office.form("timers")
    await office.edit("chips", min_bet="5")
    await office.submit(form, turn_seconds=["60"])
    assert await office.settings() == HouseSettings(min_bet=5 * CHIP, turn_seconds=60)


async def test_a_change_waits_for_the_round_in_play(club, office):
    club.stack(WIN, NATURAL)
    await club.start(club.alice, 100)
    await office.edit("rules", blackjack_pays="6:5")
    await office.edit("chips", max_bet="50")
    assert "pays 3:2" in club.told(await club.click(club.alice, "More")) and await club.in_play() == 100
    await club.click(club.alice, "Stand")
    assert await club.chips(club.alice) == 1100
    assert "An admin changed" in club.text()
    assert "Bet up to 50" in club.told(await club.bet(club.alice, 100))
    await club.bet(club.alice, 50)
    assert await club.chips(club.alice) == 1160


async def test_a_table_says_once_that_its_settings_changed(club, office):
    await club.start(club.alice)
    for least in ("2", "3", "4"):
        await office.edit("chips", min_bet=least)
    assert "bets from 4" in club.text() and club.text().count("An admin changed") == 1


async def test_a_table_keeps_its_chosen_preset_while_that_is_allowed(club, office):
    await club.start(club.alice)
    await club.slash(club.bob, "blackjack solo", rules="single-deck")
    await office.edit("presets", preset="vegas")
    assert "vegas" in club.text() and "single-deck" in club.text(club.table(club.bob))
    await office.edit("presets", on=[])
    assert "vegas" in club.text(club.table(club.bob))


async def test_the_extras_are_changed_on_one_form(office):
    await office.edit("extras", top_up_chips="1.5k", top_ups_a_day="1", gift_cap="0", on=["practice"])
    settings = await office.settings()
    assert (settings[TOP_UP_CHIPS], settings[TOP_UPS_A_DAY], settings[GIFT_CAP]) == (150_000, 1, 0)
    assert (settings[DRILL], settings[PRACTICE]) == (False, True)
    for words in ("Top-up: 1,500\nTop-ups a day: 1", "in chips: 0", "*On:* Practice table\n*Off:* Drill"):
        assert words in office.shown()


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_deleted_channel_is_no_longer_one_of_those_allowed(club, office, while_away):
    first, second = (club.guild.create_text_channel(name) for name in ("first", "second"))
    await office.edit("tables", channels=[first, second])
    club.env.backend.delete_channel(first.id)
    await club.env.settle()
    assert f"Play in {second.mention}, or" in club.told(await club.start(club.alice))

    club.env.backend.delete_channel(second.id)
    await club.env.settle()
    if while_away:
        await club.set_house(channels=(second.id,))
        await club.restart()
    await club.start(club.alice)
    assert len(club.tables()) == 1 and (await office.settings()).channels == ()


async def test_a_solo_table_moves_only_to_an_allowed_channel(club, office):
    barred, allowed = (club.guild.create_text_channel(name) for name in ("barred", "allowed"))
    await club.slash(club.alice, "blackjack solo")
    await office.edit("tables", channels=[allowed, club.channel])
    refused = await club.slash(club.alice, "blackjack solo", channel=barred, bet="100")
    assert allowed.mention in club.told(refused)
    assert not club.tables(club.alice, barred) and await club.chips(club.alice) == 1000
    for channel in (club.channel, allowed):
        assert "Solo blackjack" in club.told(await club.slash(club.alice, "blackjack solo", channel=channel))


@pytest.mark.parametrize("language", ["es", "pt_BR", "fr", "de", "ru", "tr"])
async def test_a_form_is_the_same_form_in_any_language_and_reads_back_its_numbers(club, office, language):
    await club.set_house(min_bet=1000 * CHIP, max_bet=1_250_000 * CHIP, gift_cap=12_345 * CHIP)
    before, parts = await office.settings(), ("chips", "timers", "extras")
    english = [(await office.form(part)).modal["custom_id"] for part in parts]
    club.speaks(club.admin, language.replace("_", "-").replace("es", "es-ES"))
    forms = [await office.form(part) for part in parts]
    assert [form.modal["custom_id"] for form in forms] == english
    for part in parts:
        await office.edit(part)
        assert club.messages(club.admin)[-1].id == office.screen.id
    assert await office.settings() == before


@pytest.mark.parametrize("language", ["en", "de", "ru", "tr"])
def test_a_percentage_or_a_scale_is_never_off_by_a_thousand(language):
    with speaking(language):
        assert parse_number(DECLARED["penetration"], "%75") == 75
        assert {Conversion.parse(typed, None).scale for typed in ("0,5", "0.500", "%50", "х0,5")} == {
            Fraction(1, 2)
        }
        for unclear in ("1.000", "1,500", "1 000", "1/1.000"):
            with pytest.raises(Unreadable):
                Conversion.parse(unclear, None)
