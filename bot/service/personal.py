"""What personal play needs beyond a server's: its last use, and the hand that its member missed."""

from bot.runtime.events import in_transaction
from bot.service import stats
from bot.service.casino import Casino
from bot.service.events import RoundSettled
from bot.service.stats import PastRound
from bot.service.work import Caller, Work
from db import members, personal, retention


@in_transaction
def note_unseen(work: Work, event: RoundSettled) -> None:
    """Only a reply is sure to reach the member: a token may have expired, or gone with a restart."""
    if personal.is_personal(work.guild_id) and work.answered != event.table.id:
        personal.note_unseen(work.connection, event.table.id, event.round.number)


async def note_command(casino: Casino, caller: Caller) -> PastRound | None:
    """Keep the caller's data for longer, and give any hand that they have yet to be shown."""

    def job(work: Work) -> int | None:
        retention.note_removal(work.connection, work.guild_id, int(work.now))
        member = members.find_member(work.connection, work.guild_id, caller.player.id)
        # The command may itself have dealt a blackjack. Whoever has played on further has seen it.
        return personal.take_unseen(work.connection, member.id, among_last=2) if member else None

    play_id = await casino.transact(caller.guild_id, job)
    found = await stats.past_rounds(casino, caller, play_id + 1, 1, newer=False) if play_id else []
    return next(iter(found), None)
