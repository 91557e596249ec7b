"""The top-up that a broke member is offered, in the refusal of their bet."""

from typing import Literal

from discord import ButtonStyle

from bot.service.tables import top_ups
from bot.service.tables.top_ups import LockedOut, NotBroke, NoTopUps, TopUpOffered, TopUpsTaken
from cogs.kit.feature import Feature, on_click
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.refusals import SENTENCES, answer_to, explain
from cogs.kit.reply import Reply
from cogs.kit.text import chips, countdown, holdings, number

Kind = Literal["bot", "member", "solo"]

SENTENCES[NoTopUps] = "This server has turned top-ups off."


@explain.register
def _(refusal: NotBroke) -> str:
    has = holdings(refusal.balance, refusal.in_play)
    return f"You have {has}. A top-up is for when that's less than the minimum bet."


@explain.register
def _(refusal: TopUpsTaken) -> str:
    return f"You've had today's top-ups. The next come {countdown(refusal.next_at)}."


@explain.register
def _(refusal: LockedOut) -> str:
    return f"{explain(refusal.broke)}\n{explain(TopUpsTaken(refusal.next_at))}"


@explain.register
def _(refusal: TopUpOffered) -> str:
    broke = refusal.broke
    short = f"You have {chips(broke.has)}, and the minimum bet is {number(broke.minimum)}."
    daily = broke.daily and broke.next_daily is None
    return f"{short} Take a free top-up, or collect `/daily`." if daily else f"{short} Take a free top-up."


@answer_to.register
def _(refusal: TopUpOffered) -> Layout:
    kind: Kind = "solo" if refusal.private else "member" if refusal.member_deals else "bot"
    return Layout(explain(refusal), row(_top_up(refusal.amount, kind, refusal.preset)))


def _top_up(amount: int, kind: Kind, preset: str) -> Item:
    return button(f"Top up {number(amount)}", "topup", kind, preset, style=ButtonStyle.success)


class TopUps(Feature):
    @on_click("topup")
    async def top_up(self, reply: Reply, kind: Kind, preset: str) -> None:
        got = await top_ups.take(self.casino, reply.caller)
        told = (
            f"Here's your top-up. You have **{chips(got.balance)}**.\n-# Top-ups left today: {got.left_today}"
        )
        onward: str | Item = ""
        if got.can_bet:
            onward = row(button("Play", "again", kind, preset, style=ButtonStyle.success))
        elif got.left_today:
            onward = row(_top_up(got.amount, kind, preset))
        await reply.update(Layout(told, onward))
