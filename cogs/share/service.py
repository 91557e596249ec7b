"""What a member may share, and where."""

from dataclasses import dataclass, replace

from blackjack.chips import Chips
from blackjack.errors import Malformed
from blackjack.record import Record
from blackjack.round import Round
from blackjack.seat import Player
from blackjack.view import RoundView, view_round
from bot.runtime.language import say
from bot.service.casino import writes
from bot.service.errors import Rejected
from bot.service.tables import may_have_tables
from bot.service.tables.bankrolls import check_may_play
from bot.service.work import Caller, Work
from bot.text import listed
from cogs.share import store
from db import members, tables
from db.guilds import HouseSettings
from db.members import Member


@dataclass(frozen=True)
class SharedRound:
    round: Round
    number: int
    # None for the member who dealt.
    seat: int | None
    net: Chips
    settled_at: int
    member_dealt: bool

    def view_for(self, player: Player) -> RoundView:
        """A player's seat alone or, for a member who dealt, every seat. It names nobody else."""
        places = range(1, len(self.round.seats) + 1)
        unnamed = [Player(0, say("Seat {number}", number=place)) for place in places]
        if self.seat is None:
            return view_round(self.round, self.number, unnamed, player)
        # Translators: in place of the name of whoever dealt a round.
        dealer = Player(0, say("A member")) if self.member_dealt else None
        view = view_round(self.round, self.number, unnamed, dealer)
        return replace(view, seats=(replace(view.seats[self.seat], player=player),))


def check_channel(settings: HouseSettings, caller: Caller) -> None:
    if not may_have_tables(settings, caller.channel_id, caller.parent_id):
        channels = listed((f"<#{id_}>" for id_ in settings.channels[:5]), "or")
        raise Rejected(say("This server keeps blackjack to {channels}. Share it there.", channels=channels))


@writes
def claim_round(work: Work, caller: Caller, table_id: int, number: int) -> SharedRound:
    """Take the caller's one share of a round."""
    member = work.member(caller.player)
    check_may_play(member, work.now)
    shared = find_round(work, member, table_id, number)
    check_channel(work.guild.settings, caller)
    if not store.add(work.connection, member.id, table_id, number):
        raise Rejected(say("You've already shared that result."))
    return shared


def find_round(work: Work, member: Member, table_id: int, number: int) -> SharedRound:
    """One of theirs whose cards the table has shown. Only a settled round has a record."""
    play = store.find_play(work.connection, member.id, table_id, number)
    if play is None:
        raise Rejected(say("You can share only your own rounds, which are in `/history`."))
    stored = tables.load(work.connection, table_id, work.chance)
    if stored and stored.table.rounds_dealt == number and stored.table.result_at > work.now:
        raise Rejected(say("The dealer is still turning the cards. Try again in a moment."))
    try:
        round_ = Record.from_line(play.record).replay()
    except Malformed:
        raise Rejected(say("Its cards can't be shown.")) from None
    member_dealt = store.member_dealt(work.connection, table_id, number)
    return SharedRound(round_, number, play.seat, play.net, play.settled_at, member_dealt)


@writes
def release_round(work: Work, caller: Caller, table_id: int, number: int) -> None:
    """Give the share back, because the post failed."""
    if member := members.find_member(work.connection, work.guild_id, caller.player.id):
        store.remove(work.connection, member.id, table_id, number)
