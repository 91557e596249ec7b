"""A member as dealer: their offer, their steps, their hole card, their tell, and passing the deal."""

from functools import partial

from blackjack.errors import Refused, Why
from blackjack.hand import Hand
from blackjack.table.commands import OfferToDeal, PassDeal, PickDealer, WithdrawOffer
from blackjack.tell import STRONG_FROM, Tell
from blackjack.view import TableView
from bot.runtime.language import lazy_as, say, say_as
from bot.service import tables
from bot.service.tables import HoleCard
from bot.text import cards
from cogs.kit.confirmation import confirmation
from cogs.kit.feature import Count, Feature, Id, on_click
from cogs.kit.layout import Layout, button, row
from cogs.kit.permissions import require_posting
from cogs.kit.reply import Reply
from cogs.kit.vocabulary import hand_name
from cogs.table.buttons import offer_button
from cogs.table.display import TableDisplay, is_aside
from cogs.table.notes import Notes

_TELL_LABELS = {
    # Translators: a tell: the dealer claims a strong hand, a weak one, or gives no tell.
    Tell.STRONG: ("😏 ", lazy_as("button", "Strong")),
    Tell.WEAK: ("😰 ", lazy_as("button", "Weak")),
    # Translators: no tell.
    Tell.NONE: ("", lazy_as("button", "None")),
}


class Dealer(Feature):
    @on_click("offer")
    async def ask_before_offering(self, reply: Reply, table: Id) -> None:
        if not (reply.is_command or reply.on_private_message):
            require_posting(reply)
        place = await tables.own_place(self.casino, reply.caller, table)
        if place.seat and place.seat.will_deal:
            await self._show_offer(reply, table, deals=place.deals)
            return
        await tables.check_may_offer(self.casino, reply.caller)
        risk = say(
            "If you're picked, you win what the players lose, and pay the winners from your own chips. "
            "One round can take them all."
        )
        question = confirmation(say("Offer to deal?"), risk, say_as("button", "Yes, offer"), "offered", table)
        await self.cog(Notes).show(reply, table, question)

    @on_click("offered")
    async def offer(self, reply: Reply, table: Id) -> None:
        player = reply.caller.player
        change = await self.cog(TableDisplay).play(reply, table, OfferToDeal(player))
        await self._show_offer(reply, table, deals=_deals(change.table.view, player.id))

    @on_click("unoffer")
    async def withdraw_offer(self, reply: Reply, table: Id) -> None:
        player = reply.caller.player
        view = (await self.cog(TableDisplay).play(reply, table, WithdrawOffer(player))).table.view
        deals = _deals(view, player.id)
        done = say("The deal passes after this round.") if deals else say("You withdrew your offer to deal.")
        await self.cog(Notes).show(reply, table, done, lambda later: _deals(later, player.id) == deals)

    @on_click("pick")
    async def pick_dealer(self, reply: Reply, table: Id) -> None:
        display = self.cog(TableDisplay)
        try:
            await display.play(reply, table, PickDealer(reply.caller.player))
        except Refused as refusal:
            if refusal.why is not Why.STALE:
                raise
            # Friends press it together, and the table says who was picked.
            await display.catch_up(table, reply)
            await reply.acknowledge()

    @on_click("deal")
    async def step(self, reply: Reply, table: Id, moment: Id) -> None:
        change, dealt = await tables.dealer_step(self.casino, reply.caller, table, moment)
        await self.cog(TableDisplay).show(change.table, reply)
        if dealt:
            await self._show_hole_card(reply, table, dealt)

    @on_click("peek")
    async def peek(self, reply: Reply, table: Id) -> None:
        await self._show_hole_card(reply, table, await tables.peek(self.casino, reply.caller, table))

    @on_click("tell")
    async def give_tell(self, reply: Reply, table: Id, for_round: Count, tell: Tell) -> None:
        change, hole = await tables.give_tell(self.casino, reply.caller, table, tell, for_round)
        self.casino.tasks.spawn(partial(self.cog(TableDisplay).show, change.table))
        await (reply.update if reply.on_private_message else reply.private)(_hole_card(table, hole))

    @on_click("pass")
    async def ask_before_passing(self, reply: Reply, table: Id) -> None:
        await tables.check_may_pass(self.casino, reply.caller, table)
        consequences = say("Another member is picked between rounds, and you go back to playing.")
        question = confirmation(
            say("Pass the deal?"), consequences, say_as("button", "Yes, pass it"), "passed", table
        )
        if is_aside(reply, table):
            await reply.update(question)
        else:
            await self.cog(Notes).show(reply, table, question)

    @on_click("passed")
    async def pass_deal(self, reply: Reply, table: Id) -> None:
        view = (await self.cog(TableDisplay).play(reply, table, PassDeal(reply.caller.player))).table.view
        if is_aside(reply, table):
            done = say("The deal passes after this round.") if view.in_play else say("You passed the deal.")
            await reply.update(Layout(done))

    async def _show_offer(self, reply: Reply, table: int, *, deals: bool) -> None:
        player = reply.caller.player.id

        def stands(view: TableView) -> bool:
            seat = view.seat(player)
            return _deals(view, player) if deals else bool(seat and seat.will_deal)

        told = say("You deal, and your chips are the bank.") if deals else say("You've offered to deal.")
        note = Layout(f"✅ {told}", row(offer_button(table, offered=True)))
        await self.cog(Notes).show(reply, table, note, stands)

    async def _show_hole_card(self, reply: Reply, table: int, hole: HoleCard) -> None:
        def face_down(view: TableView) -> bool:
            return view.in_play and view.next_round == hole.round + 1

        await self.cog(Notes).show(reply, table, _hole_card(table, hole), face_down)


def _deals(view: TableView, player: int) -> bool:
    return view.bank is not None and view.bank.dealer.id == player


def _hole_card(table: int, hole: HoleCard) -> Layout:
    hand = Hand((hole.up, hole.card))
    down, up = cards([hole.card]), cards([hole.up])
    has = say("blackjack") if hand.natural else hand_name(hand)
    text = "🤫 " + say(
        "Your hole card is {card}. With {up} showing, you have {hand}.", card=down, up=up, hand=has
    )
    if not hole.may_tell:
        return Layout(text)
    tells = (
        button(face + label(), "tell", table, hole.round, tell)
        for tell, (face, label) in _TELL_LABELS.items()
    )
    # Translators: a tell, as in poker, is a sign of how good one's hand is.
    question = say("Give them a tell, true or not?")
    key = say("Strong means {total} or more.", total=STRONG_FROM)
    return Layout(f"{text}\n{question}\n-# {key}", row(*tells))
