"""Play and Solo, and another table when the channel's is full or of another kind."""

import asyncio
from contextlib import suppress
from typing import Literal

import discord
from discord import ButtonStyle

from blackjack.errors import Refusal, Refused
from blackjack.view import Stage, TableView
from bot.runtime import logs
from bot.runtime.language import say, say_as
from bot.service import tables
from bot.service.errors import Rejected
from bot.service.public_table import PublicTable
from bot.service.tables import Asked, NoRoom, delivery, seating
from bot.service.work import Change
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.permissions import permission_titles, require_posting
from cogs.kit.refusals import AnswerRefusal
from cogs.kit.reply import DISCORD_FAULTS, Reply, describe
from cogs.table.display import TableDisplay
from cogs.table.next_bet import NextBet
from cogs.table.notes import Notes

_FOR_A_THREAD = ("create_public_threads", "send_messages_in_threads")

log = logs.Log(__name__)


class Seating(Feature):
    @on_click("play")
    async def play(self, reply: Reply) -> None:
        if reply.personal:
            await self.solo(reply)
            return
        reply.treat_as_command()
        if (table := await self._seat(reply, Asked())) is None:
            return
        player = reply.caller.player.id
        if _is_to_bet(table.view, player):
            note = self.cog(NextBet).offer(reply, table)
        else:
            note = self.cog(Notes).show(reply, table.id, _way_to(table))
        # The drawing starts first, since a note is judged by the newest table that the display has seen.
        await asyncio.gather(self.cog(TableDisplay).show(table), note)

    @on_click("solo")
    async def solo(self, reply: Reply) -> None:
        reply.treat_as_command()
        change = await tables.start(self.casino, reply.caller, private=True)
        await self.cog(TableDisplay).show(change.table, reply)

    @on_click("another")
    async def another_table(
        self, reply: Reply, dealer: Literal["bot", "member"], preset: str, bet: str
    ) -> None:
        if table := await self._seat(reply, Asked(bet or None, preset or None, dealer == "member")):
            await asyncio.gather(self.cog(TableDisplay).show(table), reply.update(_way_to(table)))

    async def _seat(self, reply: Reply, asked: Asked) -> PublicTable | None:
        """None if there is no seat to be had, and the member has been told why."""
        require_posting(reply)
        try:
            change = await seating.seat(self.casino, reply.caller, asked)
        except NoRoom as full:
            if obstacle := _why_no_thread(reply, full):
                await reply.private(_stay_here(full, obstacle))
                return None
            try:
                change = await seating.seat_in_thread(self.casino, reply.caller, full)
            except DISCORD_FAULTS as fault:
                log.warning("A table's thread could not be opened: %s", describe(fault))
                await reply.private(_stay_here(full, say("Discord would not open a thread. Try again soon.")))
                return None
        return change.table if change.table.message_id else await self._post(reply, change)

    async def _post(self, reply: Reply, change: Change) -> PublicTable:
        """Before the note, which belongs below it, and before the bet, since a natural settles at once."""
        table = change.table
        if await self.cog(TableDisplay).show(table) and isinstance(change, tables.BetHeld):
            return (await tables.play(self.casino, reply.caller, table.id, change.bet)).table
        # A table that Discord refuses is closed at once.
        with suppress(Refused):
            table = await delivery.load(self.casino, table.guild_id, table.id)
            if table.view.stage is not Stage.CLOSED:
                return table
        raise Rejected(say("Discord refused my reply. Ask an admin to check my permissions here."))


@AnswerRefusal
def offer_another(reply: Reply, full: Refusal) -> Layout | None:
    if not isinstance(full, NoRoom):
        return None
    if obstacle := _why_no_thread(reply, full):
        return _stay_here(full, obstacle)
    bet, preset, member_deals = full.asked
    asked = "member" if member_deals else "bot", preset or "", bet or ""
    another = button(say_as("button", "Open mine"), "another", *asked, style=ButtonStyle.success)
    return Layout(f"{full.text} " + say("Yours can be in a thread."), row(another, *_join(full)))


def _why_no_thread(reply: Reply, full: NoRoom) -> str | None:
    interaction = reply.interaction
    if full.home == reply.caller.channel_id and not isinstance(interaction.channel, discord.TextChannel):
        return say("Another table needs a thread, and I can't open one here.")
    if missing := [name for name in _FOR_A_THREAD if not getattr(interaction.app_permissions, name)]:
        return say(
            "For another table I need {permissions}. Ask an admin to allow it.",
            permissions=permission_titles(missing),
        )
    return None


def _stay_here(full: NoRoom, obstacle: str) -> Layout:
    return Layout(f"{full.text} {obstacle}", row(*_join(full), button(say_as("button", "Solo"), "solo")))


def _join(full: NoRoom) -> list[Item]:
    return [button(say_as("button", "Join"), "sit", full.joinable)] if full.joinable else []


def _is_to_bet(view: TableView, player: int) -> bool:
    seat = view.seat(player)
    dealt = view.round.seats if view.round and view.in_play else ()
    waiting = seat and not seat.wager and all(each.player.id != player for each in dealt)
    return bool(waiting) and view.stage is not Stage.LOBBY


def _way_to(table: PublicTable) -> Layout:
    link = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}/{table.message_id or ''}"
    return Layout(
        say("Your table is in {channel}.", channel=f"<#{table.channel_id}>"),
        row(discord.ui.Button(label=say_as("button", "Go to table"), url=link.rstrip("/"))),
    )
