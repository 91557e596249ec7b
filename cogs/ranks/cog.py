"""A member's rank, at the table and on their profile."""

from bot.runtime.language import lazy, say
from bot.service.casino import Casino
from bot.service.public_table import PublicTable
from cogs.kit.declarations import PrivacyPhrase
from cogs.picture.decor import Decor
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile
from cogs.ranks import rules, service
from cogs.ranks.service import TableRanks
from cogs.ranks.words import NAMES
from cogs.table.hooks import DecorHook

STORED = PrivacyPhrase(lazy("your rank"))


@DecorHook
def table_ranks(table: PublicTable) -> Decor | None:
    cached = table.extras.get(TableRanks)
    return cached and Decor(ranks={user: NAMES[rank]() for user, rank in cached.ranks.items() if rank})


@ProfileHook
async def add_rank(casino: Casino, profile: Profile, page: ProfilePage) -> None:
    if not profile.settings[service.ENABLED]:
        return
    points = (await service.points(casino, [profile.member.id]))[profile.member.id]
    if rank := rules.rank_of(points):
        page.card = page.card._replace(rank=NAMES[rank]())
        page.lines.insert(0, say("Rank: {rank}.", rank=NAMES[rank]()))
    if rank + 1 in NAMES:
        onward = say("Next rank: {rank}", rank=NAMES[rank + 1]())
        how = say("Missions, challenges and badges all count.")
        page.notes.append(f"⭐ {onward} **{points}/{rules.THRESHOLDS[rank]}**\n-# {how}")
