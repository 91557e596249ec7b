"""A member's own bet on the next round, in private: the table's message cannot suit everyone."""

from blackjack.view import SeatView, Stage, TableView
from bot.runtime.language import say
from bot.service.public_table import PublicTable
from bot.text import chips
from cogs.kit.feature import Feature
from cogs.kit.layout import Layout, row
from cogs.kit.reply import Reply
from cogs.table.buttons import amount_buttons, bet_button, offers_rebet, one_tap_amounts
from cogs.table.display import is_aside
from cogs.table.hands import wager
from cogs.table.notes import Holds, Notes


class NextBet(Feature):
    async def offer(self, reply: Reply, table: PublicTable) -> None:
        """One-tap bets for a seated member. From another channel, it also says where the table is."""
        view, player = table.view, reply.caller.player.id
        seat = view.seat(player)
        assert seat is not None
        ask = say("You're in the next round, with **{chips}**. Your bet?", chips=chips(seat.funds))
        bets = row(*amount_buttons(table, [seat]), bet_button(table.id, view.side_bet_number))
        screen = Layout(f"{ask} {_whereabouts(reply, table)}".rstrip(), bets)
        await self.cog(Notes).show(reply, table.id, screen, _while_on_offer(view, seat))

    async def follow_up(self, reply: Reply, table: PublicTable) -> None:
        """After a member has joined or bet: what the table's message leaves out, if anything."""
        view, player, notes = table.view, reply.caller.player.id, self.cog(Notes)
        seat, aside = view.seat(player), is_aside(reply, table.id)
        if seat and not seat.wager and _has_no_bets_on_show(view, player):
            await self.offer(reply, table)
        elif seat and seat.early_wager:
            kept = say(
                "**{amount}** is set for your turn. Tap another bet to change it.",
                amount=wager(seat.early_wager),
            )
            await notes.show(reply, table.id, f"✅ {kept}", _while_bet_is_unchanged(view, player))
        elif aside and (where := _whereabouts(reply, table)):
            await notes.show(reply, table.id, where)
        elif seat and seat.wager and (view.in_play or aside):
            placed = say("Your next bet is **{amount}**.", amount=wager(seat.wager))
            await notes.show(reply, table.id, placed, _while_bet_is_unchanged(view, player))
        elif aside:
            await notes.dismiss(reply, table.id)


def _has_no_bets_on_show(view: TableView, player: int) -> bool:
    seat = view.seat(player)
    if seat is None or view.terms.rounds or view.stage is Stage.LOBBY:
        return False
    if view.round and view.in_play:
        return all(dealt.player.id != player for dealt in view.round.seats)
    return offers_rebet(view) and not seat.last_wager


def _whereabouts(reply: Reply, table: PublicTable) -> str:
    if table.owner_id or table.channel_id == reply.caller.channel_id:
        return ""
    return say("Your table is in {channel}.", channel=f"<#{table.channel_id}>")


def _while_bet_is_unchanged(seen: TableView, player: int) -> Holds:
    def bet(view: TableView) -> object:
        seat = view.seat(player)
        return seat and (view.next_round, seat.funds, seat.wager)

    return lambda view: bet(view) == bet(seen)


def _while_on_offer(seen: TableView, offered: SeatView) -> Holds:
    player, amounts = offered.player.id, one_tap_amounts(seen.terms, offered.most_bet, offered.funds)
    unchanged = _while_bet_is_unchanged(seen, player)

    def holds(view: TableView) -> bool:
        seat = view.seat(player)
        taken = seat is not None and all(view.terms.min_bet <= each <= seat.most_bet for each in amounts)
        return taken and unchanged(view)

    return holds
