"""The picture of a round, in words."""

from enum import IntEnum

from blackjack.cards import Card
from blackjack.hand import BEST
from blackjack.view import HandView, RoundSeatView, RoundView
from cogs.picture.amounts import brief, exact
from cogs.picture.names import spoken_name

# Discord's limit for an attachment's description.
MAX_LENGTH = 1024

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_SHORT_NAME = 12


class _Detail(IntEnum):
    """The hand to move keeps its cards at every level."""

    WORDS = 6
    SIGNS = 5
    SHORT_NAMES = 4
    RANKS = 3
    TOTALS = 2
    OUTCOMES = 1


def describe_table(round: RoundView) -> str:
    """Alt text of at most 1,024 characters. A big table is told briefly before it loses any detail."""
    for detail in _Detail:
        text = _describe(round, detail)
        # Counted in UTF-16, the strictest way: an emoji is two.
        if len(text.encode("utf-16-le")) <= 2 * MAX_LENGTH:
            return text
    return text.encode("utf-16-le")[: 2 * MAX_LENGTH - 2].decode("utf-16-le", "ignore") + "…"


def _describe(round_: RoundView, detail: _Detail) -> str:
    # A hand of the drill or the practice table has no number.
    title = f"Blackjack, round {round_.number}" if round_.number else "Blackjack"
    opening = title + (": aborted, all bets returned" if round_.aborted else "")
    seats = (_seat(seat, number, round_, detail) for number, seat in enumerate(round_.seats, 1))
    return ". ".join((opening, _dealer(round_, detail), *seats)) + "."


def _dealer(round_: RoundView, detail: _Detail) -> str:
    who = f"Dealer {spoken_name(round_.dealer, '')}".rstrip() if round_.dealer else "Dealer"
    hand = round_.dealer_hand
    if not hand.cards:
        return f"{who} has no cards"
    if not round_.revealed:
        return f"{who} shows {_cards(hand.cards, detail)} and a face-down card"
    return f"{who} has {_total(hand)} ({_cards(hand.cards, detail)})" + (
        ", bust" if hand.total > BEST else ""
    )


def _seat(seat: RoundSeatView, number: int, round_: RoundView, detail: _Detail) -> str:
    name = spoken_name(seat.player, f"Seat {number}")
    if detail <= _Detail.SHORT_NAMES:
        name = spoken_name(seat.player, f"Seat {number}", _SHORT_NAME)
    parts = [_hand(hand, detail) for hand in seat.hands]
    if detail > _Detail.OUTCOMES and not round_.aborted:
        parts += _side_bets(seat)
    several = len(parts) > 1 or detail is _Detail.OUTCOMES
    if round_.settled and not round_.aborted and several:
        parts.append(f"net {(brief if detail is _Detail.OUTCOMES else exact)(seat.net, signed=True)}")
    return f"{name}: {'; '.join(parts)}"


def _side_bets(seat: RoundSeatView) -> list[str]:
    parts = []
    if seat.side_bet:
        line = seat.line.title if seat.line else "lost"
        parts.append(f"{seat.side_bet_name} {line} {exact(seat.side_net, signed=True)}")
    if seat.insurance:
        parts.append(
            f"insurance {exact(seat.insurance_net, signed=True)}" if seat.insurance_net else "insured"
        )
    return parts


def _hand(hand: HandView, detail: _Detail) -> str:
    parts = [_total(hand)]
    if hand.cards and (detail >= _Detail.RANKS or hand.active):
        parts[0] += f" ({_cards(hand.cards, detail)})"
    if detail >= _Detail.TOTALS:
        parts.append(f"{'doubled to' if hand.doubled else 'bet'} {exact(hand.bet)}")
    if hand.outcome:
        net = f" {exact(hand.net, signed=True)}" if hand.net and detail >= _Detail.TOTALS else ""
        parts.append(("won" if hand.natural and hand.net > 0 else hand.outcome.value) + net)
    elif hand.total > BEST:
        parts.append("bust")
    elif hand.surrendered:
        parts.append("surrendered")
    elif hand.active:
        parts.append("to move")
    return ", ".join(parts)


def _total(hand: HandView) -> str:
    if not hand.cards:
        return "no cards"
    if hand.natural:
        return "blackjack"
    return f"soft {hand.total}" if hand.soft and hand.total < BEST else str(hand.total)


def _cards(cards: tuple[Card, ...], detail: _Detail) -> str:
    if detail is _Detail.WORDS:
        return ", ".join(f"{_RANKS.get(card.rank, card.rank)} of {_SUITS[card.suit]}" for card in cards)
    return " ".join(card.rank + (_SIGNS[card.suit] if detail > _Detail.RANKS else "") for card in cards)
