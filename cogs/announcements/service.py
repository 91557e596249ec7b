"""What is rare enough to announce, and how many announcements there may be."""

from collections.abc import Callable
from functools import partial

from blackjack.chips import CHIP, Chips
from bot.runtime.events import Event, in_transaction
from bot.runtime.jobs import Job
from bot.runtime.language import LazyText, say
from bot.service.casino import Casino
from bot.service.events import RoundSettled
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Work
from bot.text import bold, chips
from cogs.announcements import store
from cogs.lobby.service import HOUR, LOBBY_CHANNEL
from db import boards, members
from db.boards import Board
from db.days import week_of
from db.settings import Group, Switch

ENABLED = Switch("announcements", "Announce big moments in the lobby", group=Group.TABLES)
MOST_AN_HOUR = 3
# At the default scale.
VERY_BIG_WIN, LEAST_LEAD = 5000 * CHIP, 1000 * CHIP


class PublicRound(Event):
    """A round was played in the open, in a server that wants announcements."""

    guild_id: int
    channel_id: int
    # The very big ones, by user.
    wins: dict[int, Chips]


class Announced(Event):
    """It has been counted, and is to be posted."""

    guild_id: int
    channel_id: int
    text: LazyText


class Consider(Job):
    """Nothing of it outlives a restart, after which it would be old news."""

    announce: Callable[[Work], None]

    async def run(self, casino: Casino) -> None:
        await casino.transact(self.guild_id, self.announce, never_shed=True)


@in_transaction
def note_round(work: Work, event: RoundSettled) -> None:
    if event.members and event.table.owner_id is None and _channel(work):
        least = work.guild.settings.scaled(VERY_BIG_WIN)
        wins = {result.player: result.net for result in event.round.results if result.net >= least}
        work.publish(PublicRound(work.guild_id, event.table.channel_id, wins))


def announce_honour(work: Work, user_id: int, text: LazyText) -> None:
    _announce(work, user_id, f"honour {int(work.now // HOUR)}", lambda name: text())


def announce_win(work: Work, user_id: int, net: Chips, channel_id: int) -> None:
    """Once a day for a member, and never the hour's last announcement, which is left for something rarer."""
    if store.count_since(work.connection, work.guild_id, work.now - HOUR) < MOST_AN_HOUR - 1:
        _announce(work, user_id, f"win {work.today}", partial(_win_text, net, channel_id))


def announce_leader(work: Work) -> None:
    """Of the board that the lobby shows. Once a week for a member, so that a close race stays quiet."""
    week = week_of(work.today)
    top = boards.read_top(work.connection, work.guild_id, Board.PROFIT, week, 2)
    if (
        len(top) > 1
        and top[0].score > top[1].score
        and top[0].score >= work.guild.settings.scaled(LEAST_LEAD)
    ):
        _announce(work, top[0].user_id, f"leader {week}", _leader_text)


def _announce(work: Work, user_id: int, subject: str, text: Callable[[str], str]) -> None:
    """A refusal ends the job in silence. `text` is given the member's name."""
    channel_id = _channel(work)
    if channel_id is None or (member := members.find_member(work.connection, work.guild_id, user_id)) is None:
        return
    check_may_play(member, work.now)
    has_room = store.count_since(work.connection, work.guild_id, work.now - HOUR) < MOST_AN_HOUR
    if has_room and store.add(work.connection, member.id, subject, work.now):
        work.publish(Announced(work.guild_id, channel_id, partial(text, bold(member.name))))


def _channel(work: Work) -> int | None:
    settings = work.guild.settings
    return settings[LOBBY_CHANNEL] if settings[ENABLED] else None


def _win_text(net: Chips, channel_id: int, name: str) -> str:
    where = f"<#{channel_id}>"
    return "💰 " + say(
        "{name} just won **{chips}** in {channel}!", name=name, chips=chips(net), channel=where
    )


def _leader_text(name: str) -> str:
    return "👑 " + say("{name} has taken this week's lead!", name=name)
