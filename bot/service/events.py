"""What features can subscribe to, with `in_transaction` or `after_commit`."""

from collections.abc import Mapping
from dataclasses import field

from blackjack.seat import Sitting
from blackjack.table.step import FinishedRound
from bot.runtime.events import Event
from bot.runtime.language import LazyText
from bot.service.public_table import PublicTable
from db.guilds import HouseSettings
from db.members import Member
from db.seasons import PastSeason


class TableChanged(Event):
    table: PublicTable
    # Whether the caller will draw it as their reply.
    answered: bool
    # By user id, longest seated first, with those who have just left. Empty at a tournament's table.
    members: Mapping[int, Member] = field(default_factory=dict)


class TableGone(Event):
    """Its timer could not find it: another process has closed it."""

    table_id: int


class RoundSettled(Event):
    """Also a round that was aborted, which has no results."""

    table: PublicTable
    round: FinishedRound
    # By user id, as they were before the payout. Empty at a table where no bankroll plays.
    members: Mapping[int, Member]


class SittingEnded(Event):
    """A member left a table where they played with their bankroll."""

    member: Member
    sitting: Sitting


class ChipsMoved(Event):
    """A member's free chips changed. Their tables need a refresh, except the one `at_table`."""

    user_id: int
    at_table: int | None = None


class MemberStoppedPlaying(Event):
    """They began a break or asked to be deleted."""

    user_id: int


class MemberErased(Event):
    """Published just before their account is cleared."""

    member: Member


class SeasonEnding(Event):
    """Bankrolls are about to be reset, so no stake may stay open. Dealt rounds have been played out."""


class SeasonEnded(Event):
    guild_id: int
    season: PastSeason
    # A user, as in the events below. None when the schedule ended it.
    admin_id: int | None
    # Only the boards were reset, and games went on.
    kept_bankrolls: bool


class SettingsChanged(Event):
    guild_id: int
    admin_id: int | None
    before: HouseSettings
    after: HouseSettings


class BankrollsChanged(Event):
    """Many at once, by transfers with this reason."""

    guild_id: int
    reason: str


class LogLine(Event):
    """Something for admins to read, if they keep a log. `text` is called in the server's language."""

    guild_id: int
    text: LazyText


class AbortAsked(Event):
    """An admin asked to abort a table that a feature runs. It can refuse, and say what to do instead."""

    table_id: int


class ChannelLost(Event):
    """The bot can no longer post there. None is the whole server."""

    channel_id: int | None
    guild_id: int


class Announcement(Event):
    """Something rare, for the whole server to hear. `text` is called in the server's language."""

    guild_id: int
    # The user whom it is about.
    user_id: int
    text: LazyText
