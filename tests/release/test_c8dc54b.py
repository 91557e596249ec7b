"""What commit c8dc54b stored opens whole and plays on. These tests go only by what members see.

That commit's own code wrote the database, and `discord.json` is what Discord held at the time. The bot had
stopped in the middle of a new season, two imports and a server's deletion, each in a server of its own.
"""

import csv
import json
import logging
from pathlib import Path

import pytest

from cogs.house.overview import sections
from db.audit import audit
from tests.release.databases import released_on
from tests.release.server import restarted
from tests.support.club import Club
from tests.support.office import Office

LEFT = json.loads((Path(__file__).with_name("c8dc54b") / "discord.json").read_text("utf-8"))

# With their stakes, and Mia with a reward that was waiting. Tom deleted his data.
BALANCES = {
    "Lou": 4510,
    "Gus": 1280,
    "Olga": 1100,
    "Gil": 1090,
    "Wes": 1020,
    "Mia": 1020,
    "Dan": 890,
    "Tia": 0,
}
BALANCES |= dict.fromkeys(
    ["Ada", "Alice", "Bob", "Carol", "Eli", "Eve", "Nap", "Quin", "Ray", "Rex", "Sue"], 1000
)


def lacking(text, *phrases):
    return [phrase for phrase in phrases if phrase not in text]


class Visit:
    """One of the servers, where members and channels go by name."""

    def __init__(self, server, url):
        self.server, self.club = server, Club(server.env, url, {})
        self.club.guild, self.club.admin = server.guild, server.members["Ada"]
        self.club.channel = server.channels["casino"]

    async def read(self, name, command, /, *labels, **options):
        """What a command shows, after these buttons have been pressed on it. A picture gives its alt text."""
        member = self.server.members[name]
        await self.club.slash(member, command, **options)
        self.page = self.club.messages(member)[-1]
        return await self.press(name, *labels)

    async def learn(self, name, label):
        self.page = (await self.club.learn(self.server.members[name], label)).response
        return await self.press(name)

    async def press(self, name, *labels):
        for label in labels:
            await self.club.wait(1)
            await self.club.click(self.server.members[name], label, self.page)
        parts = self.club.components(self.page)
        pictures = [item["description"] for part in parts for item in part.get("items", ())]
        return "\n".join([self.club.text(self.page), *pictures])

    def posted(self, channel):
        """All that the bot shows in a channel."""
        return "\n".join(map(self.club.text, self.club.messages(channel=self.server.channels[channel])))

    async def balances(self):
        """As `/house export` gives them, with stakes."""
        await self.read("Ada", "house export")
        [sheet] = self.club.files(self.page).values()
        names = {f"'{member.id}": name for name, member in self.server.members.items()}
        rows = csv.DictReader(sheet.decode("utf-8-sig").splitlines())
        return {names[row["user_id"]]: float(row["balance"]) for row in rows}

    def holders(self, role):
        backend, guild = self.server.env.backend, self.server.guild
        held = backend.get_guild(guild.id).members
        return {
            name for name, it in self.server.members.items() if guild.roles[role].id in held[it.id].role_ids
        }


@pytest.fixture(params=["sqlite", "postgresql"])
def postgres(request):
    return request.getfixturevalue("blank_postgres_url") if request.param == "postgresql" else None


@pytest.fixture
async def visit(postgres, tmp_path, caplog):
    """Afterwards the books must balance, and no error may have been logged."""
    url = await released_on(postgres, tmp_path, "c8dc54b")
    async with restarted(url, LEFT["seconds"], LEFT["servers"]) as servers:
        yield lambda name="home": Visit(servers[name], url)
        assert (await servers["home"].database.read(audit)).problems == []
    logged = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


