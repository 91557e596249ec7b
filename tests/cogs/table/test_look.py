"""What the features' decor does to a live table."""

import pytest

from blackjack.beats import BEAT_SECONDS
from blackjack.chips import CHIP
from cogs.kit.message_registry import MessageRegistry
from cogs.picture.decor import Decor
from cogs.table.hooks import DecorHook
from cogs.table.live import LiveTable
from tests.cogs.picture.rounds import avatar
from tests.cogs.table.test_member_dealer import alice_deals, deal
from tests.cogs.table.test_suspense import stand
from tests.support.hall import shoe
from tests.support.stacking import NATURAL, WIN


@pytest.fixture
def decorate(monkeypatch):
    """Adds a feature's hook, which has the last word."""
    hooks = list(DecorHook.all())
    monkeypatch.setattr(DecorHook, "all", lambda: hooks)
    return lambda function: hooks.append(DecorHook(function))


def picture(club):
    return club.files(club.table())["table.png"]


async def refresh(club):
    (table_id,) = club.casino.open_tables
    await club.env.bot.get_cog(MessageRegistry.__name__).find(LiveTable, table_id).refresh()


@pytest.mark.parametrize("pictured", [True, False])
@pytest.mark.parametrize(("daily", "bet", "big"), [(200, 999, False), (200, 1000, True), (20, 100, True)])
async def test_a_win_is_big_at_the_servers_scale(club, pictured, daily, bet, big):
    await club.set_house(daily_chips=daily * CHIP, picture=pictured)
    club.stack(WIN)
    await club.start(club.alice, bet)
    await club.click(club.alice, "Stand")
    assert ("big win" in club.text()) is big


async def test_an_avatar_waits_for_the_next_drawing_but_goes_at_once(club, decorate):
    avatars = {}
    decorate(lambda table: Decor(avatars=dict(avatars)))
    club.stack("2S 9D 3H 9C 4S")
    await club.start(club.alice, 100)
    calls = len(club.env.http_requests)
    avatars[club.alice.id] = avatar((255, 0, 255))
    await refresh(club)
    assert len(club.env.http_requests) == calls
    await club.click(club.alice, "Hit")
    assert b"\xff\x00\xff" in picture(club)
    avatars.clear()
    await refresh(club)
    assert b"\xff\x00\xff" not in picture(club)


async def test_the_reveal_outlasts_an_avatar_and_keeps_back_a_rank(club, paced, decorate):
    alice, avatars = club.alice.id, {}
    decorate(
        lambda table: Decor(ranks={alice: "Old" if table.view.in_play else "New"}, avatars=dict(avatars))
    )
    await stand(club)
    avatars[alice] = avatar((255, 0, 255))
    await club.slash(club.alice, "daily")
    assert b"\xff\x00\xff" in picture(club)
    for line in ("**4**…", "**14**…", "**24**, bust!"):
        assert line in club.text() and "; Old." in club.text()
        await club.wait(BEAT_SECONDS + 0.01)
    assert "; New." in club.text() and "New" not in club.text(alt=False)


@pytest.mark.parametrize("house", [{"picture": False}])
async def test_without_a_picture_the_rank_is_in_the_text(club, decorate):
    decorate(lambda table: Decor(ranks={club.alice.id: "Rookie"}, titles={club.alice.id: "Shark"}))
    club.stack(NATURAL)
    await club.start(club.alice, 100)
    assert "**Alice** *Rookie, Shark* 1,150" in club.text()


async def test_the_member_who_is_drawn_is_pictured_until_they_deal(club):
    await alice_deals(club)
    assert club.text().endswith("\nAlice was picked to deal.") and picture(club)
    await deal(club, WIN)
    assert "picked" not in club.text()


async def test_a_new_dealer_waits_for_the_reveal_and_leaves_the_result_on_show(club, paced):
    await alice_deals(club)
    await deal(club, WIN)
    await club.click(club.bob, "Stand")
    for label in ("More", "Pass the deal", "Yes, pass it"):
        await club.click(club.alice, label)
    await club.click(club.alice, "Reveal")
    assert "The dealer turns" in club.text() and "picked" not in club.text()
    await club.wait(BEAT_SECONDS + 0.01)
    assert "win +100" in club.text() and club.text().endswith(". Bob was picked to deal.")


@pytest.mark.parametrize("rounds", [1, 2])
async def test_a_tournaments_stacks_change_only_with_the_result(club, hall, paced, rounds):
    def stacks():
        return [part.split()[0].rstrip(".;") for part in club.text().split("; stack ")[1:]]

    await hall.begin(club.alice, club.bob, rounds=rounds)
    first, second = hall.seats()
    await club.wait(10)
    club.stack(shoe("WL"))
    await hall.stake(first, 500)
    await hall.stake(second, 100)
    assert stacks() == ["1,000", "1,000"]
    for member in (first, second):
        await hall.stand(member)
    assert "The dealer turns" in club.text() and stacks() == ["1,000", "1,000"]
    await club.wait(BEAT_SECONDS + 0.01)
    assert stacks() == ["1,500", "900"] and club.text().count("big win") == 1


async def test_a_crowds_result_is_in_small_print(club, decorate):
    crowd = [club.member(f"Player {number}") for number in range(7)]
    decorate(lambda table: Decor(titles={crowd[0].id: "Shark"}))
    club.stack("AS " * 7 + "9D " + "KH " * 7 + "9C")
    for member in crowd:
        await club.start(member)
    for member in crowd:
        await club.click(member, "100")
    _, scores, news = club.text(alt=False).split("\n")
    assert scores.startswith("-# ") and scores.count("**Player") == 7
    assert news.startswith("-# ") and len(news) < 160
    assert "**Player 0** *Shark* 1," in scores
    await club.click(crowd[0], "Rebet")
    assert "**Player 0** 1," not in club.text() and "\n-# Bets: **Player 0** 100\n" in club.text()
