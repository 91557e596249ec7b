"""Each refusal in one line: what happened, and what to do next.

Most need no class: `raise Rejected(say("…"))`. A class gets its wording from `explain.register`.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import singledispatch

from discord import ButtonStyle

from blackjack import errors as game
from blackjack.chips import MAX_AMOUNT, whole
from blackjack.errors import Refusal, Why
from blackjack.side_bet import SIDE_BETS
from blackjack.table.shoes import MAX_PHRASE
from bot.runtime.backlog import Busy
from bot.runtime.gate import TooFast
from bot.runtime.hooks import Hook
from bot.runtime.language import LazyText, lazy, say, say_as, say_count
from bot.service.errors import Rejected
from bot.service.offers import BrokeWithOffers
from bot.service.standing import may_sit_down
from bot.text import chips, listed, number
from cogs.kit.layout import Item, Layout, button, row
from cogs.kit.next_steps import play_button
from cogs.kit.permissions import missing_to_post
from cogs.kit.reply import Reply
from db.errors import StorageError
from db.guilds import ServerBeingDeleted

REASONS: dict[Why, LazyText] = {
    Why.NOT_AN_AMOUNT: lazy("That's not an amount. Try `100`, `1.5k`, `half`, `10%` or `all`."),
    Why.NOT_WHOLE: lazy("Bets are whole chips. Try `7` or `8`, not `7.5`."),
    Why.TOO_LARGE: lambda: say("That's too large. The most is {chips}.", chips=chips(MAX_AMOUNT)),
    Why.AMBIGUOUS_AMOUNT: lazy(
        "That separator could mark thousands or decimals. Type digits alone, like `1500`."
    ),
    Why.NOT_PLAIN_DIGITS: lazy(
        "Signs such as `²` and `½` don't count as digits. Type plain ones, like `100`."
    ),
    Why.NOT_TWO_CARDS: lazy("You can only do that on two cards. Hit or stand."),
    Why.NOT_A_PAIR: lazy("You can only split a pair."),
    Why.NO_MORE_HANDS: lazy("You already have as many hands as this table allows."),
    Why.NO_DOUBLE_AFTER_SPLIT: lazy("This table has no doubling after a split."),
    Why.NO_HIT_ON_SPLIT_ACES: lazy("At this table a split ace takes one card only."),
    Why.NO_RESPLIT_OF_ACES: lazy("At this table aces split only once."),
    Why.NO_SURRENDER: lazy("This table has no surrender."),
    Why.SURRENDER_IS_FIRST: lazy("You can only surrender as the first move of an unsplit hand."),
    Why.NO_SIDE_BET: lambda: say(
        "This table has no {side_bet}. Bet again without it.", side_bet=listed(SIDE_BETS, "or")
    ),
    Why.NO_INSURANCE_NOW: lazy("Insurance isn't on offer now."),
    Why.INSURANCE_FIRST: lazy("Insurance comes first: press Insure or Decline."),
    Why.ALREADY_ANSWERED: lazy("You've answered. The others have yet to."),
    Why.NO_HINTS: lazy("Hints are off at this table."),
    Why.STALE: lazy("Play had already moved on, so that click did nothing. Look at the table again."),
    Why.TABLE_FULL: lazy("This table is full. Start another in a thread, or play `/blackjack solo`."),
    Why.TABLE_CLOSED: lazy("That table has closed."),
    Why.SEATS_ARE_FIXED: lazy("At this table the players stay from the first round to the last."),
    Why.NOT_SEATED: lazy("You aren't seated at this table."),
    Why.NOT_IN_ROUND: lazy("You aren't in this round. To bet on the next, press More."),
    Why.ALREADY_BET: lazy("Your bet for that round was already placed, so that tap did nothing."),
    Why.LEAVING: lazy("You're leaving when this round settles. You can join again after it."),
    Why.NO_LAST_BET: lazy("You have no bet to repeat yet. Press Bet."),
    Why.BETS_NOT_OPEN: lazy("Bets go in turn here. Wait for yours, after this round."),
    Why.PHRASE_TOO_LONG: lambda: say_count(
        "A phrase can have up to {count} character.",
        "A phrase can have up to {count} characters.",
        MAX_PHRASE,
    ),
    Why.NOT_THE_DEALER: lazy("Only the member who deals can do that."),
    Why.DEALER_CANNOT_BET: lazy("You're dealing, so you're the bank and can't bet. Pass the deal in More."),
    Why.DEALER_HAS_NO_MOVES: lazy("You're dealing, so the rules play your hand. Peek shows your hole card."),
    Why.TOO_FEW_TO_PICK: lazy("It takes two. Wait for someone else to press Join."),
    Why.NOBODY_CAN_DEAL: lazy("Nobody with the chips to cover every seat has offered to deal."),
    Why.NO_HOLE_CARD: lazy("There's no hole card until the next deal."),
    Why.HAND_IS_OVER: lazy("Your hand needs no more moves. The others are still playing."),
    Why.BETS_CLOSED: lazy("That round had been dealt, so nothing was bet. To bet on the next, press More."),
    Why.NO_SUCCESSOR: lazy("Nobody else has offered to deal and has the chips for it, so you keep the deal."),
    Why.ONE_TELL: lazy("You've given this round's tell."),
    Why.TOO_LATE_FOR_A_TELL: lazy("The players have finished that round, so it's too late for a tell."),
}


@singledispatch
def explain(refusal: Refusal) -> str:
    raise LookupError(f"No wording for {refusal!r}")


class AnswerRefusal(Hook[[Reply, Refusal], Layout | None]):
    """For a refusal whose answer depends on where it is met. None leaves it to its usual wording."""


async def answer_to(refusal: Refusal, reply: Reply) -> str | Layout:
    """The wording, and the buttons for the next step."""
    for hook in AnswerRefusal.all():
        if answer := hook.call(reply, refusal):
            return answer
    buttons = await _next_steps(refusal, reply)
    return Layout(explain(refusal), row(*buttons)) if buttons else explain(refusal)


async def _next_steps(refusal: Refusal, reply: Reply) -> list[Item]:
    match refusal:
        case BrokeWithOffers(offers=offers):
            return [button(*offer.button, style=ButtonStyle.success) for offer in offers if offer.button]
        case Rejected(button=(label, route, *arguments)):
            return [button(label, route, *arguments, style=ButtonStyle.primary)]
        case game.Broke() | Busy() | TooFast() | ServerBeingDeleted():
            # The next step is to wait. No query is run, since the bot may be overloaded.
            return []
    with suppress(StorageError, Busy):
        if not reply.for_admin and await may_sit_down(reply.bot.casino, reply.caller):
            return _way_to_play(reply)
    return []


def _way_to_play(reply: Reply) -> list[Item]:
    """Never the button that has just been refused."""
    interaction, refused = reply.interaction, reply.data.get("custom_id")
    if refused == "solo" or (reply.personal and refused == "play"):
        return []
    cannot_post = not reply.personal and missing_to_post(interaction.channel, interaction.app_permissions)
    return [button(say_as("button", "Solo"), "solo") if cannot_post or refused == "play" else play_button()]


def check_wording() -> None:
    """Run at start-up, once every feature is imported. Otherwise a click would go unanswered."""
    missing = [f"Why.{why.name}" for why in Why if why not in REASONS]
    missing += [
        f"{kind.__module__}.{kind.__name__}"
        for kind in _subclasses(Refusal)
        if explain.dispatch(kind) is explain.dispatch(Refusal) and not kind.always_caught
    ]
    if missing:
        raise LookupError(f"No wording for {', '.join(missing)}. See cogs/kit/refusals.py")


def _subclasses(kind: type[Refusal]) -> Iterator[type[Refusal]]:
    for child in kind.__subclasses__():
        yield child
        yield from _subclasses(child)


def way_back(daily: bool) -> str:
    """Where a member who is short of chips can get more."""
    return say("`/daily` gives you more once a day.") if daily else ""


explain.register(Rejected, lambda refusal: refusal.text)
explain.register(game.Refused, lambda refusal: REASONS[refusal.why]())
explain.register(
    Busy, lambda _: say("I'm too busy right now, so that did not happen. Try again in a moment.")
)
explain.register(TooFast, lambda _: say("That's too fast. Wait a moment, then try again."))
explain.register(
    ServerBeingDeleted, lambda _: say("The old data here is being deleted. Try again in a minute.")
)


@explain.register
def _(refusal: game.BelowMinimum) -> str:
    return say("That's below the minimum. Bet at least {chips}.", chips=chips(refusal.minimum))


@explain.register
def _(refusal: game.AboveMaximum) -> str:
    return say("That's above the maximum. Bet up to {chips}.", chips=chips(refusal.maximum))


@explain.register
def _(refusal: game.Broke) -> str:
    has = chips(refusal.has)
    if refusal.in_play:
        return say(
            "You have {chips} free, and the rest are in play. Bet again when that round settles.", chips=has
        )
    return say(
        "You have {chips}, and the minimum bet is {minimum}.", chips=has, minimum=number(refusal.minimum)
    )


@explain.register
def _(refusal: BrokeWithOffers) -> str:
    return " ".join([explain(refusal.broke), *(offer.text for offer in refusal.offers)])


@explain.register
def _(refusal: game.CannotAffordBet) -> str:
    has, most = refusal.has, number(whole(refusal.has))
    if refusal.with_side_bet:
        return say(
            "The bet and the side bet come to {chips}, and you have {has}. Lower either.",
            chips=chips(refusal.with_side_bet),
            has=number(has),
        )
    if refusal.stack:
        return say("Your stack is {has}. Bet up to {most}.", has=number(has), most=most)
    if refusal.daily:
        return say("You have {chips}. Bet up to {most}, or collect `/daily`.", chips=chips(has), most=most)
    return say("You have {chips}. Bet up to {most}.", chips=chips(has), most=most)


@explain.register
def _(refusal: game.CannotAffordMove) -> str:
    needs, has = chips(refusal.needs), number(refusal.has)
    return say("That takes {chips} more, and you have {has}. Choose another move.", chips=needs, has=has)


@explain.register
def _(refusal: game.AboveShare) -> str:
    if not refusal.share:
        return say("The others' bets already take all of the dealer's bank. Bet on the next round.")
    return say(
        "The dealer's bank can't cover that. Your seat may bet up to {chips}.", chips=chips(refusal.share)
    )


@explain.register
def _(refusal: game.BankCannotCover) -> str:
    return say(
        "The dealer's bank of {chips} can't cover that. Choose another move.", chips=chips(refusal.bank)
    )