async def test_a_hand_and_a_tournament_are_played_out_and_the_weekly_one_starts(visit):
    home = visit()
    server = home.server
    assert await home.balances() == BALANCES
    assert not lacking(
        home.posted("playing"), "**Eve**'s turn", "queen of spades, queen of diamonds", "bet 35"
    )
    assert not lacking(home.posted("running"), "Ray · 1,200", "Rex · 1,020", "round 2 of 2")
    assert not lacking(home.posted("weekly"), "<t:1771844040:R>", "buy-in **50**", "Sue")

    # The dealer has 19 at both tables. Eli chose to stand before his turn.
    await server.press("Eve", "playing", "move", ":stand")
    for name in ("Ray", "Rex"):
        await home.club.click(server.members[name], "Stand", channel=server.channels["running"])
    await home.club.wait(10)
    # Eve and Eli each finish a mission.
    assert await home.balances() == BALANCES | {"Eve": 1070, "Eli": 1085, "Ray": 1060, "Rex": 940}

    await server.press("Wes", "weekly", "tjoin")
    assert "Pool **100**" in home.posted("weekly")
    await home.club.wait(1771844040 + 1 - server.env.now().timestamp())
    assert "'s turn to bet" in home.posted("weekly")


async def test_missions_achievements_and_looks_are_kept(visit):
    home = visit()
    missions = "soft hand right **1/1**", "**2/25**"
    assert not lacking(await home.read("Wes", "profile", "Missions"), *missions)
    assert not lacking(await home.read("Mia", "profile", "Missions"), *missions)
    assert "mission reward" in await home.read("Ada", "house ledger", member=home.server.members["Mia"])
    for name, points in ("Mia", 1), ("Wes", 2), ("Bob", 2):
        assert not lacking(await home.read(name, "profile"), "Rank: Copper", f"**{points}/5**")
    assert not lacking(await home.read("Bob", "profile"), "1 tournament title", "Contender, Champion")

    assert "Title: Night Owl" in await home.read("Lou", "profile")
    assert "Ocean felt" in await home.press("Lou", "Shop", "Felt")
    assert "Stop using" in home.club.buttons(home.page)
    await home.press("Lou", "Title")
    await home.club.wait(1)
    await home.server.members["Lou"].select(home.page, ["title.regular"], custom_id="look")
    await home.press("Lou", "Use")
    assert "Title: Regular" in await home.read("Lou", "profile")
    assert await home.balances() == BALANCES


async def test_a_drill_and_a_challenge_go_on_where_they_were(visit):
    home = visit()
    assert not lacking(await home.learn("Dan", "Drill"), "🟥⬜", "16 (10 of hearts, 6 of clubs)")
    assert "🟥🟩⬜" in await home.press("Dan", "Hit")
    question = await home.learn("Quin", "Challenge")
    assert not lacking(question, "🟩🟥🟩⬜", "shows 7 of hearts", "(ace of hearts, 7 of spades)")
    assert "🟩🟥🟩🟩⬜" in await home.press("Quin", "Stand")
    assert not lacking(await home.learn("Wes", "Challenge"), "**Wes** · 9/10", "1-day streak")


async def test_the_days_gifts_top_ups_and_dailies_still_count_and_so_do_a_break_and_a_deletion(visit):
    home = visit()
    members = home.server.members
    assert "up to 40 chips" in await home.read("Gil", "give", member=members["Mia"], amount="41")
    assert "up to 40 chips" in await home.read("Lou", "give", member=members["Gus"], amount="41")
    await home.read("Gil", "give", member=members["Gus"], amount="40")
    assert "Top-ups left today: 1" in await home.read("Tia", "blackjack solo", "Top up")
    for name in ("Gus", "Tom"):
        assert "had today's chips" in await home.read(name, "daily")
    assert "**0 chips**" in await home.read("Tom", "balance")
    assert "<t:1772445635:R>" in await home.read("Nap", "blackjack solo")
    assert await home.balances() == BALANCES | {"Gil": 1050, "Gus": 1320, "Tia": 100, "Tom": 0}


async def test_folded_history_and_a_personal_bankroll_are_kept(visit):
    home = visit()
    members = home.server.members
    assert not lacking(await home.read("Olga", "stats"), "**3 rounds**: 2 won", "**+120**", "high of 1,150")
    assert "Old rounds are not kept" in await home.read("Olga", "history")
    ledger = await home.read("Ada", "house ledger", member=members["Gus"])
    assert not lacking(ledger, "**+1,020** carried forward", "**+20** from **Olga**", "**+60** from **Gil**")
    assert "for 'finding' a fault ♠" in await home.read("Ada", "house ledger", member=members["Lou"])
    for command, shown in {"balance": "**1,300 chips**", "daily": "had today's", "history": "+100"}.items():
        assert shown in home.club.told(await members["Pat"].user.slash(command))


