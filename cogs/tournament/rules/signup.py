"""Setting a tournament up, and coming and going before it starts."""

from dataclasses import replace

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, Chips
from blackjack.terms import BettingOrder, Terms
from bot.runtime.language import LazyText, lazy, say, say_count
from bot.runtime.typed import amount_in_english
from bot.service.errors import Rejected
from bot.text import chips, number
from cogs.tournament.rules.state import STACK, Entrant, Tournament

MIN_BET: Chips = 10 * CHIP
MAX_BET: Chips = 500 * CHIP
USUAL_BUY_IN: Chips = 100 * CHIP
USUAL_ROUNDS, MAX_ROUNDS = 10, 30

_SHORT = lazy("You have {chips}, and the buy-in is {amount}.")
_DAILY = lazy("`/daily` gives you more once a day.")
_LIMITS = lazy("A buy-in here is from {least} to {chips}, or `free`.")


def already_over() -> Rejected:
    return Rejected(say("That tournament is over. Set up another with `/tournament create`."))


def table_terms(house: Terms, rounds: int) -> Terms:
    """The server's rules and timers, with limits that suit the stack."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Rejected(
            say_count(
                "A tournament has 1 to {count} round.", "A tournament has 1 to {count} rounds.", MAX_ROUNDS
            )
        )
    limited = replace(house, min_bet=MIN_BET, max_bet=MAX_BET, usual_bet=STACK // 10)
    return replace(limited, hints=False, order=BettingOrder.IN_TURN, rounds=rounds)


def read_buy_in(typed: str | None, has: Chips, house: Terms, limits: LazyText = _LIMITS) -> Chips:
    """Nothing, or an amount that could be bet in this server. `limits` words the refusal of any other."""
    least, most = house.min_bet, house.max_bet
    if typed is None:
        return min(max(house.usual_bet, least), most)
    buy_in = 0 if is_free(typed) else parse_amount(amount_in_english(typed), has=has, least=least, most=most)
    if buy_in and not least <= buy_in <= most:
        raise Rejected(limits(least=number(least), chips=chips(most)))
    return buy_in


def is_free(typed: str) -> bool:
    return amount_in_english(typed).strip().lower() in ("free", "none")


def require_open(tournament: Tournament) -> None:
    if tournament.ending:
        raise already_over()
    if tournament.heats:
        raise Rejected(say("That tournament has started, so nobody can join or leave it now."))


def enter(tournament: Tournament, entrant: Entrant, has: Chips, in_play: Chips = 0) -> None:
    require_open(tournament)
    if entrant.player.id in tournament.entrants:
        raise Rejected(say("You're already in. You'll be mentioned when it starts."))
    if len(tournament.entrants) >= tournament.capacity:
        raise Rejected(say("This tournament is full. A place opens if someone leaves."))
    if has + in_play < tournament.buy_in:
        short = _SHORT(chips=chips(has + in_play), amount=number(tournament.buy_in))
        raise Rejected(f"{short} {_DAILY()}" if tournament.terms.daily else short)
    if has < tournament.buy_in:
        raise Rejected(say("Your chips are in play. Join when they come back."))
    tournament.entrants[entrant.player.id] = entrant


def leave(tournament: Tournament, user: int) -> Entrant:
    require_open(tournament)
    if user not in tournament.entrants:
        raise Rejected(say("You aren't signed up for this tournament. Press Join to enter."))
    return tournament.entrants.pop(user)


def replace_host(tournament: Tournament, user: int) -> None:
    """If `user` is the host, whoever else signed up first takes over."""
    if tournament.hosted_by(user):
        staying = (entrant.player for entrant in tournament.entrants.values() if not entrant.leaving)
        tournament.host = next((player for player in staying if player.id != user), None)
