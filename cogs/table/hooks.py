"""What features add to a table's message: its decor, and news under a round's result."""

from collections.abc import Callable
from enum import IntEnum

from bot.runtime.events import Event, in_transaction
from bot.runtime.hooks import Hook
from bot.runtime.language import say
from bot.service.feats import MemberRound
from bot.service.public_table import PublicTable
from bot.service.work import Work
from bot.text import bold
from cogs.picture.decor import HOUSE, Decor


class DecorHook(Hook[[PublicTable], Decor | None]):
    """Called for each drawing, so it must answer from memory, such as `table.extras`."""


def decor_of(table: PublicTable) -> Decor:
    """Each hook fills the fields that are its own."""
    parts = filter(None, (hook.call(table) for hook in DecorHook.all()))
    return HOUSE._replace(**{key: value for part in parts for key, value in part._asdict().items() if value})


class Rank(IntEnum):
    """Of a round's headlines, only the first two and the last are shown."""

    SERVER = 1
    PROMOTION = 2
    MEMBER = 3
    # Last, because it explains a bankroll.
    REWARD = 4


class Headline(Event):
    """Publish it for a `MemberRound`. A restart loses it."""

    round: MemberRound
    rank: Rank
    # What was done. It is not shown.
    key: str
    # Is given the names of all who have a headline with this same sentence.
    sentence: Callable[[list[str]], str]


@in_transaction
def keep_headline(work: Work, event: Headline) -> None:
    if not event.round.stopped_playing:
        extras = event.round.table_extras
        same_round = [each for each in extras.get(Headline, ()) if each.round.number == event.round.number]
        extras[Headline] = [*same_round, event]


def headlines(table: PublicTable) -> list[str]:
    round_ = table.view.round
    if not (round_ and round_.settled):
        return []
    players = [*(seat.player for seat in round_.seats), *filter(None, [round_.dealer])]
    names = {player.id: bold(player.name) for player in players}
    # By sentence, then by user.
    named: dict[Callable[[list[str]], str], dict[int, str]] = {}
    for each in sorted(table.extras.get(Headline, ()), key=lambda each: each.rank):
        if each.round.number == round_.number and (user_id := each.round.member.user_id) in names:
            named.setdefault(each.sentence, {})[user_id] = names[user_id]
    sentences = [sentence([*who.values()]) for sentence, who in named.items()]
    del sentences[2:-1]
    return [*sentences, say("See `/profile`.")] if sentences else []