async def test_the_waiting_import_is_confirmed_and_the_reward_roles_follow(visit):
    home = visit()
    assert (home.holders("Champion"), home.holders("Richest")) == ({"Bob"}, {"Lou"})
    await home.server.press("Ada", "office", "import")
    assert await home.balances() == BALANCES | {"Ivy": 4321, "Gus": 77}

    await home.read("Ada", "house give", member=home.server.members["Olga"], amount="9000", reason="a prize")
    await home.club.wait(120)
    assert (home.holders("Champion"), home.holders("Richest")) == ({"Bob"}, {"Olga"})
    assert "a prize" in home.posted("log")
    await Office(home.club).delete(home.server.members["Bob"])
    await home.club.wait(120)
    assert home.holders("Champion") == set()


async def test_every_setting_is_kept(visit):
    strict = visit("strict")
    here, winner = strict.club.channel.mention, strict.server.guild.roles["Winner"].mention
    admin, pages = strict.server.members["Ada"], []
    screen = (await admin.slash(strict.club.channel, "house settings")).response
    for key in sections():
        await admin.select(screen, [key], custom_id="section")
        pages.append(strict.club.text(screen))
    assert not lacking(
        "\n".join(pages),
        *("vegas with house rules, house edge 1.56%", "may choose classic (", "2 decks, shuffled at 50%"),
        *("Pays 6:5 · up to 2 hands", "*On:* Hit split aces, Split aces again\n"),
        "Minimum bet: 5\nMaximum bet: 1,500\nStarting bankroll: 2,000\nDaily chips: 125",
        "Seconds to bet: 15\nSeconds to move: 45\nSeconds to move when alone: 300",
        "*On:* Show the shuffle's commitment, Announce big moments in the lobby\n",
        "*Off:* Draw the table as a picture, Offer the Hint button",
        *(f"Open in {here}", "English", "Top-up: 50", "Top-ups a day: 1", "in chips: 40", "waits: 2"),
        *("*Off:* Practice table, Drill, Missions, Achievements, Shop", "Sunday 8:00\u202fPM · free"),
        *("<t:1772413200:F>", "<t:1772341200:F>", "United States (New York)", winner, f"In {here}"),
    )
    assert "2,125" in await strict.read("Dee", "daily")
    assert here in strict.club.told(await strict.server.slash("Dee", "closed", "blackjack start"))


async def test_what_was_half_done_is_finished(visit):
    season = visit("season")
    assert await season.balances() == dict.fromkeys(
        ["Ada", "Alice", "Bob", "Carol", "Dee", "Ed", "Flo"], 1000
    )
    # Alice's account had been reached, and Flo's had not.
    for name, reset in {"Alice": "**−10**", "Ed": "**+50**", "Flo": "**−60**"}.items():
        ledger = await season.read("Ada", "house ledger", member=season.server.members[name])
        assert ledger.count("new season") == 1 and f"{reset} new season · by **Ada**" in ledger
    assert "Nobody is here yet" in await season.read("Flo", "leaderboard", board="profit")
    assert "Nobody is here yet" in await season.read("Flo", "leaderboard")
    podium = await season.club.click(season.server.members["Flo"], "Past seasons")
    assert "🥇 **Flo** · 1,060" in season.club.told(podium)
    assert "Net as a player **+60**" in await season.read("Flo", "stats")

    # One had set some of the bankrolls. The other had set all, and opened some of the new accounts.
    for importing in map(visit, ("import", "import_opening")):
        in_file = {
            "Alice": 501,
            "Bob": 502,
            "Dee": 1040,
            "Ed": 0,
            "Flo": 5006,
            "Nia": 71,
            "Ned": 72,
            "Noa": 73.5,
        }
        assert await importing.balances() == in_file | {"Ada": 1000, "Carol": 1030}
        ledger = await importing.read("Ada", "house ledger", member=importing.server.members["Flo"])
        assert ledger.count("imported") == 1 and "**+3,946** imported · by **Ada**" in ledger
        assert "**73.5 chips**" in await importing.read("Noa", "balance")

    # The bot has been invited back to the server that it was deleting.
    deleted = visit("purge")
    assert await deleted.balances() == {}
    assert "haven't finished a round" in await deleted.read("Flo", "stats")
    assert "**1,000 chips**" in await deleted.read("Flo", "balance")
    assert await visit().balances() == BALANCES
