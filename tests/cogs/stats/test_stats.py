"""`/stats`, and the parts of the net that it and `/cashout` show."""

from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image
from sqlalchemy import event

from bot.service.stats import Trend, career
from db import grades, history, members, tallies
from db.tallies import Tally
from tests.support.graded_rounds import SIXTEEN, alt_text, amount, figures, play, stats
from tests.support.stacking import LOSE, NATURAL, PUSH, WIN


def parts(text):
    return [amount(label, text) for label in ("House edge", "Mistakes", "Luck")]


async def cash_out(club, member):
    return await figures(club, member, await club.slash(member, "cashout"))


async def test_stats_count_the_rounds_and_plot_the_bankroll(club):
    await play(club, club.alice, NATURAL, 100)
    for shoe in (PUSH, WIN, SIXTEEN):
        await play(club, club.alice, shoe, 100, "Stand")
    await club.slash(club.alice, "daily")
    result = await club.slash(club.bob, "stats", member=club.alice)
    assert "Luck" not in club.told(result)
    told = await figures(club, club.bob, result)
    assert "Alice's stats" in told and "**4 rounds**: 2 won, 1 pushed, 1 lost" in told
    assert "1 blackjack · best streak 2 wins" in told and "**66.6%**: 2 of 3 decisions" in told
    assert amount("Net as a player", told) == sum(parts(told)) == 150
    assert parts(told)[:2] == [Fraction("-0.69"), Fraction("-0.63")]
    assert "Bankroll **1,350 chips**" in told
    assert "last 4 rounds it went from 1,000 to 1,350, with a low of 1,000" in alt_text(club, result.response)
    assert Image.open(BytesIO(club.files(result.response)["bankroll.webp"])).format == "WEBP"


async def test_a_server_that_chose_text_gets_the_plot_in_words(club):
    await club.set_house(picture=False)
    await play(club, club.alice, LOSE, 100, "Stand")
    result = await club.slash(club.alice, "stats")
    assert club.files(result.response) == {}
    assert "from 1,000 to 900" in club.told(result)


async def test_chips_from_outside_a_round_are_steps_of_their_own(club):
    await play(club, club.alice, LOSE, 100, "Stand")
    await club.slash(club.admin, "house give", member=club.alice, amount="500", reason="a prize")
    result = await club.slash(club.alice, "stats")
    assert "Grey steps" in club.told(result)
    assert alt_text(club, result.response).endswith(
        "last 1 round it went from 1,000 to 1,400, with a low of 900 and a high of 1,400. "
        "Rounds made −100 of that, and other chips +500."
    )
    await play(club, club.alice, WIN, 10, "Stand")
    trend = (await career(club.casino, club.guild.id, club.alice.id)).trend
    assert trend == Trend([100_000, 90_000, 140_000, 141_000], {2})


async def test_a_stake_at_another_table_is_no_step(club):
    club.stack(WIN, LOSE)
    await club.start(club.alice, 100)
    shared = club.table()
    await club.slash(club.alice, "blackjack solo", bet="30")
    await club.click(club.alice, "Stand", shared)
    await club.click(club.alice, "Stand", club.table(club.alice))
    trend = (await career(club.casino, club.guild.id, club.alice.id)).trend
    assert trend == Trend([100_000, 110_000, 107_000], set())


async def test_looking_up_someone_who_never_played_stores_nothing(club):
    stranger = club.member("@everyone_")
    assert "**@\u200beveryone\\_** hasn't finished a round" in await stats(club, club.alice, member=stranger)
    assert "/blackjack start" in await stats(club, club.alice)
    ids = [stranger.id, club.alice.id]
    assert (
        await club.casino.read(lambda connection: members.find_members(connection, club.guild.id, ids)) == {}
    )


async def test_a_member_who_has_only_won_a_tournament_has_stats(club):
    await club.slash(club.alice, "balance")

    def crown(work):
        winner = members.find_member(work.connection, work.guild_id, club.alice.id)
        tallies.add(work.connection, work.guild_id, work.today, [Tally(winner.id, titles=1)])

    await club.casino.transact(club.guild.id, crown)
    assert "1 tournament title\nBankroll **1,000 chips**" in await stats(club, club.alice)


