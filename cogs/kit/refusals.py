"""Each refusal in one line: what happened, and what to do next. A feature registers its own."""

from functools import singledispatch

from blackjack import errors as game
from blackjack.chips import MAX_AMOUNT, whole
from blackjack.errors import Refusal, Why
from blackjack.side_bet import SIDE_BETS
from blackjack.table.shoes import MAX_PHRASE
from bot.runtime.backlog import Busy
from bot.runtime.effort import MustRest, StillWorking
from bot.service import errors as service
from cogs.kit.layout import Layout
from cogs.kit.text import bold, chips, countdown, counted, listed, number

REASONS = {
    Why.NOT_AN_AMOUNT: "That's not an amount. Try `100`, `1.5k`, `half`, `10%` or `all`.",
    Why.NOT_WHOLE: "Bets are whole chips. Try `7` or `8`, not `7.5`.",
    Why.TOO_LARGE: f"That's too large. The most is {chips(MAX_AMOUNT)}.",
    Why.AMBIGUOUS_AMOUNT: "That separator could mark thousands or decimals. Type digits alone, like `1500`.",
    Why.NOT_PLAIN_DIGITS: "Signs such as `²` and `½` don't count as digits. Type plain ones, like `100`.",
    Why.NOT_TWO_CARDS: "You can only do that on two cards. Hit or stand.",
    Why.NOT_A_PAIR: "You can only split two cards of one rank.",
    Why.NO_MORE_HANDS: "You already have as many hands as this table allows.",
    Why.NO_DOUBLE_AFTER_SPLIT: "This table has no doubling after a split.",
    Why.NO_HIT_ON_SPLIT_ACES: "At this table a split ace takes one card only.",
    Why.NO_RESPLIT_OF_ACES: "At this table aces split only once.",
    Why.NO_SURRENDER: "This table has no surrender.",
    Why.SURRENDER_IS_FIRST: "You can only surrender as the first move of an unsplit hand.",
    Why.NO_SIDE_BET: f"This table has no {' or '.join(SIDE_BETS)}. Bet again without it.",
    Why.NO_INSURANCE_NOW: "Insurance isn't on offer now.",
    Why.INSURANCE_FIRST: "Insurance comes first: press Insure or Decline.",
    Why.ALREADY_ANSWERED: "You've answered. The others have yet to.",
    Why.NO_HINTS: "Hints are off at this table.",
    Why.STALE: "Play had already moved on, so that click did nothing. Look at the table again.",
    Why.TABLE_FULL: "This table is full. Start another in a thread, or play `/blackjack solo`.",
    Why.TABLE_CLOSED: "That table has closed. Open a new one with `/blackjack start`.",
    Why.SEATS_ARE_FIXED: "This is a tournament table: its players stay from the first round to the last.",
    Why.NOT_SEATED: "You aren't seated at this table. Sit down with `/blackjack start`.",
    Why.NOT_IN_ROUND: "You aren't in this round. To bet on the next, press More.",
    Why.ALREADY_BET: "Your bet for that round was already placed, so that tap did nothing.",
    Why.LEAVING: "You're leaving when this round settles. You can join again after it.",
    Why.NO_LAST_BET: "You have no bet to repeat yet. Press Bet.",
    Why.BETS_NOT_OPEN: "Bets go in turn here. Wait for yours, after this round.",
    Why.PHRASE_TOO_LONG: f"A phrase can have up to {MAX_PHRASE} characters.",
    Why.NOT_THE_DEALER: "Only the member who deals can do that.",
    Why.DEALER_CANNOT_BET: "You're dealing, so you're the bank and can't bet. Pass the deal in More.",
    Why.TOO_FEW_TO_PICK: "It takes two. Wait for someone else to press Join.",
    Why.NOBODY_CAN_DEAL: "Nobody who pressed Join has the chips to cover every seat. Wait for one who has.",
    Why.NO_HOLE_CARD: "There's no hole card until the next deal.",
    Why.HAND_IS_OVER: "Your hand needs no more moves. The others are still playing.",
    Why.BETS_CLOSED: "That round had been dealt, so nothing was bet. To bet on the next, press More.",
    Why.NO_SUCCESSOR: "Nobody else has offered to deal and has the chips for it, so you keep the deal.",
    Why.ONE_TELL: "You've given this round's tell.",
    Why.TOO_LATE_FOR_A_TELL: "The players have finished that round, so it's too late for a tell.",
}
# For refusals that carry no data. One that does takes `explain.register`.
SENTENCES: dict[type[Refusal], str] = {
    Busy: "I'm too busy right now, so that did not happen. Try again in a moment.",
    StillWorking: "I'm still working on your last request. Wait for it, then try again.",
    service.NoTable: "You aren't at a table here. Open one with `/blackjack start`.",
    service.NeedsServer: "That needs a server that has added me. Here you play on your own, against me.",
    service.NoMemberDealers: "In this server only the bot deals. Leave out `dealer`.",
    service.BeingErased: "Your data is being deleted, as you asked. You can play again once that's done.",
    service.NoDaily: "This server has turned the daily chips off.",
}


