"""The pure rules: delays, the draw, play-offs and prizes."""

from collections import Counter
from random import Random

import pytest
from discord import ui
from hypothesis import given
from hypothesis import strategies as st

from blackjack.chips import CHIP
from blackjack.seat import Player
from blackjack.terms import Terms
from bot.service.errors import Rejected
from cogs.kit.layout import MAX_TEXT
from cogs.tournament.message import tournament_message
from cogs.tournament.rules import flow, prizes, signup
from cogs.tournament.rules.delay import parse_delay
from cogs.tournament.rules.state import MAX_ENTRANTS, Ending, Entrant, Tournament
from cogs.tournament.store import StoredTournament


def signed_up(count, buy_in=100 * CHIP, name="P"):
    tournament = Tournament(Player(1, name), buy_in, signup.table_terms(Terms(), 30), 0)
    for user in range(1, count + 1):
        signup.enter(tournament, Entrant(Player(user, name), user), buy_in)
    return tournament


def drawn(count, **options):
    tournament = signed_up(count, **options)
    flow.draw_seats(tournament, Random(count))
    return tournament


def finish(tournament, heat, stacks):
    """End a heat's game with these chips, in seat order."""
    game = heat.game
    for stack, chips in zip(game.stacks.values(), stacks, strict=True):
        stack.chips, stack.rounds = chips, game.rounds
    game.table_id, game.played, game.over = 2**62 + 10 * heat.number + heat.play_offs, game.rounds, True
    flow.advance(tournament, Random(0))


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *((typed, 600) for typed in ("10", "10m", " 10 Min ", "in 10 minutes", "１０ｍ", "10 mins.", "600s")),
        *((typed, 5400) for typed in ("1h30", "1h 30m", "1.5h", "1,5 hours", "1 hour and 30 minutes", "90")),
        ("an hour", 3600),
        ("half an hour", 1800),
        ("2m30", 150),
        ("1 day", 86_400),
    ],
)
def test_a_delay_is_read_as_typed(typed, seconds):
    assert parse_delay(typed) == seconds


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        *(
            (typed, "not a length of time")
            for typed in ("", "soon", "8pm", "20:00", "-5", "1 30", "5m 5m", "1,000s", "10²", "1⑩m")
        ),
        ("9" * 6000, "not a length of time"),
        *((typed, "30 seconds to 24 hours") for typed in ("0", "now", "5s", "25h", "9" * 40)),
    ],
)
def test_a_bad_delay_names_its_fault(typed, fault):
    with pytest.raises(Rejected) as refusal:
        parse_delay(typed)
    assert fault in refusal.value.text


@pytest.mark.parametrize("count", range(2, MAX_ENTRANTS + 1))
def test_everyone_gets_one_seat_at_tables_of_even_size(count):
    tournament = drawn(count)
    sizes = [len(heat.game.stacks) for heat in tournament.heats]
    assert sorted(user for game in tournament.games for user in game.stacks) == list(range(1, count + 1))
    assert max(sizes) <= 7 and max(sizes) - min(sizes) <= 1
    assert bool(tournament.qualifiers) == (count > 7)
    if count > 7:
        assert 4 <= sum(heat.advancing for heat in tournament.qualifiers) <= min(7, count // 2)


def test_the_fiftieth_is_turned_away():
    with pytest.raises(Rejected) as refusal:
        signed_up(50)
    assert "is full" in refusal.value.text


def test_only_a_tie_on_the_line_is_played_off_and_then_the_seat_draw_decides():
    tournament = drawn(8)
    first, second = tournament.qualifiers
    finish(tournament, first, [9, 9, 5, 5])
    assert first.play_offs == 0

    seats = list(second.game.stacks)
    finish(tournament, second, [5, 9, 5, 5])
    assert list(second.game.stacks) == [seats[0], seats[2], seats[3]]
    finish(tournament, second, [1, 7, 7])
    assert list(second.game.stacks) == seats[2:] and tournament.final is None
    finish(tournament, second, [3, 3])
    assert set(tournament.final.game.stacks) == {*list(first.game.stacks)[:2], seats[1], seats[2]}


def test_a_tie_shares_its_places_to_the_hundredth():
    won = prizes.award([50_00, 30_00, 20_00], [[1, 2, 3], [4]])
    assert [(prize.place, prize.amount) for prize in won] == [(1, 33_34), (1, 33_33), (1, 33_33)]
    won = prizes.award([70_00, 30_00], [[1], [2, 3], [4]])
    assert [(prize.place, prize.amount) for prize in won] == [(1, 70_00), (2, 15_00), (2, 15_00)]


@given(
    st.integers(2, MAX_ENTRANTS), st.integers(0, 10**9), st.integers(0, 2**32), st.sampled_from([0, 0.3, 0.9])
)
def test_whatever_the_ties_and_forfeits_it_ends_and_the_whole_pool_is_paid(count, buy_in, seed, quitting):
    tournament, random = drawn(count, buy_in=buy_in * CHIP), Random(seed)
    while not tournament.ending:
        heat = random.choice(tournament.unseated)
        finish(tournament, heat, [random.randrange(2) for _ in heat.game.stacks])
        while not tournament.ending and random.random() < quitting:
            random.choice(list(tournament.entrants.values())).leaving = True
            flow.release_leavers(tournament)
            flow.advance(tournament, random)

    assert tournament.ending is (Ending.PAID if tournament.entrants else Ending.ALL_FORFEITED)
    assert max(heat.play_offs for heat in tournament.heats) <= flow.MAX_PLAY_OFFS
    if tournament.entrants:
        assert sum(prize.amount for prize in tournament.prizes) == count * buy_in * CHIP
        assert set(Counter(prize.user for prize in tournament.prizes).values()) == {1}


@given(st.integers(2, MAX_ENTRANTS), st.integers(0, 9), st.integers(0, 2**32))
def test_cut_short_at_any_point_it_pays_the_whole_pool(count, games, seed):
    tournament, random = drawn(count), Random(seed)
    for _ in range(games):
        if heat := next(iter(tournament.unseated), None):
            finish(tournament, heat, [random.randrange(2) for _ in heat.game.stacks])
    tournament.cut_short = True
    flow.advance(tournament, random)
    assert tournament.ending is Ending.PAID
    assert sum(prize.amount for prize in tournament.prizes) == tournament.pool


async def test_the_largest_tournament_with_the_worst_names_fits_discords_limits():
    async def check():
        layout = await tournament_message(StoredTournament(2**62, 1, 2**62, 1, tournament))
        parts = list(layout.walk_children())
        text = "".join(part.content for part in parts if isinstance(part, ui.TextDisplay))
        assert len(text.encode("utf-16-le")) // 2 <= MAX_TEXT and len(parts) <= 40
        assert all(len(getattr(part, "options", ())) <= 25 for part in parts)

    tournament = signed_up(MAX_ENTRANTS, buy_in=10**9 * CHIP, name="*" * 32)
    await check()
    flow.draw_seats(tournament, Random(0))
    for heat in tournament.heats:
        heat.channel_id, heat.game.played = 2**62, 29
        for stack in heat.game.stacks.values():
            stack.chips = 12_345_50
    await check()
    while not tournament.ending:
        heat = tournament.unseated[0]
        finish(tournament, heat, [12_345_50] * len(heat.game.stacks))
        await check()
    assert len(list(tournament.games)) == 24
