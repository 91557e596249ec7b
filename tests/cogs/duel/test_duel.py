"""A duel from its first card to its result."""

from cogs.tournament.rules.delay import HOUR
from db import purge
from tests.languages.tour import words_in
from tests.support.hall import shoe
from tests.support.lobby import change_settings
from tests.support.stacking import WIN


async def test_the_bigger_stack_takes_the_stakes_and_the_score_runs_on(club, ring):
    await ring.challenge(stake="200")
    assert f"**Alice** challenges <@{club.bob.id}> to a duel. Each stakes **200 chips**." in ring.text()
    assert club.rows(ring.messages()[-1]) == [["Accept", "Decline"]]
    await ring.press(club.bob, "Accept")
    assert club.text().startswith("### Duel") and await ring.chips() == (800, 800)
    await ring.play(club.bob)
    assert (await ring.shown()).splitlines() == [
        "### ⚔️ Bob wins the duel",
        "🥇 **Bob** · stack 1,050",
        "🥈 **Alice** · stack 950",
        "The winner takes **400 chips**.",
        "**Bob** leads 1–0.",
    ]
    [result] = ring.messages()
    assert result.id == club.messages()[-1].id and "podium.webp" in club.files(result)
    assert await ring.chips() == (800, 1200)
    assert club.rows((await ring.press(club.carol, "Fairness")).response) == [list("12345")]

    assert "two other members" in club.told(await ring.press(club.carol, "Rematch"))
    await ring.press(club.bob, "Rematch")
    assert "Each stakes **200 chips**.\n**Bob** leads 1–0." in ring.text()
    assert "Bob wins the duel" in club.text(result)
    await ring.press(club.alice, "Accept")
    await ring.play(club.alice)
    assert "The score is 1–1." in await ring.shown()
    assert await ring.chips() == (1000, 1000)
    assert ring.pings() == [club.bob.id, club.alice.id]


async def test_a_tie_is_a_draw_and_two_taps_on_rematch_start_one_duel(club, ring):
    await ring.begin()
    await ring.play(None)
    heading, *places, prize = (await ring.shown()).splitlines()
    assert (heading, prize) == ("### ⚔️ The duel is a draw", "Nobody lost any chips.")
    assert sorted(places) == ["🥇 **Alice** · stack 950", "🥇 **Bob** · stack 950"]
    assert await ring.chips() == (1000, 1000)
    result = ring.messages()[-1]
    for member in (club.alice, club.bob):
        await club.click(member, "Rematch", result)
    assert "are duelling" in ring.text() and len(ring.messages()) == 2
    assert await ring.chips() == (900, 900)


async def test_it_is_no_tournament_in_any_word_or_count(club, ring, office):
    await ring.begin()
    for label in ("Rules", "Fairness"):
        await club.click(club.bob, label, (await club.click(club.bob, "More", club.table())).response)
    assert "aren't in this game" in club.told(await ring.hall.stake(club.carol, 10))
    await club.ask_for_break(club.bob, "day")
    await ring.play(club.alice, 1)
    assert "players stay" in club.told(await club.slash(club.alice, "cashout"))
    await ring.play(club.alice, 4)
    assert "Alice wins" in await ring.shown()
    assert "**+200** prize" in await office.ledger(club.alice)
    said = " ".join(words_in([call.json for call in club.env.http_requests if "commands" not in call.path]))
    assert "Duel" in said and "tournament" not in said.lower()
    export = await office.export(club.alice)
    assert export["totals"] == [] and export["achievements"] == []


async def test_a_restart_in_mid_duel_keeps_the_cards_and_pays_once(club, ring, hall):
    await ring.challenge()
    await club.restart(downtime=30)
    await ring.press(club.bob, "Accept")
    await ring.play(club.alice, 2)
    first, _ = hall.turn()
    second = club.bob if first is club.alice else club.alice
    club.stack(shoe("PP"))
    for member in (first, second):
        await hall.stake(member, 50)
    await hall.stand(first)
    cards = club.files(club.table())
    await club.restart(downtime=600)
    assert club.files(club.table()) == cards and hall.turn() == (second, False)
    await hall.stand(second)
    await ring.play(club.alice, 2)
    await club.restart()
    assert "**Alice** leads 1–0." in await ring.shown() and len(ring.messages()) == 1
    assert await ring.chips() == (1100, 900)
    assert await hall.rows("tournaments") == 0 and ring.pings() == [club.bob.id]


async def test_it_plays_beside_a_table_and_a_tournament(club, ring, hall):
    await club.start(club.carol)
    table = club.table()
    await hall.begin(club.carol, club.admin, host=club.carol, rounds=30)
    await ring.begin()
    await ring.play(club.alice)
    assert "Alice wins" in await ring.shown()
    assert len(club.tables()) == 3 and "Tournament standings" in hall.text()
    club.stack(WIN)
    await club.click(club.carol, "100", table)
    assert await club.chips(club.carol) == 800


