"""A tournament's refusals, in one line each."""

from blackjack.tournament.delay import HOUR, MAX_DELAY, MIN_DELAY
from blackjack.tournament.errors import Bar, Barred, BuyInOutOfRange, CannotAffordBuyIn
from blackjack.tournament.signup import MAX_ROUNDS
from blackjack.tournament.state import MIN_ENTRANTS
from bot.service.tournaments import MAX_OPEN
from cogs.kit.refusals import explain, way_back
from cogs.kit.text import chips, number

_BARS = {
    Bar.NOT_A_DELAY: "That's not a length of time. For `starts_in`, try `10m`, `90s` or `1h30`.",
    Bar.DELAY_OUT_OF_RANGE: (
        f"`starts_in` is from {MIN_DELAY} seconds to {MAX_DELAY // HOUR} hours. "
        "You can always press Start now once players have joined."
    ),
    Bar.ROUNDS_OUT_OF_RANGE: f"A tournament has 1 to {MAX_ROUNDS} rounds.",
    Bar.TOO_MANY_OPEN: f"This server has {MAX_OPEN} tournaments open. Join one, or wait for one to end.",
    Bar.ALREADY_HOSTING: "You already host a sign-up. Start or cancel that one first.",
    Bar.OVER: "That tournament is over. Set up another with `/tournament create`.",
    Bar.STARTED: "That tournament has started, so nobody can join or leave it now.",
    Bar.FULL: "This tournament is full. A place opens if someone leaves.",
    Bar.ALREADY_ENTERED: "You're already in. You'll be mentioned when it starts.",
    Bar.NOT_ENTERED: "You aren't signed up for this tournament. Press Join to enter.",
    Bar.NOT_THE_HOST: "Only the host or an admin can do that.",
    Bar.TOO_FEW: f"It takes {MIN_ENTRANTS} players. The host, too, presses Join to play.",
    Bar.ONLY_AN_ADMIN: "The tournament has started, so only an admin can cancel it.",
    Bar.ONLY_WATCHING: "You aren't in this tournament. `/blackjack solo` opens a table of your own.",
}


@explain.register
def _(refusal: Barred) -> str:
    return _BARS[refusal.bar]


@explain.register
def _(refusal: BuyInOutOfRange) -> str:
    return f"A buy-in here is from {number(refusal.least)} to {chips(refusal.most)}, or `free`."


@explain.register
def _(refusal: CannotAffordBuyIn) -> str:
    short = f"You have {chips(refusal.has)}, and the buy-in is {number(refusal.buy_in)}."
    return f"{short} {way_back(refusal.daily)}"
