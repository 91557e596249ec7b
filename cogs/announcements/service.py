"""What is rare enough to announce, and how many announcements there may be."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from blackjack.chips import CHIP, Chips
from bot.runtime.events import Event, in_transaction
from bot.runtime.language import LazyText, lazy
from bot.service.events import RoundSettled
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Work
from bot.text import bold, chips
from cogs.announcements import store
from cogs.lobby.service import HOUR, LOBBY_CHANNEL
from cogs.tournament.store import StoredTournament
from db import boards, members
from db.boards import Board
from db.days import week_of
from db.settings import Group, Switch

ENABLED = Switch("announcements", "Announce big moments in the lobby", group=Group.TABLES)
MOST_AN_HOUR = 3
# At the default scale.
VERY_BIG_WIN, LEAST_LEAD = 5000 * CHIP, 1000 * CHIP

_WIN = lazy("{name} just won **{chips}** in {channel}!")
_CHAMPION = lazy("{name} won the tournament in {channel}, and a title!")
_LEADER = lazy("{name} has taken this week's lead!")


class PublicRound(Event):
    """A round was played in the open, in a server that wants announcements."""

    guild_id: int
    channel_id: int
    # The very big ones, by user.
    wins: dict[int, Chips]


class News(NamedTuple):
    """It has been counted, and is to be posted."""

    channel_id: int
    text: LazyText


@in_transaction
def note_round(work: Work, event: RoundSettled) -> None:
    if event.members and event.table.owner_id is None and _channel(work):
        least = work.guild.settings.scaled(VERY_BIG_WIN)
        wins = {result.player: result.net for result in event.round.results if result.net >= least}
        work.publish(PublicRound(work.guild_id, event.table.channel_id, wins))


def honour(work: Work, user_id: int, text: LazyText) -> News | None:
    return _claim(work, user_id, f"honour {int(work.now // HOUR)}", lambda name: text())


def champion(work: Work, user_id: int, stored: StoredTournament) -> News | None:
    def text(name: str) -> str:
        return "🏆 " + _CHAMPION(name=name, channel=f"<#{stored.channel_id}>")

    return _claim(work, user_id, f"title {stored.escrow_id}", text)


def big_win(work: Work, user_id: int, net: Chips, channel_id: int) -> News | None:
    """Once a day for a member, and never the hour's last announcement, which is left for something rarer."""

    def text(name: str) -> str:
        return "💰 " + _WIN(name=name, chips=chips(net), channel=f"<#{channel_id}>")

    return _claim(work, user_id, f"win {work.today}", text, MOST_AN_HOUR - 1)


def new_leader(work: Work) -> News | None:
    """Of the board that the lobby shows. Once a week for a member, so that a close race stays quiet."""
    week, least = week_of(work.today), work.guild.settings.scaled(LEAST_LEAD)
    top = boards.read_top(work.connection, work.guild_id, Board.PROFIT, week, 2)
    if len(top) < 2 or top[0].score == top[1].score or top[0].score < least:
        return None
    return _claim(work, top[0].user_id, f"leader {week}", lambda name: "👑 " + _LEADER(name=name))


def _claim(
    work: Work, user_id: int, subject: str, text: Callable[[str], str], most: int = MOST_AN_HOUR
) -> News | None:
    """`text` is given the member's name. A refusal ends the job in silence."""
    channel_id, member = _channel(work), members.find_member(work.connection, work.guild_id, user_id)
    if channel_id is None or member is None:
        return None
    check_may_play(member, work.now)
    has_room = store.count_since(work.connection, work.guild_id, work.now - HOUR) < most
    if has_room and store.add(work.connection, member.id, subject, work.now):
        return News(channel_id, partial(text, bold(member.name)))
    return None


def _channel(work: Work) -> int | None:
    settings = work.guild.settings
    return settings[LOBBY_CHANNEL] if settings[ENABLED] else None
