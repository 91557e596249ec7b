"""A new season, and past winners."""

from dataclasses import replace

import pytest
from sqlalchemy import event

from blackjack.seat import Player
from cogs.kit.layout import MAX_TEXT
from db import boards, seasons
from tests.support.hall import Hall, shoe
from tests.support.stacking import LOSE, WIN


async def past_winners(club, member):
    await club.slash(member, "leaderboard")
    return (await club.click(member, "Past seasons")).response


async def test_a_new_season_settles_then_resets_and_keeps_the_winners(club, office):
    await office.play(club.alice, 300, WIN)
    await office.play(club.bob, 200, LOSE)
    club.stack(LOSE)
    await club.start(club.alice, 50)
    await office.take_break(club.carol, "week")
    await club.slash(club.admin, "balance")
    await club.set_house(starting_chips=90_000)

    await office.house("season")
    assert await club.in_play() == 50
    await club.click(club.admin, "Start season 2")

    assert await club.in_play() == 0 and "Any dealt hand stood" in club.text()
    assert [await club.chips(member) for member in (club.alice, club.bob, club.carol)] == [900] * 3
    assert "**+100** new season · by **Ada**" in await office.ledger(club.bob)
    news = club.text(club.messages()[-1])
    assert "**Ada** ended season 1" in news and "🥇 **Alice** · 1,250 chips" in news
    winners = club.text(await past_winners(club, club.bob))
    assert "**Profit**\n🥇 **Alice** · +250\n`#2` **Bob** · −200" in winners
    assert "🥈 **Bob** · 800 chips" in winners and "Ada" not in winners and "Carol" not in winners

    await club.wait(30)
    assert {row.period for row in (await office.rows())["tallies"]} == {"life"}
    assert "on a break" in club.told(await club.start(club.carol, 5))


async def test_a_double_click_ends_one_season(club, office):
    await office.house("season")
    question = club.messages(club.admin)[-1]
    press = (club.admin, club.id_of("Start season", question))
    results = await club.clicks(press, press, message=question, deliveries=2)
    assert sum("already ended" in club.told(result) for result in results) == 1
    assert len((await office.rows())["seasons"]) == 1 and len(club.messages()) == 1


async def test_every_member_can_page_through_past_seasons(club, office):
    assert "This is the first season" in club.text(await past_winners(club, club.bob))
    for champion in (club.alice, club.carol):
        await office.count_as_played(champion)
        await office.give(champion, 1)
        await office.new_season()
    page = await past_winners(club, club.bob)
    assert "season 2" in club.text(page) and "🥇 **Carol**" in club.text(page)
    await club.click(club.bob, "Earlier", page)
    assert "🥇 **Alice**" in club.text(page)
    assert club.buttons(page) == {"Earlier": False, "Later": True}

    await office.delete(club.alice)
    await club.click(club.bob, "Later", page)
    await club.click(club.bob, "Earlier", page)
    assert "🥇 **A deleted member** · 1,001 chips" in club.text(page)


async def test_a_season_gives_nothing_to_a_deleted_account_or_another_server(club, office):
    abroad = club.env.create_guild()
    await club.env.settle()
    traveller = abroad.add_member(club.env.create_user("Dee"))
    channel = abroad.create_text_channel("casino")
    await club.slash(traveller, "daily", channel=channel)
    await club.slash(club.alice, "balance")
    await office.delete(club.alice)
    await office.new_season()
    balances = [(row.name, row.balance) for row in (await office.rows())["accounts"] if row.kind == "member"]
    assert set(balances) == {("Dee", 120_000), (None, 0), ("Ada", 100_000)}


async def test_a_season_cancels_a_tournament_that_has_dealt_no_card(club, office):
    hall = Hall(club)
    await hall.begin(club.alice, club.bob, buy_in="100")
    await office.new_season()
    assert await club.in_play() == 0 and await club.chips(club.alice) == 1000
    assert "cancelled" in await hall.shown()


@pytest.mark.parametrize("cards", ["10S 10D 6H 10C", "10S AD 6H 9C"], ids=["a ten", "insurance"])
async def test_waiting_on_a_bad_hand_does_not_win_the_season(club, office, cards):
    await office.play(club.alice, 300, WIN)
    await office.play(club.bob, 100, WIN)
    club.stack(cards)
    await club.slash(club.alice, "blackjack solo", bet="all")
    await office.new_season()
    assert "**Richest**\n🥇 **Bob** · 1,100 chips\n`#2` **Alice** · 0 chips" in club.text(club.messages()[-1])


@pytest.mark.parametrize("presses", [0, 1, 2], ids=["the player", "the reveal", "the draw"])
async def test_a_member_who_deals_cannot_wait_a_loss_out(club, office, presses):
    club.chance.random.dealer = "Alice"
    club.stack("10S 10D 10H 6C KC")
    await club.start(club.alice, dealer="member")
    await club.click(club.alice, "Yes, offer")
    await club.click(club.bob, "Join")
    await club.click(club.alice, "Pick")
    await club.bet(club.bob, 400)
    await club.click(club.alice, "Deal")
    for member, label in [(club.bob, "Stand"), (club.alice, "Reveal")][:presses]:
        await club.click(member, label)
    await office.new_season()
    assert "🥇 **Bob** · 1,400 chips\n🥈 **Alice** · 600 chips" in club.text(club.messages()[-1])


