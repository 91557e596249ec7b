"""`/profile`: a member's card, and their achievements."""

from collections.abc import Iterator

import discord
from discord import ButtonStyle, app_commands

from blackjack.seat import Player
from bot.runtime.worker import PLOTTER
from bot.service import grading, members
from bot.service.aims import profile
from bot.service.aims.looks import Outfit
from bot.service.aims.profile import NoAchievements, Profile
from cogs.kit.feature import Count, Feature, answers, on_click
from cogs.kit.layout import Item, Layout, button, picture, row
from cogs.kit.refusals import SENTENCES
from cogs.kit.reply import Reply
from cogs.kit.text import accuracy, bold, chips, counted, plain
from cogs.picture.amounts import spellings
from cogs.picture.names import drawn_name, spoken_name
from cogs.picture.profile import Medal, ProfileCard, draw_profile
from cogs.profile.words import ACHIEVEMENTS, GROUPS, TITLES

_CARD = "profile.webp"

SENTENCES[NoAchievements] = "This server has turned achievements off."


class Profiles(Feature):
    @app_commands.command(description="See your card, missions, achievements and the shop")
    @app_commands.describe(member="Whose card to see")
    @answers
    async def profile(self, reply: Reply, member: discord.User | None = None) -> None:
        guild_id = reply.caller.guild_id
        await grading.catch_up(self.casino, guild_id)
        if member is None or member.id == reply.caller.player.id:
            await reply.private(await self._own_card(reply))
        elif account := await members.find_account(self.casino, guild_id, member.id):
            found = await profile.profile(self.casino, guild_id, account)
            await reply.private(
                await _card(reply, Player(member.id, member.display_name, member.name), found)
            )
        else:
            await reply.private(f"{bold(member.display_name)} hasn't played here.")

    @on_click("profile")
    async def back_to_card(self, reply: Reply) -> None:
        await reply.update(await self._own_card(reply))

    @on_click("achievements")
    async def achievements(self, reply: Reply, page: Count) -> None:
        found = await profile.own_profile(self.casino, reply.caller)
        if not found.settings.achievements:
            raise NoAchievements
        page %= len(GROUPS)
        heading, group = list(GROUPS.items())[page]
        lines = (
            f"🏅 **{each.name}** · {each.how}" if key in found.earned else f"▫️ {each.name} · {each.how}"
            for key, each in group.items()
        )
        await reply.update(
            Layout(
                f"### {heading}: {len(group.keys() & found.earned)} of {len(group)}",
                "\n".join(lines),
                "-# A hand counts if every move was the chart's. A move made after a hint earns nothing.",
                row(button("Back", "profile"), button("Next page", "achievements", page + 1)),
            )
        )

    async def _own_card(self, reply: Reply) -> Layout:
        found = await profile.own_profile(self.casino, reply.caller)
        buttons = list(_buttons(found))
        return await _card(reply, reply.caller.player, found, *([row(*buttons)] if buttons else []))


def _buttons(found: Profile) -> Iterator[Item]:
    if found.settings.missions:
        yield button(
            "Missions", "missions", style=ButtonStyle.success if found.owed else ButtonStyle.secondary
        )
    if found.settings.achievements:
        yield button("Achievements", "achievements", 0)
    if found.settings.shop:
        yield button("Shop", "shop")


async def _card(reply: Reply, player: Player, found: Profile, *rows: Item) -> Layout:
    lines = list(_lines(found))
    if rows and found.owed and found.settings.missions:
        waiting = f"🎯 Your rewards come to {chips(found.owed)}. Collect them in Missions."
    else:
        waiting = ""
    if not (found.settings.picture and reply.interaction.app_permissions.attach_files):
        return Layout(f"### {plain(player.name)}'s profile", "\n".join(lines), waiting, *rows)
    drawn = await PLOTTER.run(_draw, player, found)
    alt_text = " ".join([f"The profile of {spoken_name(player, 'a member')}.", *lines])
    return Layout(picture(_CARD, alt_text), waiting, *rows, files={_CARD: drawn})


def _lines(found: Profile) -> Iterator[str]:
    if title := Outfit.read(found.member.looks).title:
        yield f"Title: {TITLES[title]}."
    yield f"Bankroll: {chips(found.member.worth)}."
    yield f"Skill: {skill} of moves right." if (skill := _skill(found)) else "Skill: no move graded yet."
    yield f"{counted(_tournaments_won(found), 'tournament title')}."
    if found.settings.achievements:
        names = [each.name for key, each in ACHIEVEMENTS.items() if key in found.earned]
        count = f"{len(names)} of {len(ACHIEVEMENTS)} achievements"
        yield f"{count}: {', '.join(names)}." if names else f"{count}."


def _skill(found: Profile) -> str:
    totals = found.totals
    return accuracy(totals.correct, totals.decisions) if totals and totals.decisions else ""


def _tournaments_won(found: Profile) -> int:
    return (found.totals and found.totals.titles) or 0


def _draw(player: Player, found: Profile) -> bytes:
    outfit = Outfit.read(found.member.looks)
    medals = [
        Medal(each.mark, number, key in found.earned)
        for number, group in enumerate(GROUPS.values() if found.settings.achievements else ())
        for key, each in group.items()
    ]
    card = ProfileCard(
        name=drawn_name(player, "Player"),
        title=outfit.title and TITLES[outfit.title],
        felt=outfit.felt,
        back=outfit.back,
        chips=outfit.chips,
        figures=[
            ("BANKROLL", spellings(found.member.worth)),
            ("SKILL", [_skill(found) or "–"]),
            ("TITLES WON", [f"{_tournaments_won(found):,}"]),
        ],
        medals_heading=f"ACHIEVEMENTS · {sum(medal.earned for medal in medals)} OF {len(medals)}",
        medals=medals,
    )
    return draw_profile(card)
