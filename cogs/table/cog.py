"""Sitting down, betting and playing: the table's commands and buttons."""

from typing import Literal

from discord import app_commands

from blackjack.amounts import MAX_TYPED
from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.moves import Move
from blackjack.side_bet import SIDE_BETS
from blackjack.table.commands import Bet, Command, Join, PassDeal, PickDealer
from blackjack.table.commands import Play as PlayMove
from bot.service import tables
from cogs.kit.feature import Count, Feature, Id, on_click, subcommand
from cogs.kit.layout import custom_id, field, form
from cogs.kit.permissions import require_posting
from cogs.kit.reply import Reply
from cogs.kit.text import cards
from cogs.table.display import TableDisplay
from cogs.table.rules_text import offer_presets

_BET = "How much: 100, 1.5k, half, 10%, all"


class Play(Feature):
    @app_commands.describe(bet=_BET, dealer="Who deals: the bot, or one of you", rules="Which rules to play")
    @offer_presets
    @subcommand("blackjack start")
    async def start(
        self,
        reply: Reply,
        bet: str | None = None,
        dealer: Literal["bot", "member"] | None = None,
        rules: str | None = None,
    ) -> None:
        """Open this channel's table, or join it"""
        require_posting(reply)
        member_deals = None if dealer is None else dealer == "member"
        change = await tables.start(
            self.casino, reply.caller, bet=bet, preset=rules, member_deals=member_deals
        )
        await self.cog(TableDisplay).show(change.table, reply)

    @app_commands.describe(bet=_BET, rules="Which rules to play")
    @offer_presets
    @subcommand("blackjack solo")
    async def solo(self, reply: Reply, bet: str | None = None, rules: str | None = None) -> None:
        """Play at a table that only you can see"""
        change = await tables.start(self.casino, reply.caller, bet=bet, preset=rules, private=True)
        await self.cog(TableDisplay).show(change.table, reply)

    @on_click("join")
    async def join(self, reply: Reply, table: Id) -> None:
        await self._enter(reply, table, Join(reply.caller.player, will_deal=True))

    @on_click("bet")
    async def ask_for_bet(self, reply: Reply, table: Id, side_bet: Count) -> None:
        fields = [field("bet", "Your bet", placeholder=_BET, max_length=MAX_TYPED)]
        if offered := dict(enumerate(SIDE_BETS.values(), 1)).get(side_bet):
            label, hint = f"{offered.name} side bet", offered.hint
            fields.append(field("side_bet", label, hint=hint, required=False, max_length=MAX_TYPED))
        await reply.ask(form("Place a bet", custom_id("typed", table), *fields))

    @on_click("typed")
    async def typed_bet(self, reply: Reply, table: Id) -> None:
        typed = reply.fields
        await self._enter(
            reply, table, Bet(reply.caller.player, typed.get("bet", ""), typed.get("side_bet", ""))
        )

    @on_click("stake")
    async def one_tap_bet(self, reply: Reply, table: Id, for_round: Count, amount: Id) -> None:
        await self._enter(reply, table, Bet(reply.caller.player, str(amount), for_round=for_round))

    @on_click("rebet")
    async def rebet(self, reply: Reply, table: Id, for_round: Count) -> None:
        await self._enter(reply, table, Bet(reply.caller.player, None, for_round=for_round))

    @on_click("move")
    async def move(self, reply: Reply, table: Id, moment: Id, move: Move) -> None:
        await self._act(reply, table, PlayMove(reply.caller.player, move, moment))

    @on_click("pick")
    async def pick_dealer(self, reply: Reply, table: Id) -> None:
        await self._act(reply, table, PickDealer(reply.caller.player))

    @on_click("pass")
    async def pass_deal(self, reply: Reply, table: Id) -> None:
        await self._act(reply, table, PassDeal(reply.caller.player))

    @on_click("deal")
    async def dealer_step(self, reply: Reply, table: Id, moment: Id) -> None:
        change, dealt = await tables.dealer_step(self.casino, reply.caller, table, moment)
        await self.cog(TableDisplay).show(change.table, reply)
        if dealt:
            await reply.private(_hole_card_text(*dealt))

    @on_click("peek")
    async def peek(self, reply: Reply, table: Id) -> None:
        await reply.private(_hole_card_text(*await tables.peek(self.casino, reply.caller, table)))

    async def _enter(self, reply: Reply, table: int, order: Join | Bet) -> None:
        if not reply.on_private_message:
            require_posting(reply)
        await self._act(reply, table, order)

    async def _act(self, reply: Reply, table: int, order: Command) -> None:
        change = await tables.play(self.casino, reply.caller, table, order)
        await self.cog(TableDisplay).show(change.table, reply)


def _hole_card_text(up: Card, hole: Card) -> str:
    hand = Hand((up, hole))
    total = "blackjack" if hand.natural else f"{'soft' if hand.soft else 'hard'} {hand.total}"
    return f"🤫 Your hole card is {cards([hole])}. With {cards([up])} showing, you have {total}."
