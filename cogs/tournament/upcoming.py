"""The open sign-ups, for whoever shows what is coming."""

from bot.runtime.events import in_transaction
from bot.service.casino import Casino
from bot.service.upcoming import FindUpcoming, Upcoming, UpcomingChanged
from bot.service.work import Work
from cogs.tournament import store
from cogs.tournament.events import TournamentTouched


@FindUpcoming
async def sign_ups(casino: Casino, guild_id: int) -> list[Upcoming]:
    found = await casino.read(
        lambda link: [store.load(link, guild_id, id_) for id_ in store.open_ids(link, guild_id)]
    )
    return [
        Upcoming(int(stored.tournament.starts_at), stored.channel_id, stored.tournament.entered)
        for stored in found
        if stored and stored.tournament.signing_up and not stored.tournament.heads_up
    ]


@in_transaction
def tell_of_change(work: Work, event: TournamentTouched) -> None:
    work.publish(UpcomingChanged(work.guild_id))