async def test_a_cash_out_explains_only_its_own_sitting(club):
    await club.start(club.bob)
    club.stack(SIXTEEN, WIN)
    for expected in (["-0.17", "-0.63", "-99.2"], ["-0.18", "0", "100.18"]):
        await club.start(club.alice, 100)
        await club.wait(21)
        await club.click(club.alice, "Stand")
        left = await club.slash(club.alice, "cashout")
        assert "Luck" not in club.told(left) and club.rows(left.response) == [["Play", "Figures"]]
        told = await figures(club, club.alice, left)
        assert parts(told) == list(map(Fraction, expected))
        assert sum(parts(told)) == amount("net", told)
    assert "Luck" not in await cash_out(club, club.bob)


async def test_the_hand_that_a_cash_out_stands_is_part_of_the_sitting(club):
    await play(club, club.alice, SIXTEEN, 100)
    assert "Mistakes **−0.63**" in await cash_out(club, club.alice)


async def test_the_house_edge_takes_in_the_side_bet(club):
    club.stack(WIN)
    await club.start(club.alice, rules="vegas")
    await club.bet(club.alice, 100, side_bet="100")
    await club.click(club.alice, "Stand")
    told = await cash_out(club, club.alice)
    assert parts(told) == [Fraction("-5.15"), 0, Fraction("5.15")]


async def test_rounds_as_dealer_stand_apart(club):
    club.stack(SIXTEEN, WIN)
    club.chance.random.dealer = "Alice"
    await club.start(club.alice, dealer="member")
    await club.click(club.alice, "Yes, offer")
    await club.click(club.bob, "Offer to deal")
    await club.click(club.bob, "Yes, offer")
    await club.click(club.alice, "Pick dealer")
    for dealer, player, bet in ((club.alice, club.bob, 100), (club.bob, club.alice, 40)):
        await club.bet(player, bet)
        await club.click(dealer, "Deal")
        await club.click(player, "Stand")
        await club.click(dealer, "Reveal")
        await club.click(dealer, "Pass the deal")
        await club.click(dealer, "Yes")

    told = await stats(club, club.alice)
    assert sum(parts(told)) == amount("Net as a player", told) == 40
    assert "Net as dealer **+100** in 1 round" in told and "Mistakes **0**" in told
    past = club.told(await club.slash(club.alice, "history"))
    assert "Round 1 as dealer: +100" in past and "Seat 1" in past and "`10♠` `6♥`" in past
    assert "was right" not in past
    told = await cash_out(club, club.alice)
    assert amount("As dealer", told) == 100
    assert sum(parts(told)) + 100 == amount("net", told) == 140


async def test_no_query_scans_the_rounds_or_a_members_whole_past(club):
    if club.casino.database.path is None:
        pytest.skip("PostgreSQL's plans depend on how full the tables are")
    await play(club, club.alice, WIN, 100, "Stand")

    def plans(work):
        connection, sent = work.connection, []

        def note(_connection, _cursor, sql, values, _context, many):
            sent.append((sql, values[0] if many else values))

        event.listen(connection, "before_cursor_execute", note)
        history.read_sitting(connection, 1, 1, range(1, 9))
        history.read_bankrolls(connection, 1, 9)
        history.read_plays(connection, 1, 5, 9, newer=True)
        history.read_plays(connection, 1, None, 9, newer=False)
        (waiting,) = grades.oldest_waiting(connection, work.guild_id, 9)
        grades.store(connection, work.guild, {waiting: [grades.Grade(1, 1, 0, 0)]})
        event.remove(connection, "before_cursor_execute", note)
        explained = (connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values) for sql, values in sent)
        return ["; ".join(step.detail for step in steps) for steps in explained]

    sitting, *others = await club.casino.transact(club.guild.id, plans)
    assert "ix_plays_account_id" not in sitting
    assert [plan for plan in (sitting, *others) if "SCAN" in plan or "TEMP B-TREE" in plan] == []