def way_back(daily: bool) -> str:
    """What a member who is short of chips can do."""
    return "`/daily` gives you more once a day." if daily else "`/blackjack challenge` takes no chips."


@singledispatch
def answer_to(refusal: Refusal) -> str | Layout:
    """All that the member is shown. A refusal that offers a button registers here."""
    return explain(refusal)


@singledispatch
def explain(refusal: Refusal) -> str:
    match refusal:
        case game.Refused(why):
            return REASONS[why]
        case game.NotYourTurn(name):
            return f"It's {bold(name)}'s turn, not yours."
        case game.BelowMinimum(minimum):
            return f"That's below the minimum. Bet at least {chips(minimum)}."
        case game.AboveMaximum(maximum):
            return f"That's above the maximum. Bet up to {chips(maximum)}."
        case game.Broke(has, in_play=True):
            return f"You have {chips(has)} free, and the rest are in play. Bet again when that round settles."
        case game.Broke(has, minimum, True, int(next_daily)):
            return (
                f"You have {chips(has)}, and the minimum bet is {number(minimum)}. "
                f"Your next `/daily` comes {countdown(next_daily)}. Until then, try `/blackjack challenge`."
            )
        case game.Broke(has, minimum, daily):
            return f"You have {chips(has)}, and the minimum bet is {number(minimum)}. {way_back(daily)}"
        case game.CannotAffordBet(has, with_side_bet=total) if total:
            return (
                f"The bet and the side bet come to {chips(total)}, and you have {number(has)}. Lower either."
            )
        case game.CannotAffordBet(has, True):
            return f"Your stack is {number(has)}. Bet up to {number(whole(has))}."
        case game.CannotAffordBet(has, _, daily):
            more = ", or collect `/daily`" if daily else ""
            return f"You have {chips(has)}. Bet up to {number(whole(has))}{more}."
        case game.CannotAffordMove(has, needs):
            return f"That takes {chips(needs)} more, and you have {number(has)}. Choose another move."
        case game.AboveShare(0):
            return "The others' bets already take all of the dealer's bank. Bet on the next round."
        case game.AboveShare(share):
            return f"The dealer's bank can't cover that. Your seat may bet up to {chips(share)}."
        case game.BankCannotCover(bank):
            return f"The dealer's bank of {chips(bank)} can't cover that. Choose another move."
        case service.OtherTable(preset, _, True):
            return (
                f"Your solo table plays {preset} rules, so nothing was bet. `/cashout` first to change them."
            )
        case service.OtherTable(preset, member_deals, _):
            return (
                f"This channel's table plays {preset} rules with {'a member' if member_deals else 'the bot'} "
                "as dealer, so nothing was bet. Join it as it is, or start yours in a thread."
            )
        case service.PresetNotAllowed(allowed):
            return f"This server doesn't offer those rules. Choose {listed(allowed, 'or')}."
        case service.ChannelNotAllowed(channels):
            links = listed((f"<#{id_}>" for id_ in channels[:5]), "or")
            return f"Tables can't open here. Play in {links}, or ask an admin to change `/house settings`."
        case service.TooNew(days, until):
            return (
                f"Chips pass between members here only after {counted(days, 'day')} in the server. "
                f"Your wait ends {countdown(until)}. You can play the bot now, with `/blackjack solo`."
            )
        case MustRest(until):
            return f"That's a lot at once. Try that again {countdown(until)}. You can play on meanwhile."
        case service.OnBreak(until):
            return f"You're on a break, which ends {countdown(until)}."
        case service.DailyTaken(next_at):
            return f"You've had today's chips. The next come {countdown(next_at)}."
    return SENTENCES[type(refusal)]
