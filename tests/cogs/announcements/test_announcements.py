import pytest

from blackjack.chips import CHIP
from bot.runtime.language import lazy
from bot.service.events import Announcement
from cogs.announcements.cog import DELAY_SECONDS, LEADER_SECONDS
from cogs.announcements.service import MOST_AN_HOUR
from cogs.lobby.service import HOUR
from db.columns import DAY
from tests.cogs.duel.conftest import Ring
from tests.cogs.ranks.test_ranks import set_points
from tests.support.lobby import as_the_bot, change_settings, put_lobby
from tests.support.stacking import NATURAL, WIN


@pytest.fixture
def house():
    return {"starting_chips": 100_000 * CHIP}


@pytest.fixture
async def lobby(club):
    channel = club.guild.create_text_channel("lobby")
    await put_lobby(club, channel)
    return channel


def heard(club, lobby):
    return [club.text(each) for each in club.messages(channel=lobby) if [*club.buttons(each)] == ["Play"]]


async def win(club, member, bet, channel=None):
    club.stack(WIN)
    await club.start(member, bet, channel=channel)
    await club.click(member, "Stand", channel=channel)
    await club.slash(member, "cashout", channel)
    await club.wait(DELAY_SECONDS)


async def honour(club, member, text="A champion!"):
    await club.slash(member, "profile")
    event = Announcement(club.guild.id, member.id, lazy(text))
    await as_the_bot(club, lambda: club.casino.transact(club.guild.id, lambda work: work.publish(event)))
    await club.wait(DELAY_SECONDS)


async def test_a_very_big_win_is_announced_once_the_cards_have_turned_and_pings_nobody(club, lobby, paced):
    club.stack("10S 2D 10H QC 4S 3S")
    loud = club.member("@everyone")
    await club.start(loud, 5000)
    await club.click(loud, "Stand")
    while "Rebet" not in club.buttons():
        assert heard(club, lobby) == []
        await club.wait(0.5)
    await club.wait(DELAY_SECONDS)
    assert heard(club, lobby) == [f"💰 **@\u200beveryone** just won **5,000 chips** in <#{club.channel.id}>!"]
    [*_, post] = [call for call in club.env.http_requests if call.path == f"/channels/{lobby.id}/messages"]
    assert post.json["allowed_mentions"] == {"parse": []}


@pytest.mark.parametrize(("daily", "bet", "announced"), [(200, 4999, 0), (2000, 49_999, 0), (20, 500, 1)])
async def test_very_big_is_by_the_servers_scale(club, lobby, daily, bet, announced):
    await change_settings(club, daily_chips=daily * CHIP)
    await win(club, club.alice, bet)
    assert len(heard(club, lobby)) == announced


async def test_a_solo_round_and_a_private_thread_stay_private(club, office, lobby):
    await office.play(club.bob, 10, WIN)
    await office.play(club.alice, 9000, WIN)
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(name="ours")
    await thread.add_user(club.carol)
    await win(club, club.carol, 20_000, club.channel.threads[0])
    await club.wait(HOUR)
    assert heard(club, lobby) == []


async def test_a_member_has_one_win_a_day_announced(club, lobby):
    for hours in (2, 24, 0):
        await win(club, club.alice, 5000)
        await club.wait(hours * HOUR)
    assert len(heard(club, lobby)) == 2


async def test_a_new_leader_is_announced_once_a_week_and_must_have_beaten_someone(club, lobby):
    news = []
    for member, bet in ((club.alice, 1000), (club.bob, 2000), (club.alice, 2000), (club.bob, 2000)):
        await win(club, member, bet)
        await club.wait(LEADER_SECONDS)
        news.append(len(heard(club, lobby)))
    assert news == [0, 1, 2, 2]
    assert heard(club, lobby)[0] == "👑 **Bob** has taken this week's lead!"


async def test_a_small_lead_is_no_news(club, lobby):
    for member, bet in ((club.alice, 10), (club.bob, 999)):
        await win(club, member, bet)
    await club.wait(LEADER_SECONDS)
    assert heard(club, lobby) == []


async def test_there_are_a_few_an_hour_across_a_restart_and_wins_leave_room(club, lobby):
    for member in (club.alice, club.bob, club.carol):
        await win(club, member, 5000)
    await club.restart()
    await honour(club, club.carol)
    await honour(club, club.admin)
    assert [text[0] for text in heard(club, lobby)] == ["💰", "💰", "A"]
    await club.wait(HOUR)
    await honour(club, club.admin)
    assert len(heard(club, lobby)) == MOST_AN_HOUR + 1


async def test_nothing_is_said_of_a_member_on_a_break(club, office, lobby):
    await win(club, club.bob, 10)
    club.stack(WIN)
    await club.start(club.alice, 5000)
    await office.take_break(club.alice, "day")
    await honour(club, club.alice)
    await club.wait(HOUR)
    assert await club.chips(club.alice) == 105_000 and heard(club, lobby) == []


async def test_admins_can_turn_them_off(club, office, lobby):
    assert "Announce big moments in the lobby" in await office.page("tables")
    await change_settings(club, announcements=False)
    await win(club, club.alice, 5000)
    await honour(club, club.bob)
    assert heard(club, lobby) == []


async def test_they_are_exported_and_go_with_their_member_or_in_time(club, office, lobby):
    for member in (club.alice, club.bob):
        await honour(club, member)
    assert len((await office.export(club.alice))["announcements"]) == 1
    await office.delete(club.alice)
    assert len((await office.rows())["announcements"]) == 1
    await club.restart(downtime=10 * DAY)
    await club.wait(HOUR)
    assert (await office.rows())["announcements"] == []


async def test_a_champion_is_announced_after_the_result_is_shown(club, hall, lobby, paced):
    await hall.win(club.alice, club.bob, club.carol, club.admin)
    while "wins the tournament" not in hall.text():
        assert heard(club, lobby) == []
        await club.wait(0.5)
    await club.wait(DELAY_SECONDS)
    assert heard(club, lobby) == [f"🏆 **Alice** won the tournament in <#{club.channel.id}>, and a title!"]


async def test_a_win_without_a_title_and_a_duel_are_no_news(club, hall, lobby):
    await hall.win(club.alice, club.bob, club.carol)
    assert "Alice wins the tournament" in await hall.shown()
    ring = Ring(club, hall)
    await ring.begin()
    await ring.play(club.alice)
    await club.wait(HOUR)
    assert "Alice wins the duel" in ring.text() and heard(club, lobby) == []


async def test_a_high_rank_earned_at_a_table_is_announced(club, lobby):
    await club.slash(club.alice, "profile")
    await set_points(club, club.alice, 74)
    club.stack(NATURAL)
    await club.start(club.alice, 10)
    await club.wait(DELAY_SECONDS)
    assert heard(club, lobby) == ["⭐ **Alice** reached the rank of **Pearl**."]
