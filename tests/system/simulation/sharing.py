"""What Share would post of a table's round, at every state of that table."""

from bot.runtime.events import in_transaction
from bot.service.errors import Rejected
from bot.service.events import TableChanged
from cogs.share.service import find_round


@in_transaction
def check_share(work, event: TableChanged):
    view, shown = event.table.view, event.table.view.round
    if shown is None or shown.aborted:
        return
    players = [*filter(None, [shown.dealer]), *(seat.player for seat in shown.seats)]
    player = players[event.table.version % len(players)]
    if player.id not in event.members:
        return
    try:
        shared = find_round(work, event.members[player.id], event.table.id, shown.number).view_for(player)
    except Rejected:
        return
    assert shown.revealed and view.result_at <= work.now, "a hole card could be shared before it was shown"
    assert shared.dealer_hand == shown.dealer_hand, "a shared round has other cards than its table had"
    assert {seat.hands for seat in shared.seats} <= {seat.hands for seat in shown.seats}
