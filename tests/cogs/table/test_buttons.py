"""Button ids: those already posted keep their meaning, and no other does harm."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack.chips import CHIP
from blackjack.terms import Terms
from cogs.core.dispatch import Dispatch
from cogs.table.buttons import one_tap_amounts
from tests.cogs.table.test_member_dealer import alice_deals
from tests.support.stacking import WIN


async def test_the_ids_of_a_tables_buttons(club):
    await club.start(club.alice, dealer="member")
    table, pick = club.id_of("Join").split(":")[1], club.id_of("Pick")
    await alice_deals(club)
    ids = [pick, *map(club.id_of, club.buttons())]
    club.stack(WIN)
    await club.click(club.bob, "100")
    for member, label in ((club.alice, "Deal"), (club.bob, "Stand"), (club.alice, "Reveal")):
        ids.append(club.id_of(label))
        await club.click(member, label)
    ids += map(club.id_of, ("Rebet", "×2", "½"))
    assert " ".join(ids).replace(table, "T") == (
        "pick:T stake:T:1:10 stake:T:1:50 stake:T:1:100 bet:T:0 join:T more:T "
        "deal:T:2 move:T:4:stand deal:T:5 rebet:T:2 twice:T:2 half:T:2"
    )


async def test_any_id_from_a_bystander_is_answered_and_touches_nobody_else(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    table = club.id_of("Join").split(":")[1]
    routes = sorted(club.env.bot.get_cog(Dispatch.__cog_name__).routes)
    part = st.sampled_from([table, "1", "0", "hit", "all", ""]) | st.integers().map(str) | st.text(max_size=8)
    ids = []

    @settings(max_examples=300)
    @given(st.sampled_from(routes) | st.text(max_size=8), st.lists(part, max_size=4))
    def collect(route, parts):
        ids.append(":".join([route, *parts])[:100])

    collect()
    message = club.table()
    for custom_id in ids:
        (result,) = await club.clicks((club.bob, custom_id), message=message)
        assert result.acknowledged, custom_id
    assert await club.chips(club.alice) == 900


@pytest.mark.parametrize(
    ("least", "limit", "most", "funds", "amounts"),
    [
        (1, 10**9, 1000, 1000, [10, 50, 100]),
        (50, 10**9, 1000, 1000, [50, 250, 500]),
        (10, 500, 500, 1000, [10, 250, 500]),
        (10, 500, 300, 300, [10, 50, 100]),
        (1, 30, 30, 1000, [3, 15, 30]),
        (5, 5, 5, 1000, [5]),
        (1, 10**9, 40, 40, [4, 20, 40]),
        (1, 10**9, 25_000, 25_000, [100, 500, 1000]),
        (1, 10**9, 10**5, 10**5, [1000, 5000, 10_000]),
        (1000, 10**9, 7345, 7345, [1000, 3600, 7300]),
        (10, 500, 0, 5, []),
    ],
)
def test_one_tap_amounts_fit_the_limits_the_bankroll_and_a_phone(least, limit, most, funds, amounts):
    terms = Terms(min_bet=least * CHIP, max_bet=limit * CHIP)
    assert one_tap_amounts(terms, most * CHIP, funds * CHIP) == [amount * CHIP for amount in amounts]
