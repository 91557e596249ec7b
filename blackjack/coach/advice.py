"""What each move is worth on one hand, with that hand and the up card taken from a full shoe."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from blackjack.cards import Card
from blackjack.chips import CHIP
from blackjack.coach.composition import VALUES, chance_of, hand_of, shoe_without
from blackjack.coach.dealer_odds import Dealer, chance_of_natural
from blackjack.coach.splits import split_value
from blackjack.coach.values import solve
from blackjack.errors import Malformed
from blackjack.hand import ACE, BEST
from blackjack.moves import Move, PlayerHand, legal_moves
from blackjack.round import INSURANCE_PAYS, RoundSeat
from blackjack.rules import RuleSet

_SURRENDER_VALUE = -0.5


@dataclass(frozen=True, slots=True)
class Advice:
    # Each move's expected net, in first bets.
    ev: dict[Move, float]
    # The chance that the next card busts the hand.
    bust_chance: float

    @property
    def best(self) -> Move:
        return max(self.ev, key=self.ev.__getitem__)

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.ev, key=self.ev.__getitem__, reverse=True)


def advise(
    rules: RuleSet,
    cards: Iterable[Card],
    up: Card,
    *,
    legal: Collection[Move] | None = None,
    hands: int = 1,
    from_split: bool = False,
) -> Advice:
    """The legal moves of a hand, given that the dealer has no natural.

    `legal` narrows them to those on offer. `hands` is how many hands the seat holds, this one included.
    """
    hand = PlayerHand(CHIP, cards, from_split=from_split or hands > 1)
    if len(hand.cards) < 2:
        raise Malformed("a hand has at least two cards")
    if hand.bust:
        raise Malformed(f"that hand is bust at {hand.total}: it has no move left")
    held = tuple(sorted(card.points for card in hand.cards))
    shoe = shoe_without(rules.decks, (*held, up.points))
    values = solve(Dealer(rules.hit_soft_17, up.points), shoe, held).after()
    ev = move_values(rules, hand, up.points, max(hands, 2) if from_split else hands, values)
    if legal is not None:
        ev = {move: value for move, value in ev.items() if move in legal}
    if not ev:
        raise Malformed("none of the moves on offer is legal on that hand")

    # The hole card is known not to make a natural, which tilts the odds of the next card.
    bust_and_no_natural = sum(
        chance_of(shoe, value) * _no_natural(rules, (*held, value), up.points)
        for value in VALUES
        if hand_of((*held, value)).bust
    )
    return Advice(ev, min(bust_and_no_natural / _no_natural(rules, held, up.points), 1.0))


def advise_insurance(rules: RuleSet, cards: Iterable[Card]) -> Advice:
    """The insurance bet alone, with an ace up: the hand plays on alike after either answer."""
    shoe = shoe_without(rules.decks, (ACE, *(card.points for card in cards)))
    natural = chance_of_natural(shoe, ACE)
    stake = RoundSeat(CHIP, 0).cost(Move.INSURE) / CHIP
    return Advice({Move.DECLINE: 0.0, Move.INSURE: stake * (natural * INSURANCE_PAYS - (1 - natural))}, 0.0)


def move_values(
    rules: RuleSet, hand: PlayerHand, up: int, hands: int, solved: Mapping[Move, float]
) -> dict[Move, float]:
    """Every legal move's value given no dealer natural, from the hand's `solved` stand, hit and double."""
    if hand.natural:
        return {Move.STAND: rules.natural_win(CHIP) / CHIP}
    moves = legal_moves(hand, hands, rules) if hand.total < BEST else (Move.STAND,)
    no_natural = _no_natural(rules, (card.points for card in hand.cards), up)
    ev = {move: value / no_natural for move, value in solved.items() if move in moves}
    if Move.SPLIT in moves:
        ev[Move.SPLIT] = split_value(rules, hand.cards[0].points, up, hands) / no_natural
    if Move.SURRENDER in moves:
        ev[Move.SURRENDER] = _SURRENDER_VALUE
    return ev


def _no_natural(rules: RuleSet, held: Iterable[int], up: int) -> float:
    return 1 - chance_of_natural(shoe_without(rules.decks, (*held, up)), up)