async def test_the_timers_finish_it_for_players_who_walk_away(club, ring):
    await ring.begin()
    await ring.play(club.alice, 1, bet=200)
    for _ in range(12):
        await club.wait(31)
    assert "Alice wins" in ring.text() and await ring.chips() == (1100, 900)


async def test_a_broke_stack_ends_it_early(club, ring):
    await ring.begin()
    await ring.play(club.bob, 2, bet=500)
    assert "Bob wins" in await ring.shown()


async def test_a_break_forfeits_it_even_for_the_leader(club, ring, office):
    await ring.begin()
    await ring.play(club.alice, 1)
    await office.take_break(club.alice, "day")
    assert "Bob wins the duel\nThe winner takes **200 chips**.\nOne player withdrew." in await ring.shown()
    assert "Rematch" not in club.buttons(ring.messages()[-1])
    assert (await office.export(club.alice))["duel_scores"] == [{"wins": 0, "losses": 1}]


async def test_a_deletion_takes_the_score_from_both_sides(club, ring, office, hall):
    await ring.begin()
    await ring.play(club.bob)
    assert (await office.export(club.bob))["duel_scores"] == [{"wins": 1, "losses": 0}]
    await ring.begin()
    await ring.play(club.bob, 1)
    await office.delete(club.bob)
    assert "Alice wins" in await ring.shown()
    await club.wait(70)
    assert await office.traces(club.bob) == set() and await hall.rows("duel_scores") == 0
    assert await club.chips(club.alice) == 1000


async def test_a_seasons_end_ranks_the_stacks_as_they_stand(club, ring, office):
    await ring.begin()
    await ring.play(club.bob, 1)
    await office.new_season()
    assert "**Bob** leads 1–0." in await ring.shown() and "The season ended" in ring.text()
    await ring.challenge()
    await office.new_season()
    assert "called off. A new season began. Nobody lost any chips." in await ring.shown()


async def test_an_admin_cancels_it_and_the_stakes_go_back(club, ring, office, hall):
    await ring.begin()
    await ring.play(club.bob, 1)
    assert "Press Cancel on the duel's message" in club.told(await office.house("abort"))
    assert "Manage Server" in club.told(await ring.press(club.alice, "Cancel"))
    await ring.press(club.admin, "Cancel")
    await club.click(club.admin, "Cancel the duel")
    assert "An admin cancelled it." in await ring.shown()
    assert await ring.chips() == (1000, 1000) and await hall.rows("duel_scores") == 0


async def test_the_stake_counts_toward_the_limit_between_members(club, ring):
    await club.set_house(allowance_percent=30)
    assert "take you past the limit" in await ring.refusal(stake="301")
    await ring.begin(stake="200")
    await ring.play(club.bob)
    assert "take **Bob** past the limit" in await ring.refusal(stake="101")
    await ring.begin(stake="100")
    assert "are duelling" in ring.text()


async def test_play_again_never_finds_a_challenge_on_the_same_terms(club, ring, hall):
    await hall.win(club.carol, club.admin, host=club.carol, buy_in="100")
    await hall.shown()
    await ring.challenge(stake="100")
    await hall.press(club.carol, "Play again")
    assert "Nobody yet" in hall.text() and "challenges" in ring.text()


async def test_a_server_goes_with_its_scores_and_challenges(club, ring, hall):
    await ring.begin()
    await ring.play(club.bob)
    await ring.challenge(target=club.carol)
    assert [await hall.rows(table) for table in ("duel_scores", "duel_challenges")] == [2, 1]
    await club.wait(HOUR)
    await hall.transact(lambda work: purge.delete_all(work.connection, work.guild_id))
    assert [await hall.rows(table) for table in ("duel_scores", "duel_challenges", "accounts")] == [0, 0, 0]


async def test_the_channels_commands_still_mean_its_own_table(club, ring, office):
    await club.start(club.carol)
    table = club.table()
    await ring.begin()
    duel = club.table()
    await office.house("abort")
    assert "closed" in club.text(table) and "turn to bet" in club.text(duel)
    await club.start(club.alice)
    assert club.text().startswith("### Blackjack") and "turn to bet" in club.text(duel)


async def test_its_amounts_carry_the_servers_sign(club, ring):
    await change_settings(club, currency_sign="🪙")
    await ring.begin()
    assert "Each stakes **100 🪙**." in ring.text()
    await ring.play(club.bob)
    assert "The winner takes **200 🪙**." in await ring.shown()
