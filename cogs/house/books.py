"""`/house give`, `/house take` and `/house ledger`."""

from collections.abc import Sequence

import discord
from discord import app_commands, ui

from blackjack.chips import Chips
from blackjack.seat import Player
from blackjack.table.step import Reason
from bot import features
from bot.runtime.language import LazyText, digits, lazy, say, say_as
from bot.service import house, members
from bot.service.house import MAX_REASON, Cursor, Statement
from bot.text import bold, chips, holdings, name_of, number, plain, signed
from cogs.kit.declarations import LedgerReason
from cogs.kit.feature import Count, Feature, Id, on_click, subcommand
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.reply import Reply
from db.ledger import Grant
from db.members import Member
from db.rivals import Rival
from db.statements import Entry

Why = app_commands.Range[str, 1, MAX_REASON]

_RIVALS_ON_LEDGER, _RIVALS_ON_A_PAGE = 6, 25
_WHY = "Why. It is kept in the ledger"
_REASONS: dict[str, LazyText] = {
    Grant.START: lazy("starting chips"),
    Grant.DAILY: lazy("daily chips"),
    Grant.SEASON: lazy("new season"),
    # Translators: In a ledger: the sum of older lines, which are no longer kept.
    Grant.CARRIED: lazy("carried forward"),
    # Translators: A noun, in a ledger.
    Reason.STAKE: lazy("bet"),
    # Translators: A noun, in a ledger.
    Reason.REFUND: lazy("refund"),
    Reason.PAYOUT: lazy("payout"),
    # Translators: In a ledger: a member who deals stakes their chips as the bank.
    Reason.BANK: lazy("bank put up"),
    Reason.BANK_RETURN: lazy("bank back"),
}


class Books(Feature):
    @app_commands.describe(member="Who gets the chips", amount="How many: 500, 1.5k", reason=_WHY)
    @subcommand("house give")
    async def give(self, reply: Reply, member: discord.User, amount: str, reason: Why) -> None:
        """Give a member chips from the house"""
        if member.bot:
            await reply.private(say("Bots don't play. Choose a member."))
            return
        player = Player(member.id, name_of(member), member.name)
        done = await house.give(self.casino, reply.caller, player, amount, reason)
        gave = say("You gave {name} {chips}.", name=bold(player.name), chips=chips(done.moved))
        await reply.private(f"{gave} {_they_have(done.balance, done.in_play)}")

    @app_commands.describe(member="Whose chips to take", amount="How many: 500, 1.5k, half, all", reason=_WHY)
    @subcommand("house take")
    async def take(self, reply: Reply, member: discord.User, amount: str, reason: Why) -> None:
        """Take chips from a member. Their stakes in play are left alone"""
        done = await house.take(self.casino, reply.caller, member.id, amount, reason)
        name, amount = bold(name_of(member)), chips(done.moved)
        if done.balance:
            took = say("You took {chips} from {name}.", chips=amount, name=name)
        else:
            took = say("You took {chips} from {name}, all that was free.", chips=amount, name=name)
        await reply.private(f"{took} {_they_have(done.balance, done.in_play)}")

    @app_commands.describe(member="Whose ledger to read")
    @subcommand("house ledger")
    async def ledger(self, reply: Reply, member: discord.User) -> None:
        """Read every movement of a member's chips"""
        account = house.require_account(
            await members.find_account(self.casino, reply.caller.guild_id, member.id)
        )
        statement = await house.statement(self.casino, reply.caller.guild_id, account.id)
        _, rivals = await house.net_with_members(self.casino, reply.caller.guild_id, account.id)
        named = statement.member._replace(name=name_of(member))
        await reply.private(_page(statement._replace(member=named), rivals))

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


def _they_have(balance: Chips, in_play: Chips) -> str:
    # Translators: "They" is one member.
    return say("They have {chips}.", chips=holdings(balance, in_play))


def _page(statement: Statement, rivals: Sequence[Rival] = ()) -> Layout:
    member = statement.member

    def turn(label: str, cursor: Cursor | None, *, newer: bool) -> Item:
        past = cursor or Cursor(0, 0)
        return button(
            label, "ledger", member.id, int(newer), past.entry_id, past.balance, enabled=bool(cursor)
        )

    paging = row(
        turn(say_as("button", "Newer"), statement.newer, newer=True),
        turn(say_as("button", "Older"), statement.older, newer=False),
    )
    heading = say("Ledger of {name}", name=plain(member.name))
    return Layout(
        f"### {heading}\n{_they_have(member.balance, member.in_play)}",
        *_largest_rivals(member, rivals),
        "\n".join(_line(*line) for line in statement.lines) or say("No chips have moved."),
        *([paging] if statement.newer or statement.older else []),
    )


def _largest_rivals(member: Member, rivals: Sequence[Rival]) -> list[str | Item]:
    if not rivals:
        return []
    heading = say("Net with other members")
    lines = "\n".join([f"**{heading}**", *map(_rival, rivals[:_RIVALS_ON_LEDGER])])
    label = say_as("button", "See all {count}", count=digits(f"{len(rivals):,}"))
    everyone = row(button(label, "rivals", member.id, 0))
    return [lines, everyone if len(rivals) > _RIVALS_ON_LEDGER else "", ui.Separator()]


def _rivals_page(member: Member, rivals: Sequence[Rival], page: int) -> Layout:
    end = (page + 1) * _RIVALS_ON_A_PAGE
    paging = row(
        button(say_as("button", "Previous"), "rivals", member.id, max(page - 1, 0), enabled=page > 0),
        button(say_as("button", "Next"), "rivals", member.id, page + 1, enabled=end < len(rivals)),
    )
    heading = say("{name}'s net with other members", name=plain(member.name))
    return Layout(
        f"### {heading}\n-# " + say("All that has passed between them, in all seasons."),
        "\n".join(map(_rival, rivals[end - _RIVALS_ON_A_PAGE : end])),
        paging if len(rivals) > _RIVALS_ON_A_PAGE else "",
    )


def _rival(rival: Rival) -> str:
    name, net = _name(rival.name), signed(rival.net)
    if not rival.net:
        # Translators: Neither has won chips from the other.
        return say("Even with {name}", name=name)
    if rival.net > 0:
        return say("**{amount}** from {name}", amount=net, name=name)
    return say("**{amount}** to {name}", amount=net, name=name)


def _line(entry: Entry, balance: Chips) -> str:
    what = f"{_reason(entry)}: {plain(entry.note)}" if entry.note else _reason(entry)
    after = say("balance {amount}", amount=number(balance))
    return f"**{signed(entry.amount)}** {what}\n-# <t:{entry.made_at}:f> · {after}"


def _reason(entry: Entry) -> str:
    name = _name(entry.admin_name)
    if entry.reason == Grant.ADMIN:
        return say("given by {name}", name=name) if entry.amount > 0 else say("taken by {name}", name=name)
    known = _REASONS | {
        reason.key: reason.outgoing if reason.outgoing and entry.amount < 0 else reason.text
        for reason in features.declared(LedgerReason)
    }
    # A reason is unknown once its feature has been removed.
    what = known[entry.reason](name=_name(entry.other_name)) if entry.reason in known else entry.reason
    # Translators: In a ledger: the admin whose action moved the chips.
    return f"{what} · " + say("by {name}", name=name) if entry.by_admin else what


def _name(name: str | None) -> str:
    # Translators: It stands in for a {name}.
    return say("a deleted member") if name is None else bold(name)
