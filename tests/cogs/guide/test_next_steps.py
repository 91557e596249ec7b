"""Few commands, and a next step after each answer."""

import discord
import pytest

from tests.support.stacking import WIN


def raw(message):
    return str((message.content, message.components))


async def test_blackjack_has_five_subcommands_and_start_is_first(club):
    [listed] = [each for each in club.env.backend.commands[None].values() if each["name"] == "blackjack"]
    assert [option["name"] for option in listed["options"]] == ["start", "solo", "duel", "fair", "help"]


async def test_help_is_under_sixty_words_with_the_lobbys_buttons(club):
    shown = (await club.slash(club.alice, "blackjack help")).response
    assert club.rows(shown) == [["Play", "Solo", "Daily"], ["Profile", "Learn", "Top"]]
    assert len(club.text(shown).split()) + len(club.buttons(shown)) < 60


async def test_help_names_the_shop_and_duels_only_where_they_can_be_used(club, office):
    async def named(member):
        text = raw((await club.slash(member, "blackjack help")).response)
        return [name for name in ("shop", "blackjack duel") if f"</{name}:" in text]

    assert await named(club.alice) == ["shop", "blackjack duel"]
    await office.take_break(club.bob, "day")
    assert await named(club.bob) == []
    await club.set_house(shop=False)
    assert await named(club.alice) == ["blackjack duel"]


async def test_learn_has_five_ways(club):
    shown = (await club.slash(club.alice, "learn")).response
    assert list(club.buttons(shown)) == ["Practice", "Drill", "Challenge", "Chart", "Rules"]


@pytest.mark.parametrize(
    ("route", "words"),
    [("daily", "daily 200"), ("me", "1,000 chips"), ("learn", "Learn"), ("top", "Richest")],
)
async def test_a_lobby_button_answers_in_private_and_leaves_its_message_alone(club, route, words):
    public = (await club.slash(club.bob, "leaderboard", board="profit")).response
    before = club.text(public)
    [result] = await club.clicks((club.alice, route), message=public)
    assert words in club.told(result) and club.text(public) == before


async def test_daily_its_refusal_and_the_balance_lead_to_play(club):
    for command in ("daily", "daily", "balance"):
        assert club.id_of("Play", (await club.slash(club.alice, command)).response) == "play"


async def test_no_refusal_offers_play_to_one_who_is_seated_on_a_break_or_at_an_admins_work(club, office):
    club.stack(WIN)
    for member in (club.alice, club.bob):
        await club.slash(member, "daily")
    await club.start(club.alice, 10)
    await office.take_break(club.bob, "day")
    for refused in (
        await club.slash(club.alice, "daily"),
        await club.slash(club.bob, "daily"),
        await club.slash(club.admin, "house give", member=club.alice, amount="lots", reason="a prize"),
    ):
        assert club.told(refused) and club.buttons(refused.response) == {}


async def test_where_no_table_can_be_posted_a_refusal_offers_solo(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    club.channel = club.guild.create_text_channel("quiet", overwrites=denied)
    assert club.rows((await club.slash(club.alice, "cashout")).response) == [["Solo"]]


async def test_a_named_command_can_be_tapped_also_after_a_restart_but_not_in_a_members_name(club):
    await club.restart()
    ids = {each["name"]: each["id"] for each in club.env.backend.commands[None].values()}
    assert f"</blackjack start:{ids['blackjack']}>" in raw((await club.slash(club.alice, "stats")).response)
    named = (await club.slash(club.alice, "stats", member=club.member("`/daily` \\`/daily`"))).response
    assert "daily" in raw(named) and "</" not in raw(named)


async def test_the_tabs_turn_one_message_and_anothers_history_is_not_among_them(club):
    club.stack(WIN)
    await club.start(club.alice, 100)
    await club.click(club.alice, "Stand")
    own = (await club.slash(club.alice, "history")).response
    for label, words in (("Stats", "1 won"), ("Profile", "You have **1,100"), ("History", "Round 1: +100")):
        await club.click(club.alice, label, own)
        assert words in club.text(own) and not club.buttons(own)[label]

    theirs = (await club.slash(club.bob, "balance", member=club.alice)).response
    assert club.rows(theirs) == [["Profile", "Stats"]]
    for label, words in (("Stats", "Alice's stats"), ("Profile", "**Alice** has **1,100")):
        await club.click(club.bob, label, theirs)
        assert words in club.text(theirs)


async def test_a_boards_menu_turns_it_for_its_reader_and_gives_others_a_copy(club):
    board = (await club.slash(club.alice, "leaderboard")).response
    await club.click(club.alice, "This week", board)
    await club.choose(club.alice, "Profit", board)
    assert "### Profit · this week" in club.text(board)
    assert "### Skill · this week" in club.told(await club.choose(club.bob, "Skill", board))
    assert "### Profit" in club.text(board)
