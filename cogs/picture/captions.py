"""What the picture says of each hand and seat. Wordings go from the fullest to the shortest."""

from typing import NamedTuple

from blackjack.chips import Chips
from blackjack.hand import BEST
from blackjack.moves import Outcome
from blackjack.view import HandView, RoundSeatView, RoundView
from cogs.picture.amounts import brief, spellings
from cogs.picture.palette import BAD, BRIGHT, GOOD, NEUTRAL, PLAIN, Tone


class Caption(NamedTuple):
    wordings: tuple[str, ...]
    tone: Tone


ABORTED = Caption(("ROUND ABORTED · ALL BETS RETURNED",), BAD)
DOUBLED = Caption(("DOUBLED",), NEUTRAL)
DOUBLE_MARK = Caption(("2×",), NEUTRAL)

_OUTCOMES = {
    Outcome.BLACKJACK: Caption(("BLACKJACK", "BJ"), BRIGHT),
    Outcome.WIN: Caption(("WIN",), GOOD),
    Outcome.PUSH: Caption(("PUSH",), NEUTRAL),
    Outcome.LOSE: Caption(("LOSE",), BAD),
    Outcome.BUST: Caption(("BUST",), BAD),
    Outcome.SURRENDER: Caption(("SURRENDER", "SURR."), NEUTRAL),
}


def total(hand: HandView) -> Caption:
    soft = hand.soft and hand.total < BEST and hand.outcome is None
    wordings = (f"soft {hand.total}", f"{hand.total - 10}/{hand.total}") if soft else (str(hand.total),)
    return Caption(wordings, BRIGHT if hand.active else PLAIN)


def dealer_total(round_: RoundView) -> Caption:
    hand = round_.dealer_hand
    if not round_.revealed:
        return Caption((f"shows {'A' if hand.soft else hand.total}",), PLAIN)
    if hand.natural:
        return _OUTCOMES[Outcome.BLACKJACK]
    if hand.total > BEST:
        return Caption((f"BUST {hand.total}",), BAD)
    if round_.settled:
        return Caption((str(hand.total),), PLAIN)
    return total(hand)._replace(tone=BRIGHT)


def bet(hand: HandView) -> tuple[str, ...]:
    if hand.doubled:
        return tuple(f"2×{amount}" for amount in spellings(hand.bet // 2))
    return spellings(hand.bet)


def result(hand: HandView, round_: RoundView) -> Caption | None:
    """The outcome or, until the round settles, as much of it as is known."""
    if round_.aborted:
        return Caption(("RETURNED",), NEUTRAL)
    if hand.outcome is not None:
        words, tone = _OUTCOMES[hand.outcome]
        # A surrender must not pass for a loss. Any other amount tells its own story.
        shortest = words[-1] if hand.surrendered else brief(hand.net, signed=True)
        return Caption((*_with_amount(words, hand.net), shortest) if hand.net else words, tone)
    if hand.total > BEST:
        return _OUTCOMES[Outcome.BUST]
    if hand.surrendered:
        return _OUTCOMES[Outcome.SURRENDER]
    if hand.natural:
        return _OUTCOMES[Outcome.BLACKJACK]
    return DOUBLED if hand.doubled else None


def tags(seat: RoundSeatView, round_: RoundView) -> list[Caption]:
    """The seat's side bets."""
    captions = []
    names = (seat.side_bet_name, "Side")
    if seat.side_bet and round_.aborted:
        captions.append(Caption(names, NEUTRAL))
    elif seat.side_bet:
        words = (f"{seat.side_bet_name} {seat.line.title}", *names) if seat.line else names
        captions.append(Caption(_with_amount(words, seat.side_net), GOOD if seat.line else PLAIN))
    if seat.insurance_net:
        wordings = _with_amount(("Insurance", "Ins."), seat.insurance_net)
        captions.append(Caption(wordings, GOOD if seat.insurance_net > 0 else PLAIN))
    elif seat.insurance:
        captions.append(Caption(("Insured", "Ins."), NEUTRAL))
    return captions


def seat_net(seat: RoundSeatView, round_: RoundView) -> tuple[str, ...]:
    """The sum of the seat's results, where there is more than one to add up."""
    several = len(seat.hands) > 1 or seat.side_bet or seat.insurance
    if not (round_.settled and several) or round_.aborted:
        return ()
    return spellings(seat.net, signed=True) if seat.net else ("±0",)


def _with_amount(words: tuple[str, ...], net: Chips) -> tuple[str, ...]:
    return tuple(f"{word} {amount}" for word in words for amount in spellings(net, signed=True))
