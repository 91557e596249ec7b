"""Why a question's right move is right, in a sentence or two."""

from blackjack.challenge import Question
from blackjack.moves import Move

# The least that a dealer stands on. A lower total wins only when the dealer busts.
_DEALER_STANDS = 17


def reason(question: Question) -> str:
    advice, hand = question.advice, question.hand
    best, second, *_ = advice.ranked
    if best is Move.SURRENDER:
        return (
            f"Playing on loses more than half the bet on average, even if you {second}. Keep the other half."
        )
    if best is Move.SPLIT:
        card = "an ace" if hand.starts_with_ace else str(hand.cards[0].points)
        if advice.ev[best] < 0:
            return f"Every move loses on average, but two hands that start from {card} lose the least."
        return f"Two hands that start from {card} earn more than this one, so the second bet pays."
    if best is Move.DOUBLE:
        safe = "" if advice.bust_chance else ", and it can't bust you"
        return (
            f"One more card leaves you the favourite against this up card{safe}. So put twice as much on it."
        )
    why = _why_stand(question) if best is Move.STAND else _why_hit(question)
    return f"{why} {_WHY_NOT.get(second, '')}".strip()


_WHY_NOT = {
    Move.DOUBLE: "Doubling allows just one card, and this hand is too weak for that at twice the stake.",
    Move.SPLIT: "Splitting would make two hands that together are worth less than this one.",
    Move.SURRENDER: "Playing on costs less than the half bet that surrender gives up.",
}


def _why_stand(question: Question) -> str:
    hand, bust = question.hand, question.advice.bust_chance
    if hand.soft:
        return f"Soft {hand.total} is good enough here: on average another card makes it worse."
    if hand.total >= _DEALER_STANDS:
        return f"Another card busts you {bust:.0%} of the time, too often to try for more than {hand.total}."
    return (
        f"The dealer busts {_dealer_busts(question):.0%} of the time from this card, and a hit would "
        f"bust you {bust:.0%} of the time. Let the dealer take the risk."
    )


def _why_hit(question: Question) -> str:
    hand, bust = question.hand, question.advice.bust_chance
    risk = f"Better to draw, even at a {bust:.0%} risk of busting." if bust else "One card can't bust you."
    if hand.total >= _DEALER_STANDS:
        return f"Standing on {hand.total} loses too often against this card. {risk}"
    return (
        f"Standing wins only if the dealer busts, which is {_dealer_busts(question):.0%} of the time. {risk}"
    )


def _dealer_busts(question: Question) -> float:
    """Read off the value of standing on a low total, which is that chance less the rest."""
    return (1 + question.advice.ev[Move.STAND]) / 2
