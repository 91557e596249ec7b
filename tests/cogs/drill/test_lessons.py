"""What the drill can deal, and the trend in `/stats`."""

import json
from random import Random

import pytest
from sqlalchemy import insert, select, update

from blackjack.cards import DECK
from blackjack.chips import CHIP
from blackjack.coach import chart
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Phase, Round
from blackjack.rules import CLASSIC, PRESETS
from blackjack.shoe import stacked
from bot.service.progress import Progress
from cogs.coach.screen import explanation
from cogs.coach.service import judge, random_cards, set_up
from cogs.drill import schedule
from cogs.drill.mistakes import mistakes_in
from cogs.drill.store import Drill, Lesson, SuspectPlay
from cogs.drill.syllabus import INSURANCE, position_of, syllabus
from cogs.stats.progress import progress_lines
from db.columns import DAY
from db.guilds import HouseSettings
from db.schema import plays
from tests.release.server import released_database, upgraded
from tests.support.graded_rounds import execute, play, stats
from tests.support.stacking import WIN


@pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))
def test_every_position_is_dealt_as_itself(rules):
    random = Random(1)
    assert len(syllabus(rules)) == (15 + 8 + 10) * 10
    for name, topic in syllabus(rules).items():
        round_ = set_up(rules, random_cards(random.choice(topic.hands), topic.up, random), insurance=False)
        hand, up, moves = round_.hand, round_.dealer.cards[0], round_.legal_moves(0)
        assert position_of(hand, up, pair=Move.SPLIT in moves) == name
        assert chart(rules).move(hand, up, moves) is topic.move


@pytest.mark.parametrize("played", PRESETS)
def test_any_mistake_of_random_play_can_be_dealt_and_answered(played):
    random, plays_ = Random(2), []
    # Many aces and pairs, for splits and long hands.
    shoe = [card for card in DECK if card.rank in ("A", "2", "8", "10", "K")] * 6
    for number in range(30):
        round_ = Round(PRESETS[played], stacked(random.sample(shoe, len(shoe))))
        round_.bet(10 * CHIP)
        round_.deal()
        while round_.phase is Phase.PLAYING:
            round_.play(random.choice(round_.legal_moves(0)))
        round_.play_dealer()
        plays_.append(SuspectPlay(number, 0, json.dumps(Record.of(round_).to_json())))

    mistakes = [mistake for play_ in plays_ for mistake in mistakes_in(play_) if mistake.cards]
    assert len(mistakes) > 10
    for mistake in mistakes:
        round_ = set_up(mistake.rules, mistake.cards, insurance=mistake.position == INSURANCE)
        moves = round_.legal_moves(0)
        verdicts = [judge(round_, move, moves) for move in moves]
        assert " ".join(map(str, (*verdicts[0].hand.cards, verdicts[0].up))) == mistake.cards
        assert {next(explanation(verdict))[0] for verdict in verdicts} == {"✅", "❌"}


def test_a_pair_that_could_not_be_split_is_drilled_as_its_total():
    record = {"bets": [100], "cards": ["8S", "7D", "8H", "10C"], "moves": ["stand"]}
    (free,), (broke,) = (
        mistakes_in(SuspectPlay(1, 0, json.dumps(record | {"unaffordable": moves}))) for moves in ([], [0])
    )
    assert (free.position, free.cards) == ("pair 8 v 7", "8S 8H 7D")
    assert (broke.position, broke.cards) == ("hard 16 v 7", "")


async def test_a_mistake_that_the_release_graded_is_drilled(tmp_path):
    async with upgraded(released_database(tmp_path)) as server:
        menu = (await server.slash("Bea", "office", "learn")).response
        shown = str((await server.members["Bea"].click(menu, label="Drill")).response.components)
    assert "You misplayed this hand at a table." in shown


def test_a_newcomer_starts_with_what_is_common_and_costly():
    order = list(syllabus(CLASSIC))
    assert {"hard 12 v 10", "hard 11 v 6"} <= set(order[:10])
    assert order.index("hard 16 v 10") > 100 and order.index("pair 10 v 6") > 200


@pytest.mark.parametrize(("streak", "days"), [(2, 1), (3, 7), (4, 30), (9, 30)])
def test_a_mastered_position_returns_ever_later(streak, days):
    drill = Drill(turn=50, lessons={"pair A v 6": Lesson(turn=1, streak=streak, move=Move.SPLIT)})
    early, due = (
        schedule.next_position(drill, syllabus(CLASSIC), HouseSettings(), now)
        for now in (days * DAY - 1, days * DAY)
    )
    assert early != due == "pair A v 6"


@pytest.mark.parametrize(
    ("lately", "before", "says"),
    [
        (4, 15, "📈 **Fewer mistakes.** 4 of the last 50 rounds had one, against 15 of the 50 before."),
        (15, 4, "📉 **More mistakes.**"),
        (10, 15, "No clear change"),
        (50, 50, "No clear change"),
        (0, 0, "No mistake in the last 100 rounds."),
    ],
)
def test_a_trend_is_named_only_when_it_is_clear(lately, before, says):
    assert progress_lines(Progress(50, lately, before))[0].startswith(says)


async def test_stats_compare_the_latest_rounds_with_those_before(club):
    await club.set_house(picture=False)
    await play(club, club.alice, WIN, 1, "Stand")
    (first,) = await club.casino.read(lambda link: link.execute(select(plays)).mappings().all())
    again = {name: value for name, value in first.items() if name != "id"}
    await execute(club, insert(plays), [again] * 38)
    assert "No mistake" not in await stats(club, club.alice)
    await execute(club, insert(plays), [again])
    assert "No mistake in the last 40 rounds." in await stats(club, club.alice)
    await execute(club, update(plays).where(plays.c.id < first["id"] + 9).values(mistake_cost=5))
    assert "**Fewer mistakes.** 0 of the last 20 rounds had one, against 9" in await stats(club, club.alice)
