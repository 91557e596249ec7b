"""A form that was refused, and a form or confirmation that was left open."""

import pytest

from blackjack.chips import CHIP
from blackjack.coach import house_edge
from blackjack.rules import PRESETS
from bot.service.errors import Rejected
from cogs.house import section
from db.guilds import HouseSettings

pytestmark = pytest.mark.missions


@pytest.fixture(scope="module", autouse=True)
def known_edges():
    """On a busy machine, working these out takes longer than simcord waits."""
    for rules in PRESETS.values():
        house_edge(rules)


def filled_in(form):
    def value(control):
        ticked = [option["value"] for option in control.get("options", []) if option.get("default")]
        return control.get("value") or ticked or [int(id_["id"]) for id_ in control.get("default_values", [])]

    return {label["component"]["custom_id"]: value(label["component"]) for label in form.modal["components"]}


@pytest.fixture
def house():
    return {}


async def test_a_refused_form_is_offered_again_with_all_that_was_typed(club, office):
    await office.edit("chips", min_bet="5", max_bet="", starting_chips="2k", daily_chips="lots")
    form = await club.click(club.admin, "Correct it")
    typed = {"min_bet": "5", "max_bet": [], "starting_chips": "2k", "daily_chips": "lots"}
    assert filled_in(form) == typed | {"allowance_percent": "330"}
    await office.submit(form, max_bet="4", daily_chips="50")
    form = await club.click(club.admin, "Correct it")
    assert await office.settings() == HouseSettings()

    await office.submit(form, max_bet="40")
    assert await office.settings() == HouseSettings(
        min_bet=5 * CHIP, max_bet=40 * CHIP, starting_chips=2000 * CHIP, daily_chips=50 * CHIP
    )
    assert "Minimum bet: 5\nMaximum bet: 40" in club.text(club.messages(club.admin)[-1])


async def test_what_was_ticked_and_picked_comes_back_too(club, office, monkeypatch):
    await office.edit("rules", decks="99", blackjack_pays="6:5", on=["surrender"])
    shown = filled_in(await club.click(club.admin, "Correct it"))
    assert (shown["decks"], shown["blackjack_pays"], shown["on"]) == ("99", ["6:5"], ["surrender"])

    def refuse(*_):
        raise Rejected("No.")

    monkeypatch.setattr(section, "amend", refuse)
    await office.edit("tables", on=[], channels=[club.channel])
    shown = filled_in(await club.click(club.admin, "Correct it"))
    assert (shown["on"], shown["channels"]) == ([], [club.channel.id])


async def test_after_a_restart_the_form_opens_with_the_settings_as_they_are(club, office):
    await office.edit("chips", min_bet="0")
    await club.restart()
    assert filled_in(await club.click(club.admin, "Correct it"))["min_bet"] == "1"


@pytest.mark.parametrize(
    ("part", "change"),
    [
        ("presets", {"presets": ()}),
        ("rules", {"preset": "vegas"}),
        ("chips", {"daily_chips": CHIP}),
        ("timers", {"turn_seconds": 99}),
        ("tables", {"hints": False}),
    ],
)
async def test_a_form_left_open_shows_another_admins_change_and_asks_again(club, office, part, change):
    form = await office.form(part)
    await club.set_house(**change)
    before = office.shown()
    assert "were not saved" in club.told(await office.submit(form))
    assert await office.settings() == HouseSettings(**change) and office.shown() != before

    again = await club.click(club.admin, "Open with the new values")
    assert filled_in(again) != filled_in(form)
    assert "were not saved" not in club.told(await office.submit(again))
    assert await office.settings() == HouseSettings(**change)


async def test_a_correction_does_not_undo_a_change_made_since(club, office):
    await office.edit("chips", min_bet="0")
    await club.set_house(daily_chips=CHIP)
    result = await club.click(club.admin, "Correct it")
    assert result.modal is None and "were not saved" in club.told(result)


async def test_restore_drops_only_the_rules_that_were_shown(club, office):
    await club.set_house(rules={"insurance": False})
    await office.page("rules")
    await club.set_house(preset="vegas")
    assert "were not saved" in club.told(await club.click(club.admin, "Restore classic"))
    assert (await office.settings()).rules == {"insurance": False}


async def test_a_season_asks_again_when_the_starting_bankroll_has_changed(club, office):
    await club.slash(club.alice, "balance")
    question = (await office.house("season")).response
    await office.edit("chips", starting_chips="5")
    await club.click(club.admin, "Start season 2", question)
    assert "was not ended" in club.text(question) and "becomes **5 chips**" in club.text(question)
    assert await club.chips(club.alice) == 1000

    await club.click(club.admin, "Start season 2", question)
    assert await club.chips(club.alice) == 5
