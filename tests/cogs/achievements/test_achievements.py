from sqlalchemy import delete, func, insert, select

from bot.service.privacy.folding import fold_before
from cogs.achievements import service, store
from cogs.ranks.store import rank_points
from db.schema import plays
from tests.cogs.table.test_member_dealer import alice_deals, deal
from tests.support.stacking import NATURAL, WIN


async def test_one_is_announced_once_and_is_on_the_card(club, profiles):
    assert "🏅 **Alice** earned **Natural**. See `/profile`." in await profiles.play(club.alice, NATURAL)
    assert "🏅" not in await profiles.play(club.alice, NATURAL)
    assert await profiles.card(club.alice) == (
        "The profile of Alice. Rank: Copper. Skill: no move graded yet. "
        "0 tournament titles. 1 of 32 achievements: Natural."
    )
    assert "Rare hands: 1 of 11\n🏅 **Natural**" in await profiles.read(club.alice, "Badges", "How?")
    seen_by_bob = (await club.slash(club.bob, "profile", member=club.alice)).response
    assert list(club.files(seen_by_bob)) == ["profile.webp"] and club.rows(seen_by_bob) == [
        ["Profile", "Stats"]
    ]
    assert "hasn't played here" in club.told(await club.slash(club.alice, "profile", member=club.carol))


async def test_the_news_waits_for_the_result(club, paced):
    await club.set_house(picture=False)
    club.stack("KS 5D QH 4C 5S 7S")
    await club.start(club.alice, 10)
    before = len(club.env.http_requests)
    await club.click(club.alice, "Stand")
    await club.wait(3)
    *beats, result = (str(request.json) for request in club.env.http_requests[before:])
    assert len(beats) == 3 and not any("Heartbreak" in beat for beat in beats)
    assert "−10" in result and "earned **Heartbreak**" in result


async def test_a_bluff_that_wins(club, profiles):
    await alice_deals(club)
    await deal(club, "10S KD 8H QC")
    await club.click(club.alice, "😰")
    await club.click(club.bob, "Stand")
    assert "🏅" not in club.text()
    await club.click(club.alice, "Reveal")
    assert club.text().count("🏅") == 2
    assert (await profiles.card(club.alice)).endswith("The House, Poker Face, Con Artist.")


async def test_a_tournament_of_two_makes_no_champion(club, profiles, hall):
    await hall.begin(club.alice, club.bob, rounds=1)
    winner, loser = hall.seats()
    await hall.round((winner, 10, "W"), (loser, 10, "L"))
    assert (await profiles.card(winner)).endswith("achievements: Contender, In the Money.")
    assert (await profiles.card(loser)).endswith("achievements: Contender.")


async def test_past_rounds_are_searched_a_batch_at_a_time_and_kept_until_then(
    club, profiles, office, monkeypatch
):
    monkeypatch.setattr(service, "BATCH", 2)
    await profiles.play(club.alice, NATURAL)
    for _ in range(2):
        await profiles.play(club.alice, WIN, "Stand")
    await profiles.play(club.bob, "KS KD 6H 9C KH", "Hit")
    for member in club.alice, club.bob:
        await club.slash(member, "cashout")

    def as_if_just_upgraded(work):
        newest = select(plays.c.account_id, func.max(plays.c.id)).group_by(plays.c.account_id)
        work.connection.execute(delete(store.achievements))
        work.connection.execute(delete(rank_points))
        work.connection.execute(insert(store.backfill).from_select(store.backfill.c.keys(), newest))

    async def rounds_after_folding():
        await fold_before(club.casino, 2**40)
        return len((await office.rows())["rounds"])

    await club.casino.transact(club.guild.id, as_if_just_upgraded)
    await club.restart()
    assert (await profiles.card(club.alice)).endswith("0 of 32 achievements.")
    assert await rounds_after_folding() == 4
    await club.wait(5 * service.PAUSE_SECONDS)
    assert (await profiles.card(club.alice)).endswith("achievements: Natural.")
    assert (await profiles.card(club.bob)).endswith("achievements: Deep Breath.")
    assert [row.points for row in (await office.rows())["rank_points"]] == [1, 1]
    assert not club.casino.jobs.pending(service.Backfill(club.guild.id))
    assert (await office.rows())["achievement_backfill"] == []
    assert await rounds_after_folding() == 0


async def test_the_news_outlasts_a_refusal_and_goes_with_its_round(club):
    club.stack(NATURAL, WIN)
    await club.start(club.alice, 10)
    assert "earned **Natural**" in club.text()
    await club.bet(club.alice, 5000)
    await club.slash(club.alice, "daily")
    assert "1,215" in club.text(club.table()) and "earned **Natural**" in club.text(club.table())
    await club.bet(club.alice, 10)
    await club.click(club.alice, "Stand")
    assert "+10" in club.text(club.table()) and "🏅" not in club.text(club.table())
