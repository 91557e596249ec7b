"""The picture of a round, in words."""

from enum import IntEnum

from blackjack.cards import Card
from blackjack.hand import BEST
from blackjack.moves import Outcome
from blackjack.seat import Player
from blackjack.view import HandView, RoundSeatView, RoundView
from bot.runtime.language import lazy, say
from cogs.kit.vocabulary import side_bet_words
from cogs.picture.amounts import brief, exact
from cogs.picture.decor import HOUSE, Decor, Highlight
from cogs.picture.names import spoken_name

# Discord's limit for an attachment's description.
MAX_LENGTH = 1024

OUTCOMES = {
    Outcome.BLACKJACK: lazy("blackjack"),
    # Translators: how a hand ended, as in "win +50".
    Outcome.WIN: lazy("win"),
    # Translators: how a hand ended: a tie.
    Outcome.PUSH: lazy("push"),
    # Translators: how a hand ended, as in "lose −50".
    Outcome.LOSE: lazy("lose"),
    # Translators: how a hand ended: over 21.
    Outcome.BUST: lazy("bust"),
    # Translators: how a hand ended, as in "surrendered −25".
    Outcome.SURRENDER: lazy("surrendered"),
}
# A blackjack is an outcome already.
HIGHLIGHTS = {
    Highlight.BIG_WIN: lazy("big win"),
    # Translators: a good hand that lost.
    Highlight.BAD_BEAT: lazy("bad beat"),
}

_RANKS = {"A": lazy("ace"), "J": lazy("jack"), "Q": lazy("queen"), "K": lazy("king")}
_SUITS = {
    "C": lazy("{rank} of clubs"),
    "D": lazy("{rank} of diamonds"),
    "H": lazy("{rank} of hearts"),
    "S": lazy("{rank} of spades"),
}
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


def describe_table(round_: RoundView, decor: Decor = HOUSE) -> str:
    """Alt text of at most 1,024 characters. A big table gets shorter wordings first, then less detail."""
    for detail in _Detail:
        text = _describe(round_, decor, detail)
        # Counted in UTF-16, the strictest way: an emoji is two.
        if len(text.encode("utf-16-le")) <= 2 * MAX_LENGTH:
            return text
    return text.encode("utf-16-le")[: 2 * MAX_LENGTH - 2].decode("utf-16-le", "ignore") + "…"


def describe_draw(dealer: Player) -> str:
    name = spoken_name(dealer, say("Dealer"))
    return say("{name} was picked to deal.", name=name)


def stake(hand: HandView) -> str:
    label = lazy("doubled to {amount}") if hand.doubled else lazy("bet {amount}")
    return label(amount=exact(hand.bet))


def _describe(round_: RoundView, decor: Decor, detail: _Detail) -> str:
    # A hand of the drill or the practice table has no number.
    opening = say("Blackjack, round {number}", number=round_.number) if round_.number else say("Blackjack")
    if round_.aborted:
        opening += ": " + say("aborted, all bets returned")
    seats = (_seat(seat, number, round_, decor, detail) for number, seat in enumerate(round_.seats, 1))
    text = ". ".join((opening, _dealer(round_, detail), *seats)) + "."
    return f"{text} {describe_draw(decor.next_dealer)}" if decor.next_dealer else text


def _dealer(round_: RoundView, detail: _Detail) -> str:
    name = spoken_name(round_.dealer, "") if round_.dealer else ""
    who, hand = say("Dealer {name}", name=name) if name else say("Dealer"), round_.dealer_hand
    if not hand.cards:
        return say("{dealer} has no cards", dealer=who)
    cards = _cards(hand.cards, detail)
    if not round_.revealed:
        return say("{dealer} shows {card} and a face-down card", dealer=who, card=cards)
    has = say("{dealer} has {total} ({cards})", dealer=who, total=_total(hand), cards=cards)
    return f"{has}, {OUTCOMES[Outcome.BUST]()}" if hand.total > BEST else has


def _seat(seat: RoundSeatView, number: int, round_: RoundView, decor: Decor, detail: _Detail) -> str:
    unnamed = say("Seat {number}", number=number)
    name = spoken_name(seat.player, unnamed, _SHORT_NAME if detail <= _Detail.SHORT_NAMES else None)
    parts = [_hand(hand, detail) for hand in seat.hands]
    if detail > _Detail.OUTCOMES and not round_.aborted:
        parts += _side_bets(seat)
    several = len(parts) > 1 or detail is _Detail.OUTCOMES
    if round_.settled and not round_.aborted and several:
        spell = brief if detail is _Detail.OUTCOMES else exact
        parts.append(say("net {net}", net=spell(seat.net, signed=True)))
    if (kind := decor.highlight(seat)) in HIGHLIGHTS and detail > _Detail.OUTCOMES:
        parts.append(HIGHLIGHTS[kind]())
    if (stack := decor.stack(seat, round_)) is not None:
        parts.append(say("stack {amount}", amount=exact(stack)))
    if detail >= _Detail.SIGNS:
        parts += decor.standing(seat.player)
    return f"{name}: {'; '.join(parts)}"


def _side_bets(seat: RoundSeatView) -> list[str]:
    parts = []
    if seat.side_bet:
        # Translators: a side bet that lost.
        line = side_bet_words(seat.line.title) if seat.line else say("lost")
        parts.append(f"{seat.side_bet_name} {line} {exact(seat.side_net, signed=True)}")
    if seat.insurance:
        net = exact(seat.insurance_net, signed=True)
        parts.append(say("insurance {net}", net=net) if seat.insurance_net else say("insured"))
    return parts


def _hand(hand: HandView, detail: _Detail) -> str:
    parts = [_total(hand)]
    if hand.cards and (detail >= _Detail.RANKS or hand.active):
        parts[0] += f" ({_cards(hand.cards, detail)})"
    if detail >= _Detail.TOTALS:
        parts.append(stake(hand))
    if hand.outcome:
        net = f" {exact(hand.net, signed=True)}" if hand.net and detail >= _Detail.TOTALS else ""
        parts.append((say("won") if hand.natural and hand.net > 0 else OUTCOMES[hand.outcome]()) + net)
    elif hand.total > BEST:
        parts.append(OUTCOMES[Outcome.BUST]())
    elif hand.surrendered:
        parts.append(say("surrendered"))
    elif hand.active:
        # Translators: it is this hand's turn.
        parts.append(say("to move"))
    return ", ".join(parts)


def _total(hand: HandView) -> str:
    if not hand.cards:
        return say("no cards")
    if hand.natural:
        return OUTCOMES[Outcome.BLACKJACK]()
    return say("soft {total}", total=hand.total) if hand.soft and hand.total < BEST else str(hand.total)


def _cards(cards: tuple[Card, ...], detail: _Detail) -> str:
    if detail is _Detail.WORDS:
        return ", ".join(map(_card_name, cards))
    return " ".join(card.rank + (_SIGNS[card.suit] if detail > _Detail.RANKS else "") for card in cards)


def _card_name(card: Card) -> str:
    return _SUITS[card.suit](rank=_RANKS[card.rank]() if card.rank in _RANKS else card.rank)
