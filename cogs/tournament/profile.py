"""What tournaments add to a member's profile: how many they played, their titles, and milestones."""

from bot.runtime.events import in_transaction
from bot.runtime.language import digits, say_as, say_count
from bot.service.casino import Casino
from bot.service.feats import Milestone
from bot.service.work import Work
from cogs.profile.hooks import ProfileHook, ProfilePage
from cogs.profile.service import Profile
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules.titles import earn_titles, players
from db import tallies
from db.personal import is_personal
from db.tallies import Tally


@ProfileHook
async def add_titles(_casino: Casino, profile: Profile, page: ProfilePage) -> None:
    if not is_personal(profile.guild_id):
        won = (profile.totals and profile.totals.titles) or 0
        page.lines.append(say_count("{count} tournament title", "{count} tournament titles", won) + ".")
        figure = say_as("picture", "TITLES WON"), [digits(f"{won:,}")]
        page.card = page.card._replace(figures=[*page.card.figures[:-1], figure])


@in_transaction
def count_tournament(work: Work, event: TournamentEnded) -> None:
    tournament = event.stored.tournament
    if not tournament.prizes:
        return
    paid, champions = {prize.user for prize in tournament.prizes if prize.amount}, earn_titles(tournament)
    for user in players(tournament):
        account_id = tournament.entrants[user].account_id
        tally = Tally(account_id, tournaments=1, titles=1 if user in champions else None)
        tallies.add(work.connection, work.guild_id, work.today, [tally])
        for key, reached in ("contender", True), ("prize", user in paid), ("champion", user in champions):
            if reached:
                work.publish(Milestone(account_id, key))
