"""Why a hand's best move is best, and why another is not: one sentence each, from the coach's figures."""

from blackjack.coach import Advice
from blackjack.hand import Hand
from blackjack.moves import Move

# The least that a dealer stands on. A lower total wins only when the dealer busts.
_DEALER_STANDS = 17


def why(hand: Hand, advice: Advice) -> str:
    best, *others = advice.ranked
    if not others:
        return "No other move is on offer."
    match best:
        case Move.DECLINE:
            # It stakes half a bet at 2 to 1.
            natural = (2 * advice.ev[Move.INSURE] + 1) / 3
            return (
                f"Insurance needs a blackjack one time in three, and the dealer has one {natural:.1%} "
                "of the time."
            )
        case Move.SURRENDER:
            return "Playing on loses more than half the bet on average, so keep the other half."
        case Move.SPLIT:
            card = "an ace" if hand.starts_with_ace else str(hand.cards[0].points)
            if advice.ev[best] < 0:
                return f"Every move loses on average, but two hands that start from {card} lose the least."
            return f"Two hands that start from {card} earn more than this one, so the second bet pays."
        case Move.DOUBLE:
            return "One more card leaves you the favourite against this up card, so put twice as much on it."
        case Move.STAND:
            return _why_stand(hand, advice)
    return _why_hit(hand, advice)


def why_not(move: Move, advice: Advice) -> str:
    """What is wrong with doubling, splitting or surrendering a hand that hits or stands. Otherwise empty."""
    best, ev = advice.best, advice.ev
    if best not in (Move.HIT, Move.STAND):
        return ""
    match move:
        case Move.DOUBLE if ev[move] < 0:
            return "After exactly one more card you aren't the favourite, so a double only loses faster."
        case Move.DOUBLE if best is Move.STAND:
            return "A double wins on average too, but less, because it has to take a card."
        case Move.DOUBLE:
            return "A double wins on average too, but less, because it can't take a second card."
        case Move.SPLIT:
            return "Splitting would make two hands that together are worth less than this one."
        case Move.SURRENDER if ev[best] < 0:
            return "Playing on costs less than the half bet that surrender gives up."
        case Move.SURRENDER:
            return "This hand wins on average, and surrender gives up half the bet."
    return ""


def _why_stand(hand: Hand, advice: Advice) -> str:
    bust = advice.bust_chance
    if hand.soft:
        return f"Soft {hand.total} is good enough here: on average another card makes it worse."
    if hand.total >= _DEALER_STANDS:
        return f"Another card busts you {bust:.0%} of the time, too often to try for more than {hand.total}."
    return (
        f"The dealer busts {_dealer_busts(advice):.0%} of the time from this card, and a hit would "
        f"bust you {bust:.0%} of the time, so let the dealer take the risk."
    )


def _why_hit(hand: Hand, advice: Advice) -> str:
    bust = advice.bust_chance
    if hand.total < _DEALER_STANDS:
        busts = _dealer_busts(advice)
        if bust:
            return (
                f"Standing wins only if the dealer busts, which is {busts:.0%} of the time, so draw even "
                f"at a {bust:.0%} risk of busting."
            )
        return (
            f"Standing wins only if the dealer busts, which is {busts:.0%} of the time, and one card "
            "can't bust you."
        )
    if bust:
        return f"Standing on {hand.total} loses so often here that a {bust:.0%} risk of busting is worth it."
    if advice.ev[Move.STAND] < 0:
        return f"Standing on {hand.total} loses too often against this card, and one card can't bust you."
    return f"One card can't bust you, and on average it improves soft {hand.total} against this up card."


def _dealer_busts(advice: Advice) -> float:
    """Read off the value of standing on a low total, which is that chance less the rest."""
    return (1 + advice.ev[Move.STAND]) / 2
