import json
import re

import pytest
from sqlalchemy import update

from blackjack.cards import parse_cards
from blackjack.chips import MAX_AMOUNT
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Round
from blackjack.rules import PRESETS
from db.schema import plays, rounds
from tests.support.graded_rounds import SIXTEEN, execute, play
from tests.support.stacking import NATURAL, WIN


async def history(club, member):
    return (await club.slash(member, "history")).response


def numbers(club, message):
    return [int(number) for number in re.findall(r"\*\*Round (\d+)", club.text(message))]


async def test_history_shows_the_cards_and_marks_each_mistake(club):
    await play(club, club.alice, SIXTEEN, 100, "Stand")
    await play(club, club.alice, "8S 6D 8H 10C 2S 9H", 10, "Hit", "Stand")
    message = await history(club, club.alice)
    second, first = club.text(message).split("**Round ")[1:]
    assert message.ephemeral
    assert first.startswith("1: −100**") and "`10♦` `9♣` hard **19**" in first and "`10♠` `6♥`" in first
    assert "Stood on hard 16: **hit** was right · cost 0.63" in first
    assert "Hit 8-8: **split** was right" in second and second.count("⚠️") == 1
    table = club.id_of("More").split(":")[1]
    menu, _ = [part["options"] for part in club.components(message) if "options" in part]
    assert [option["value"] for option in menu] == [f"{table}:2", f"{table}:1"]
    assert "The proof of round 1" in club.told(await club.choose(club.alice, "Round 1", message))


async def test_insurance_is_marked_and_a_cost_too_small_to_count_is_named(club):
    await play(club, club.alice, "10S AD 10H 9C", 100, "Insure", "Stand", rules="vegas")
    await play(club, club.alice, "AS 4D 4H 10C 6S 10H", 1, "Hit")
    told = club.text(await history(club, club.alice))
    assert "Insured hard 20: **decline** was right · cost 4.37" in told
    assert "Hit soft 15: **double** was right · cost under 0.01" in told


@pytest.mark.parametrize(
    ("shoe", "rules", "lines"),
    [
        ("5S 10D 3H 9C", "classic", ["⚠️ {} stood hard 8: **hit** was right"]),
        ("10S 10D 10H 9C", "classic", ["-# {} stood hard 20."]),
        ("10S AD 10H 9C", "vegas", ["-# {} declined insurance on hard 20.", "-# {} stood hard 20."]),
    ],
)
@pytest.mark.parametrize("who", ["The timer", "Cashing out"])
async def test_a_move_made_for_the_member_says_by_what(club, who, shoe, rules, lines):
    await play(club, club.alice, shoe, 100, rules=rules)
    await club.restart()
    for _ in lines if who == "The timer" else ():
        await club.wait(121)
    await club.slash(club.alice, "cashout")
    told = club.text(await history(club, club.alice))
    assert all(line.format(who) in told for line in lines) and "Stood on" not in told


async def test_only_the_seat_that_was_stood_says_so(club):
    club.stack("10S 10C 10D 6H 6S 9C")
    await club.start(club.bob)
    await club.start(club.alice, 10)
    await club.start(club.bob, 10)
    await club.slash(club.alice, "cashout")
    await club.click(club.bob, "Stand")
    assert "Cashing out stood hard 16" in club.text(await history(club, club.alice))
    assert "Stood on hard 16" in club.text(await history(club, club.bob))


async def test_each_table_has_a_heading_that_is_the_same_on_every_page(club):
    for count in (4, 2):
        for _ in range(count):
            await play(club, club.alice, NATURAL, 2)
            await club.wait(10)
        await club.slash(club.alice, "cashout")
    message = await history(club, club.alice)

    def outline():
        return re.findall(r"(?:Table of <t:|\*\*Round )(\d+)", club.text(message))

    later, _, _, earlier, *_ = outline()
    assert outline() == [later, "2", "1", earlier, "4", "3", "2"] and int(later) >= int(earlier) + 40
    await club.click(club.alice, "Older", message.message)
    assert outline() == [earlier, "1"]


async def test_neither_a_live_round_nor_another_members_is_shown(club):
    await play(club, club.alice, WIN, 100, "Stand")
    await play(club, club.alice, SIXTEEN, 100)
    assert numbers(club, await history(club, club.alice)) == [1]
    assert "no rounds to show" in club.text(await history(club, club.bob))


async def test_pages_hold_still_while_play_goes_on(club):
    for _ in range(7):
        await play(club, club.alice, NATURAL, 2)
    message = await history(club, club.alice)
    assert numbers(club, message) == [7, 6, 5, 4, 3]
    assert club.buttons(message).items() > {"Newer": False, "Older": True}.items()

    await play(club, club.alice, NATURAL, 2)
    for label, page, onward in (
        ("Older", [2, 1], False),
        ("Newer", [7, 6, 5, 4, 3], True),
        ("Newer", [8], False),
    ):
        await club.click(club.alice, label, message.message)
        assert numbers(club, message) == page
        assert club.buttons(message)[label] is onward


def longest_round(seats):
    """Every seat splits twos to four hands, then hits each to 19 cards: more aces than a shoe holds."""
    twos = 2 * seats + 2
    rules = PRESETS["vegas"].changed({"decks": 8})
    two, ace = parse_cards("2S AH")

    def draw():
        splitting = round_.plays and round_.plays[-1] is Move.SPLIT
        going_hard = round_.hand and round_.hand.soft and round_.hand.total == 20
        return two if len(round_.cards) < twos or splitting or going_hard or round_.revealed else ace

    round_ = Round(rules, draw)
    for _ in range(seats):
        round_.bet(MAX_AMOUNT, MAX_AMOUNT)
    round_.deal()
    while round_.hand:
        round_.play(Move.SPLIT if Move.SPLIT in round_.legal_moves(round_.turn) else Move.HIT)
    round_.play_dealer()
    return json.dumps(Record.of(round_).to_json())


@pytest.mark.parametrize(("seat", "shown"), [(0, "Hit hard 20: **stand** was right"), (None, "more lines")])
async def test_the_longest_rounds_fit_and_none_is_skipped(club, seat, shown):
    for _ in range(4):
        await play(club, club.alice, NATURAL, 2)
    await execute(club, update(rounds).values(record=longest_round(7), ungraded=None))
    await execute(club, update(plays).values(seat=seat))
    message = await history(club, club.alice)
    seen = []
    while True:
        assert len(club.text(message)) <= 4000 + len(club.components(message))
        seen += numbers(club, message)
        if not club.buttons(message)["Older"]:
            break
        await club.click(club.alice, "Older", message.message)
    assert seen == [4, 3, 2, 1]
    assert shown in club.text(message)
