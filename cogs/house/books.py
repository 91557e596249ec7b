"""`/house give`, `/house take` and `/house ledger`."""

from collections.abc import Sequence

import discord
from discord import app_commands, ui

from blackjack.chips import MAX_AMOUNT, Chips
from blackjack.seat import Player
from blackjack.table.step import Reason
from bot.service import house, members
from bot.service.house import (
    MAX_REASON,
    AwaitsDeletion,
    BadAmount,
    BadReason,
    Cursor,
    NoAccount,
    NothingFree,
    Statement,
)
from bot.service.tournaments import pool
from cogs.kit.feature import Count, Feature, Id, on_click, subcommand
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.refusals import SENTENCES, explain
from cogs.kit.reply import Reply
from cogs.kit.text import bold, chips, holdings, name_of, number, plain, signed
from db.ledger import GIFT, Grant
from db.members import Member
from db.rivals import Rival
from db.statements import Entry

Why = app_commands.Range[str, 1, MAX_REASON]

_RIVALS_ON_LEDGER, _RIVALS_ON_A_PAGE = 6, 25
_WHY = "Why. It is kept in the ledger"
# Any other reason reads well as it is stored.
_REASONS: dict[str, str] = {
    Grant.START: "starting chips",
    Grant.DAILY: "daily chips",
    Grant.TOP_UP: "top-up",
    Grant.MISSION: "mission reward",
    Grant.PURCHASE: "bought in the shop",
    Grant.SEASON: "new season",
    Grant.IMPORT: "imported",
    Reason.STAKE: "bet",
    Reason.BANK: "bank put up",
    Reason.BANK_RETURN: "bank back",
    pool.Reason.BUY_IN: "tournament buy-in",
    pool.Reason.REFUND: "buy-in back",
    pool.Reason.PRIZE: "tournament prize",
}


SENTENCES[NoAccount] = (
    "That member has no account here. One opens when they first play, or when you `/house give`."
)
SENTENCES[AwaitsDeletion] = (
    "No chips moved. That member asked for their data to be deleted, and the chips would go with it."
)
SENTENCES[BadReason] = f"Give a reason of 1 to {MAX_REASON} characters. No chips moved."


@explain.register
def _(refusal: BadAmount) -> str:
    shares = ", `half` or `all`" if refusal.taking else " or `1.5k`"
    return f"No chips moved. Name whole chips from 1 to {number(MAX_AMOUNT)}, such as `500`{shares}."


@explain.register
def _(refusal: NothingFree) -> str:
    stakes = (
        f" Their {chips(refusal.in_play)} in play can't be taken until settled." if refusal.in_play else ""
    )
    return f"That member has no chips to take.{stakes}"


class Books(Feature):
    @app_commands.describe(member="Who gets the chips", amount="How many: 500, 1.5k", reason=_WHY)
    @subcommand("house give")
    async def give(self, reply: Reply, member: discord.User, amount: str, reason: Why) -> None:
        """Give a member chips from the house"""
        if member.bot:
            await reply.private("Bots don't play. Choose a member.")
            return
        player = Player(member.id, name_of(member), member.name)
        done = await house.give(self.casino, reply.caller, player, amount, reason)
        await reply.private(
            f"You gave {bold(player.name)} {chips(done.moved)}. "
            f"They have {holdings(done.balance, done.in_play)}."
        )

    @app_commands.describe(member="Whose chips to take", amount="How many: 500, 1.5k, half, all", reason=_WHY)
    @subcommand("house take")
    async def take(self, reply: Reply, member: discord.User, amount: str, reason: Why) -> None:
        """Take chips from a member. Their stakes in play are left alone"""
        done = await house.take(self.casino, reply.caller, member.id, amount, reason)
        everything = "" if done.balance else ", all that was free"
        await reply.private(
            f"You took {chips(done.moved)} from {bold(name_of(member))}{everything}. "
            f"They have {holdings(done.balance, done.in_play)}."
        )

    @app_commands.describe(member="Whose ledger to read")
    @subcommand("house ledger")
    async def ledger(self, reply: Reply, member: discord.User) -> None:
        """Read every movement of a member's chips"""
        account = await members.find_account(self.casino, reply.caller.guild_id, member.id)
        if account is None:
            raise NoAccount
        statement = await house.statement(self.casino, reply.caller.guild_id, account.id)
        _, rivals = await house.net_with_members(self.casino, reply.caller.guild_id, account.id)
        await reply.private(_page(statement, rivals))

    @on_click("ledger", admin=True)
    async def turn_page(self, reply: Reply, account: Id, newer: bool, entry: Id, balance: Id) -> None:
        past = Cursor(entry, balance)
        await reply.update(
            _page(await house.statement(self.casino, reply.caller.guild_id, account, past, newer=newer))
        )

    @on_click("rivals", admin=True)
    async def list_rivals(self, reply: Reply, account: Id, page: Count) -> None:
        member, rivals = await house.net_with_members(self.casino, reply.caller.guild_id, account)
        await reply.update(_rivals_page(member, rivals, page))


