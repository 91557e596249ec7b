"""What a round must hold for each achievement. The rest come as a `Milestone`. Keys are stored for good."""

from collections.abc import Callable, Mapping

from blackjack.cards import parse_cards
from blackjack.feats import Feat, Performance, right
from blackjack.hand import ACE, BEST, Hand
from blackjack.moves import Move, PlayerHand

_ORIGINALS = [set(parse_cards(cards)) for cards in ("AS JS", "AS JC")]
_CROWD = 3


def _holds(test: Callable[[PlayerHand, Performance], bool]) -> Feat:
    return lambda played: any(test(hand, played) for hand in played.hands)


def _split(least: int, test: Callable[[PlayerHand, Performance], bool]) -> Feat:
    return lambda played: len(played.hands) >= least and all(test(hand, played) for hand in played.hands)


def _deals(test: Callable[[Performance], bool]) -> Feat:
    return lambda played: played.dealt and test(played)


def _ranks(hand: Hand) -> str:
    return "".join(sorted(card.rank for card in hand.cards))


def _drew_to_21(dealer: Hand) -> bool:
    return dealer.total == BEST and len(dealer.cards) >= 4


def _beat_all(played: Performance) -> bool:
    return all(net < 0 for seat in played.round.seats for _, net in seat.results)


_OF_A_HAND: Mapping[str, Feat] = {
    "natural": _holds(lambda hand, _: hand.natural),
    "suited": _holds(lambda hand, _: hand.natural and hand.cards[0].suit == hand.cards[1].suit),
    "original": _holds(lambda hand, _: hand.natural and set(hand.cards) in _ORIGINALS),
    "standoff": _holds(lambda hand, played: hand.natural and played.round.dealer.natural),
    "five_cards": _holds(lambda hand, played: len(hand.cards) >= 5 and played.won(hand)),
    "sevens": _holds(lambda hand, _: hand.total == BEST and _ranks(hand) == "777"),
    "run": _holds(lambda hand, _: hand.total == BEST and _ranks(hand) == "678"),
    "bullseye": _holds(lambda hand, _: hand.doubled and hand.total == BEST),
    "twin_aces": _split(2, lambda hand, _: hand.split_ace and hand.total == BEST),
    "hat_trick": _split(3, lambda hand, played: played.won(hand)),
    "bad_beat": _holds(lambda hand, played: hand.total == 20 and _drew_to_21(played.round.dealer)),
    "hit_16": right(Move.HIT, on=[16], against=[10], soft=False),
    "hit_12": right(Move.HIT, on=[12], against=[2, 3], soft=False),
    "stand_12": right(Move.STAND, on=[12]),
    "hit_soft_18": right(Move.HIT, on=[18], against=[9, 10, ACE], soft=True),
    "double_11": right(Move.DOUBLE, on=[11], against=[10]),
    "split_8s": right(Move.SPLIT, on=[16], against=[10, ACE]),
    "split_9s": right(Move.SPLIT, on=[18]),
    "surrender": right(Move.SURRENDER),
    "no_insurance": right(Move.DECLINE, on=[20, BEST]),
}
OF_A_ROUND: Mapping[str, Feat] = {
    **_OF_A_HAND,
    "dealer": _deals(lambda _: True),
    "busy_dealer": _deals(lambda played: len(played.round.seats) >= _CROWD),
    "dealers_natural": _deals(lambda played: played.round.dealer.natural),
    "sweep": _deals(lambda played: len(played.round.seats) >= 2 and _beat_all(played)),
    "bluff": _deals(lambda played: played.bluffed),
    "winning_bluff": _deals(lambda played: played.bluffed and _beat_all(played)),
    "all_win": lambda played: bool(played.hands) and _CROWD <= len(played.round.seats) == played.winners,
}
# All that a personal bankroll can earn.
WITHOUT_COMPANY = (*_OF_A_HAND, "full_day")


def earned_in(played: Performance) -> list[str]:
    return [key for key, feat in OF_A_ROUND.items() if played.flawless and feat(played)]
