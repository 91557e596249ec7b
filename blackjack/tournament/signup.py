"""Setting a tournament up, and coming and going before it starts."""

from dataclasses import replace

from blackjack.amounts import parse_amount
from blackjack.chips import CHIP, Chips
from blackjack.terms import BettingOrder, Terms
from blackjack.tournament.errors import Bar, Barred, BuyInOutOfRange, CannotAffordBuyIn
from blackjack.tournament.state import Entrant, Tournament

MIN_BET: Chips = 10 * CHIP
MAX_BET: Chips = 500 * CHIP
USUAL_BUY_IN: Chips = 100 * CHIP
USUAL_ROUNDS, MAX_ROUNDS = 10, 30


def table_terms(house: Terms, rounds: int) -> Terms:
    """The server's rules and timers, with limits that suit the stack."""
    if not 1 <= rounds <= MAX_ROUNDS:
        raise Barred(Bar.ROUNDS_OUT_OF_RANGE)
    return replace(
        house, min_bet=MIN_BET, max_bet=MAX_BET, hints=False, order=BettingOrder.IN_TURN, rounds=rounds
    )


def read_buy_in(typed: str | None, has: Chips, house: Terms) -> Chips:
    """Nothing, or an amount that could be bet in this server."""
    least, most = house.min_bet, house.max_bet
    if typed is None:
        return min(max(USUAL_BUY_IN, least), most)
    if typed.strip().lower() in ("free", "none"):
        return 0
    buy_in = parse_amount(typed, has=has, least=least, most=most)
    if buy_in and not least <= buy_in <= most:
        raise BuyInOutOfRange(least, most)
    return buy_in


def require_open(tournament: Tournament) -> None:
    if not tournament.signing_up:
        raise Barred(Bar.OVER if tournament.ending else Bar.STARTED)


def enter(tournament: Tournament, entrant: Entrant, has: Chips) -> None:
    require_open(tournament)
    if entrant.player.id in tournament.entrants:
        raise Barred(Bar.ALREADY_ENTERED)
    if len(tournament.entrants) >= tournament.capacity:
        raise Barred(Bar.FULL)
    if has < tournament.buy_in:
        raise CannotAffordBuyIn(has, tournament.buy_in, tournament.terms.daily)
    tournament.entrants[entrant.player.id] = entrant


def leave(tournament: Tournament, user: int) -> Entrant:
    require_open(tournament)
    if user not in tournament.entrants:
        raise Barred(Bar.NOT_ENTERED)
    return tournament.entrants.pop(user)


def replace_host(tournament: Tournament, user: int) -> None:
    """If `user` is the host, whoever else signed up first takes over."""
    if tournament.hosted_by(user):
        staying = (entrant.player for entrant in tournament.entrants.values() if not entrant.leaving)
        tournament.host = next((player for player in staying if player.id != user), None)