async def test_a_tournament_under_way_is_paid_by_its_standings(club, office, hall):
    await hall.begin(club.alice, club.bob, buy_in="900")
    first, second = hall.seats()
    await hall.round((first, 10, "W"), (second, 10, "L"))
    club.stack(shoe("PL"))
    await hall.stake(second, 10)
    await hall.stake(first, 500)
    await office.new_season()
    winners = club.text(await past_winners(club, club.carol))
    assert f"🥇 **{second.name}** · 1,900 chips\n🥈 **{first.name}** · 100 chips" in winners
    assert f"{second.name} wins the tournament" in await hall.shown()
    assert "ranked as they stood.\n-# This win earns no title." in hall.text()


async def test_a_reset_takes_no_more_statements_for_more_members(club):
    def statements_for(count):
        def job(work):
            admin, *_ = [work.member(Player(number, "Guest")) for number in range(1, count + 1)]
            made = []
            event.listen(work.connection, "before_cursor_execute", lambda *call: made.append(call))
            guild = replace(work.guild, settings=work.guild.settings.changed(starting_chips=count))
            seasons.end(work.connection, guild, count, work.now, admin.id, count)
            return len(made)

        return club.casino.transact(club.guild.id, job)

    assert await statements_for(5) == await statements_for(50)


async def test_only_those_who_played_place_and_by_what_they_held(club, office):
    for member in (club.alice, club.carol):
        await club.slash(member, "balance")
    await office.play(club.bob, 100, LOSE)
    await club.set_house(starting_chips=500_000)
    await office.new_season()
    winners = club.text(await past_winners(club, club.bob))
    assert "**Richest**\n🥇 **Bob** · 900 chips\n**Profit**" in winners
    assert not any(name in winners for name in ("Alice", "Carol", "Ada"))

    await office.new_season()
    assert "Nobody played" in club.text(await past_winners(club, club.bob))


@pytest.mark.parametrize(
    ("chips", "medals"),
    [([9, 9, 9, 9, 5], "🥇🥇🥇🥇"), ([9, 8, 7, 7, 7, 5], "🥇🥈🥉🥉🥉"), ([9, 9, 8, 7], "🥇🥇🥉")],
)
async def test_all_who_tie_share_the_place(club, office, hall, chips, medals):
    players = hall.crowd(len(chips))
    await office.count_as_played(*players)
    for player, amount in zip(players, chips, strict=True):
        await club.set_chips(player, amount)
    await office.new_season()
    lines = club.text(await past_winners(club, club.bob)).splitlines()[3:]
    assert sorted(lines) == sorted(
        f"{medal} **{player.name}** · {amount} chips"
        for medal, player, amount in zip(medals, players, chips, strict=False)
    )


async def test_a_tie_too_large_to_show_is_kept_whole_and_counted(club, office):
    await office.count_as_played(*(club.member(f"{'_' * 30}{number}") for number in range(60)))
    await office.new_season()
    winners = club.text(await past_winners(club, club.bob))
    assert f"Sharing that place: {60 - winners.count('🥇')} more." in winners and len(winners) < MAX_TEXT / 5
    assert len((await office.rows())["season_winners"]) == 60


async def test_a_leader_who_has_left_wins_nothing(club, office):
    await office.play(club.alice, 300, WIN)
    await office.play(club.bob, 200, LOSE)
    club.guild.remove_member(club.alice)
    await office.new_season()
    winners = club.text(await past_winners(club, club.bob))
    assert "🥇 **Bob** · 800 chips" in winners and "Alice" not in winners


@pytest.mark.parametrize("played_before", [False, True])
async def test_one_who_leaves_in_mid_hand_wins_nothing(club, office, played_before):
    if played_before:
        await office.play(club.alice, 300, WIN)
    await office.play(club.bob, 200, LOSE)
    club.stack(WIN)
    await club.slash(club.alice, "blackjack solo", bet="500")
    club.guild.remove_member(club.alice)
    await office.new_season()
    winners = club.text(await past_winners(club, club.bob))
    assert "🥇 **Bob** · 800 chips" in winners and "Alice" not in winners


async def test_a_leaver_does_not_move_up_when_a_leaders_last_hand_loses(club, office, hall):
    *leaders, leaver = players = hall.crowd(4)
    await office.count_as_played(*players)
    for player, amount in zip(players, (900, 800, 700, 600), strict=True):
        await club.set_chips(player, amount)
    club.guild.remove_member(leaver)
    club.stack(LOSE)
    await club.slash(leaders[0], "blackjack solo", bet="all")
    await office.new_season()
    assert leaver.name not in club.text(await past_winners(club, club.bob))


async def test_a_leaver_wins_nothing_by_a_tournament_that_the_season_cuts_short(club, office, hall):
    await hall.begin(club.alice, club.bob, buy_in="900")
    first, second = hall.seats()
    await hall.round((first, 10, "W"), (second, 10, "L"))
    club.guild.remove_member(first)
    await office.new_season()
    winners = club.text(await past_winners(club, club.carol))
    assert f"🥇 **{second.name}** · 100 chips" in winners and first.name not in winners


async def test_a_bet_shows_that_a_leaver_is_back(club, office):
    await office.count_as_played(club.alice)
    await club.casino.transact(
        club.guild.id, lambda work: boards.note_leaving(work.connection, work.guild_id, [club.alice.id], 1)
    )
    await office.play(club.alice, 100, WIN)
    assert (await office.account(club.alice)).left_at is None
