"""The stacks in the picture of a tournament's table."""

from blackjack.chips import Chips
from blackjack.seat import News
from blackjack.view import RoundSeatView
from bot.service.public_table import PublicTable
from cogs.picture.decor import Decor
from cogs.table.hooks import DecorHook
from cogs.tournament.rules.state import STACK

BIG_WIN = STACK // 2


@DecorHook
def stacks_decor(table: PublicTable) -> Decor | None:
    view, round_ = table.view, table.view.round
    if table.tournament_id is None or round_ is None:
        return None
    held = {notice.about: notice.chips for notice in view.notices if notice.news is News.LEFT}
    held |= {seat.player.id: seat.funds for seat in view.seats}
    stacks = {
        seat.player.id: held[seat.player.id] + (-seat.net if round_.settled else _staked(seat))
        for seat in round_.seats
        if seat.player.id in held
    }
    return Decor(big_win=BIG_WIN, stacks=stacks)


def _staked(seat: RoundSeatView) -> Chips:
    return sum(hand.bet for hand in seat.hands) + seat.side_bet + seat.insurance
