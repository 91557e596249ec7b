"""What the log hears of a weekly tournament's end."""

from functools import partial

from bot.runtime.events import in_transaction
from bot.runtime.language import say
from bot.service.events import LogLine
from bot.service.work import Work
from cogs.tournament import words
from cogs.tournament.events import TournamentEnded
from cogs.tournament.rules.state import Ending, Tournament


@in_transaction
def log_ending(work: Work, event: TournamentEnded) -> None:
    if event.stored.tournament.weekly:
        work.publish(LogLine(work.guild_id, partial(_line, event.stored.tournament)))


def _line(tournament: Tournament) -> str:
    assert tournament.ending is not None
    if tournament.ending is Ending.PAID:
        return say(
            "The weekly tournament was won by {names}.", names=words.names(tournament, tournament.winners)
        )
    return say("The weekly tournament was called off.") + f" {words.CANCELLED[tournament.ending]()}"
