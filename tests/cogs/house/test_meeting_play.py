"""Where a season, a change of settings, a break or a deletion meets a game in progress."""

from tests.cogs.challenge.test_daily import answer, begin
from tests.support.stacking import LOSE, WIN


async def bet_early_and_finish_the_round(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await club.bet(club.alice, 50)
    await club.click(club.alice, "Stand")


async def test_only_a_bet_or_the_timer_ends_the_pause_between_rounds(club, office):
    await bet_early_and_finish_the_round(club)
    await club.slash(club.alice, "daily")
    await office.give(club.alice, 5)
    assert "round 1" in club.text()
    await club.click(club.alice, "½")
    assert "round 2" in club.text()


async def test_a_new_season_refunds_a_waiting_bet_instead_of_dealing_it(club, office):
    await club.slash(club.alice, "tournament create")
    await club.click(club.alice, "Join for")
    await bet_early_and_finish_the_round(club)
    club.stack("10S AD 9H KC")
    await office.new_season()
    assert "**Alice** · 1,100 chips" in club.text(club.messages()[-1])


async def test_an_admin_who_never_played_wins_no_season(club, office):
    await office.play(club.alice, 100, LOSE)
    await office.new_season()
    announced = club.text(club.messages()[-1])
    assert "🥇 **Alice** · 900 chips" in announced and "🥇 **Ada**" not in announced


async def test_a_bet_made_early_is_not_dealt_under_new_rules(club, office):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await club.bet(club.bob, 50)
    await office.edit("rules", decks="8")
    await club.click(club.alice, "Stand")
    assert await club.chips(club.bob) == 1000 and "**Bob**'s bet came back" in club.text()


async def test_a_member_on_a_break_can_bring_back_their_solo_hand_and_finish_it(club, office):
    club.stack("5S 9D 6H 9C 10S")
    await club.slash(club.alice, "blackjack solo", bet="500")
    await office.take_break(club.alice, "day")
    await club.slash(club.alice, "blackjack solo", bet="500")
    await club.click(club.alice, "Hit")
    assert await club.chips(club.alice) == 1500
    assert "on a break" in club.told(await club.slash(club.alice, "blackjack solo", bet="500"))


async def test_deleting_gives_no_second_try_at_the_challenge(club, office):
    await begin(club, club.alice)
    await answer(club, club.alice, count=1)
    await office.delete(club.alice)
    assert "had today's try" in club.told(await begin(club, club.alice))
    await club.wait(86_400)
    assert "Hand 1 of 10" in club.told(await begin(club, club.alice))


async def test_an_abort_reaches_a_solo_player_after_a_restart(club, office):
    club.stack(WIN)
    await club.slash(club.alice, "blackjack solo", bet="100")
    await club.restart()
    await office.house("abort", member=club.alice)
    await club.click(club.alice, "Hit")
    assert "**Ada** aborted this table" in club.text(club.table(club.alice))


async def test_a_hint_brings_a_solo_table_back_to_life_after_a_restart(club):
    club.stack(WIN)
    await club.slash(club.alice, "blackjack solo", bet="100")
    await club.restart()
    assert "Stand" in club.told(await club.click(club.alice, "Hint"))
    await club.wait(121)
    assert "win +100" in club.text(club.table(club.alice))
