"""A member's card, with what features add to it."""

from blackjack.seat import Player
from bot.runtime.language import digits, say, say_as
from bot.runtime.worker import PLOTTER
from bot.service.casino import Casino
from bot.text import accuracy, plain
from cogs.kit.avatars import avatars_of
from cogs.kit.layout import Item, Picture
from cogs.picture.amounts import spellings
from cogs.picture.names import drawn_name, spoken_name
from cogs.picture.profile import ProfileCard, draw_profile
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile


async def fill_page(casino: Casino, player: Player, profile: Profile) -> ProfilePage:
    totals, worth = profile.totals, profile.member.worth
    skill = accuracy(totals.correct, totals.decisions) if totals and totals.decisions else ""
    figures = [
        (say_as("picture", "BANKROLL"), spellings(worth)),
        (say_as("picture", "SKILL"), [skill or "–"]),
        (say_as("picture", "ROUNDS"), [digits(f"{totals.rounds if totals else 0:,}")]),
    ]
    lines = [
        say("Skill: {percent} of moves right.", percent=skill)
        if skill
        else say("Skill: no move graded yet."),
    ]
    avatar = avatars_of(profile.guild_id, [player.id]).get(player.id)
    page = ProfilePage(ProfileCard(drawn_name(player, say("Player")), figures, avatar), lines)
    for hook in ProfileHook.all():
        await hook.call(casino, profile, page)
    return page


async def show_card(player: Player, page: ProfilePage, *, pictures: bool) -> str | Item:
    text = "\n".join(["### " + say("{name}'s profile", name=plain(player.name)), *page.lines])
    if not pictures:
        return text
    name = spoken_name(player, say("Player"))
    whose = say("The profile of {name}.", name=name)
    drawn = await PLOTTER.run(draw_profile, page.card)
    return Picture("profile.webp", drawn, " ".join([whose, *page.lines]), text)
