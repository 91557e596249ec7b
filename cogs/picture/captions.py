"""What the picture says of each hand and seat. Wordings go from the fullest to the shortest."""

from typing import NamedTuple

from blackjack.chips import Chips
from blackjack.hand import BEST
from blackjack.moves import Outcome
from blackjack.seat import Player
from blackjack.view import HandView, RoundSeatView, RoundView
from bot.runtime.language import LazyText, lazy_as, say, say_as
from cogs.kit.vocabulary import side_bet_words
from cogs.picture.amounts import brief, spellings
from cogs.picture.decor import Decor, Highlight
from cogs.picture.palette import BAD, BRIGHT, GOLD, GOOD, INK, NEUTRAL, PLAIN, RED, WHITE, Tone


class Caption(NamedTuple):
    wordings: tuple[str, ...]
    tone: Tone


DOUBLE_MARK = Caption(("2×",), NEUTRAL)

_OUTCOMES: dict[Outcome, tuple[tuple[LazyText, ...], Tone]] = {
    Outcome.BLACKJACK: ((lazy_as("picture", "BLACKJACK"), lazy_as("picture", "BJ")), BRIGHT),
    Outcome.WIN: ((lazy_as("picture", "WIN"),), GOOD),
    Outcome.PUSH: ((lazy_as("picture", "PUSH"),), NEUTRAL),
    Outcome.LOSE: ((lazy_as("picture", "LOSE"),), BAD),
    Outcome.BUST: ((lazy_as("picture", "BUST"),), BAD),
    Outcome.SURRENDER: ((lazy_as("picture", "SURRENDER"), lazy_as("picture", "SURR.")), NEUTRAL),
}
_GILDED = Tone(INK, GOLD)
_HIGHLIGHTS = {
    Highlight.BIG_WIN: (lazy_as("picture", "BIG WIN"), _GILDED),
    Highlight.BLACKJACK: (lazy_as("picture", "BLACKJACK"), BRIGHT),
    # Translators: a good hand that lost.
    Highlight.BAD_BEAT: (lazy_as("picture", "BAD BEAT"), Tone(WHITE, RED)),
}


def aborted() -> Caption:
    return Caption((say_as("picture", "ROUND ABORTED · ALL BETS RETURNED"),), BAD)


def drawn() -> Caption:
    # Translators: under the face of a member who was picked to deal.
    return Caption((say_as("picture", "NEW DEALER"),), _GILDED)


def total(hand: HandView) -> Caption:
    soft = hand.soft and hand.total < BEST and hand.outcome is None
    wordings: tuple[str, ...] = (str(hand.total),)
    if soft:
        wordings = say_as("picture", "soft {total}", total=hand.total), f"{hand.total - 10}/{hand.total}"
    return Caption(wordings, BRIGHT if hand.active else PLAIN)


def dealer_total(round_: RoundView) -> Caption:
    """Its tone is what it means for the players."""
    hand = round_.dealer_hand
    if not round_.revealed:
        up = "A" if hand.soft else str(hand.total)
        # Translators: the dealer's up card, as in "shows 10".
        return Caption((say_as("picture", "shows {card}", card=up), up), PLAIN)
    if hand.natural:
        return _outcome(Outcome.BLACKJACK)._replace(tone=BAD)
    if hand.total > BEST:
        bust = _outcome(Outcome.BUST).wordings[0]
        return Caption((f"{bust} {hand.total}", bust), GOOD)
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
        return Caption((say_as("picture", "RETURNED"),), NEUTRAL)
    if hand.outcome is not None:
        words, tone = _outcome(hand.outcome)
        # A surrender must not pass for a loss. For other outcomes the amount is enough.
        shortest = words[-1] if hand.surrendered else brief(hand.net, signed=True)
        return Caption((*_with_amount(words, hand.net), shortest) if hand.net else (*words, "±0"), tone)
    if hand.total > BEST:
        return _outcome(Outcome.BUST)
    if hand.surrendered:
        return _outcome(Outcome.SURRENDER)
    if hand.natural:
        return _outcome(Outcome.BLACKJACK)
    return None


def headline(kind: Highlight, seat: RoundSeatView) -> Caption:
    word, tone = _HIGHLIGHTS[kind]
    natural = any(hand.outcome is Outcome.BLACKJACK for hand in seat.hands)
    return Caption(_outcome(Outcome.BLACKJACK).wordings if natural else (word(),), tone)


def winnings(kind: Highlight, seat: RoundSeatView) -> Caption:
    return Caption(spellings(seat.net, signed=True), _HIGHLIGHTS[kind][1])


def banner(kind: Highlight, seat: RoundSeatView) -> Caption:
    words, tone = headline(kind, seat)
    return Caption(_with_amount(words, seat.net), tone)


def tags(seat: RoundSeatView, round_: RoundView) -> list[Caption]:
    """The seat's side bets."""
    captions = []
    if seat.side_bet:
        # Translators: short for "side bet".
        names = (seat.side_bet_name, say_as("picture", "Side"))
        if round_.aborted:
            captions.append(Caption(names, NEUTRAL))
        else:
            words = (
                (f"{seat.side_bet_name} {side_bet_words(seat.line.title)}", *names) if seat.line else names
            )
            captions.append(Caption(_with_amount(words, seat.side_net), GOOD if seat.line else PLAIN))
    if seat.insurance:
        # Translators: short for "Insurance".
        short = say_as("picture", "Ins.")
        if seat.insurance_net:
            wordings = _with_amount((say_as("picture", "Insurance"), short), seat.insurance_net)
            captions.append(Caption(wordings, GOOD if seat.insurance_net > 0 else PLAIN))
        else:
            captions.append(Caption((say_as("picture", "Insured"), short), NEUTRAL))
    return captions


def notes(seat: RoundSeatView, round_: RoundView, decor: Decor) -> list[tuple[str, ...]]:
    """The lines under a seat's name, the most pressing first."""
    lines: list[tuple[str, ...]] = []
    if (chips := decor.stack(seat, round_)) is not None:
        lines.append((*_with_amount((say_as("picture", "Stack"),), chips, signed=False), *spellings(chips)))
    several = len(seat.hands) > 1 or seat.side_bet or seat.insurance
    if round_.settled and several and not round_.aborted:
        kind = decor.highlight(seat)
        net = spellings(seat.net, signed=True) if seat.net else ("±0",)
        worded = banner(kind, seat).wordings if kind else (say("net {net}", net=net[0]),)
        lines.append((*worded, *net))
    return lines + standing(seat.player, decor)


def standing(player: Player, decor: Decor) -> list[tuple[str, ...]]:
    return [(each,) for each in decor.standing(player)]


def _outcome(outcome: Outcome) -> Caption:
    words, tone = _OUTCOMES[outcome]
    return Caption(tuple(word() for word in words), tone)


def _with_amount(words: tuple[str, ...], amount: Chips, *, signed: bool = True) -> tuple[str, ...]:
    return tuple(f"{word} {spelt}" for word in words for spelt in spellings(amount, signed=signed))