def _page(statement: Statement, rivals: Sequence[Rival] = ()) -> Layout:
    member = statement.member

    def turn(label: str, cursor: Cursor | None, *, newer: bool) -> Item:
        past = cursor or Cursor(0, 0)
        return button(
            label, "ledger", member.id, int(newer), past.entry_id, past.balance, enabled=bool(cursor)
        )

    paging = row(turn("Newer", statement.newer, newer=True), turn("Older", statement.older, newer=False))
    return Layout(
        f"### Ledger of {plain(member.name)}\nThey have {holdings(member.balance, member.in_play)}.",
        *_largest_rivals(member, rivals),
        "\n".join(_line(*line) for line in statement.lines) or "No chips have moved.",
        *([paging] if statement.newer or statement.older else []),
    )


def _largest_rivals(member: Member, rivals: Sequence[Rival]) -> list[str | Item]:
    if not rivals:
        return []
    lines = "\n".join(["**Net with other members**", *map(_rival, rivals[:_RIVALS_ON_LEDGER])])
    everyone = row(button(f"See all {len(rivals):,}", "rivals", member.id, 0))
    return [lines, everyone if len(rivals) > _RIVALS_ON_LEDGER else "", ui.Separator()]


def _rivals_page(member: Member, rivals: Sequence[Rival], page: int) -> Layout:
    end = (page + 1) * _RIVALS_ON_A_PAGE
    paging = row(
        button("Previous", "rivals", member.id, max(page - 1, 0), enabled=page > 0),
        button("Next", "rivals", member.id, page + 1, enabled=end < len(rivals)),
    )
    return Layout(
        f"### {plain(member.name)}'s net with other members\n"
        "-# From rounds that a member dealt, tournaments and gifts, in all seasons.",
        "\n".join(map(_rival, rivals[end - _RIVALS_ON_A_PAGE : end])),
        paging if len(rivals) > _RIVALS_ON_A_PAGE else "",
    )


def _rival(rival: Rival) -> str:
    name = bold(rival.name) if rival.name is not None else "a deleted member"
    if not rival.net:
        return f"Even with {name}"
    return f"**{signed(rival.net)}** from {name}" if rival.net > 0 else f"**{signed(rival.net)}** to {name}"


def _line(entry: Entry, balance: Chips) -> str:
    what = _REASONS.get(entry.reason, entry.reason.replace("_", " "))
    if entry.reason == Grant.ADMIN:
        what = "given" if entry.amount > 0 else "taken"
    if entry.reason == GIFT:
        other = bold(entry.other_name) if entry.other_name else "a deleted member"
        what = f"gift from {other}" if entry.amount > 0 else f"gift to {other}"
    if entry.by_admin:
        what += f" by {bold(entry.admin_name) if entry.admin_name else 'a deleted member'}"
    if entry.note:
        what += f": {plain(entry.note)}"
    return f"**{signed(entry.amount)}** {what}\n-# <t:{entry.made_at}:f> · balance {number(balance)}"
