"""More: a member's own menu at a table."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.runtime.language import say, say_as
from bot.service import members, tables
from bot.service.tables import OwnPlace
from bot.text import chips, holdings, signed
from cogs.kit.feature import Feature, Id, on_click
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.reply import Reply
from cogs.table import words
from cogs.table.buttons import bet_button, offer_button
from cogs.table.display import TableDisplay
from cogs.table.hands import wager
from cogs.table.notes import Notes


class More(Feature):
    @on_click("more")
    async def open(self, reply: Reply, table: Id) -> None:
        place = await tables.own_place(self.casino, reply.caller, table)
        if reply.on_private_message:
            await self.cog(TableDisplay).redraw_if_behind(table, reply)
        await self._show(reply, table, place)

    @on_click("remind")
    async def set_reminders(self, reply: Reply, table: Id, on: bool) -> None:
        await members.set_reminders(self.casino, reply.caller, on=on)
        await self.show(reply, table)

    async def show(self, reply: Reply, table: int) -> None:
        await self._show(reply, table, await tables.own_place(self.casino, reply.caller, table))

    async def _show(self, reply: Reply, table: int, place: OwnPlace) -> None:
        groups = _seat_buttons(table, place), _offer_buttons(table, place), *_other_rows(table, place)
        page = Layout("\n".join(_lines(place)), *(row(*buttons) for buttons in groups if buttons))
        free = place.member.balance if place.member else place.settings.starting_chips
        await self.cog(Notes).show(reply, table, page, chips=free)


def _lines(place: OwnPlace) -> Iterator[str]:
    seat, member = place.seat, place.member
    if member is None:
        yield say("You start with **{chips}**.", chips=chips(place.settings.starting_chips))
    elif place.deals and member.in_play and not member.balance:
        yield say("Your **{chips}** are in play while you hold the bank.", chips=chips(member.in_play))
    else:
        yield say("You have {chips}.", chips=holdings(member.balance, member.in_play))
    if seat and (seat.sitting.rounds or place.tonight) and not place.terms.rounds:
        yield say("Tonight you are at **{net}**.", net=signed(place.tonight))
    if seat and seat.wager:
        yield say("Your next bet is **{amount}**.", amount=wager(seat.wager))
    yield words.terms_line(place.terms)


def _offer_buttons(table: int, place: OwnPlace) -> list[Item]:
    seat = place.seat
    if not (place.needs_dealers and place.settings.member_dealers) or (seat and seat.leaving):
        return []
    return [offer_button(table, offered=bool(seat and seat.will_deal))]


def _seat_buttons(table: int, place: OwnPlace) -> list[Item]:
    if place.terms.rounds or (place.seat and place.seat.leaving):
        return []
    buttons = [
        button(say_as("button", "Pass the deal"), "pass", table)
        if place.deals
        else bet_button(table, place.side_bet_number)
    ]
    if place.seat:
        buttons.append(button(say_as("button", "Cash out"), "cashout", table, style=ButtonStyle.danger))
    return buttons


def _other_rows(table: int, place: OwnPlace) -> Iterator[list[Item]]:
    yield [
        button(say_as("button", "Rules"), "rules", table),
        # Translators: opens the page about the shuffle.
        button(say_as("button", "Fairness"), "fair", table),
        # Translators: a break from playing.
        button(say_as("button", "Break"), "breaks"),
    ]
    if place.terms.reminders and not place.private:
        off = bool(place.member and place.member.reminders_off)
        label = say_as("button", "Allow pings") if off else say_as("button", "Mute pings")
        yield [button(label, "remind", table, int(off))]
