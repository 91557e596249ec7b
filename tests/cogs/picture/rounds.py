"""Rounds to draw: told card by card, played at random, or as crowded as a table can be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from PIL import Image

from blackjack.cards import DECK, parse_cards
from blackjack.chips import CHIP, MAX_AMOUNT, Chips
from blackjack.hand import Hand
from blackjack.moves import Move, Outcome
from blackjack.record import Record
from blackjack.round import Phase, Round
from blackjack.rules import PRESETS
from blackjack.seat import Player
from blackjack.side_bet import Line
from blackjack.view import HandView, RoundSeatView, RoundView, view_round
from cogs.picture.decor import Decor
from cogs.picture.encoding import png

VEGAS = PRESETS["vegas"]
NAMES = ("Alice", "Bartholomew the Magnificent", "Chloé", "Дмитрий", "Eve", "Farid", "Gwen")
PLAYERS = [Player(number, name, f"user{number}") for number, name in enumerate(NAMES, 1)]


def avatar(colour: tuple[int, int, int]) -> bytes:
    return png(Image.new("RGB", (128, 128), colour))


# All that a seat can have, with noise for an avatar, which costs the most.
FULL_DRESS = Decor(
    titles={player.id: "Night Owl" for player in PLAYERS},
    ranks={player.id: "A rank with a long name" for player in PLAYERS},
    avatars={
        id_: png(Image.frombytes("RGB", (48, 48), Random(id_).randbytes(48 * 48 * 3)))
        for id_ in (*range(1, 8), 99)
    },
    big_win=100 * CHIP,
    stacks={player.id: 1000 * CHIP for player in PLAYERS},
)


def view(round_: Round, dealer: Player | None = None) -> RoundView:
    return view_round(round_, 1, PLAYERS[: len(round_.seats)], dealer)


def told(cards: str, moves: str = "", bets: Sequence[int] = (50,), side_bet: int = 0) -> Round:
    """The round after `moves`, with the dealer's turn played if that is next."""
    round_ = Record(
        VEGAS,
        tuple(bet * CHIP for bet in bets),
        (side_bet * CHIP,) * len(bets),
        tuple(parse_cards(cards)),
        tuple(map(Move, moves.split())),
    ).resume()
    if round_.phase is Phase.DEALER_TURN:
        round_.play_dealer()
    return round_


def beat(settled: RoundView, cards: int) -> RoundView:
    """A moment of the dealer's turn, with this many of their cards face up."""
    shown = Hand(settled.dealer_hand.cards[:cards])
    seats = tuple(
        replace(seat, net=0, hands=tuple(replace(hand, outcome=None, net=0) for hand in seat.hands))
        for seat in settled.seats
    )
    dealer_hand = HandView(tuple(shown.cards), shown.total, shown.soft, shown.natural)
    return replace(settled, dealer_hand=dealer_hand, seats=seats, settled=False)


def played(seats: int, seed: int, *, splits: bool = True) -> Iterator[RoundView]:
    """Each moment of a round of random moves."""
    random = Random(seed)
    round_ = Round(VEGAS, lambda: random.choice(DECK))
    for _ in range(seats):
        round_.bet(random.choice((5, 25, 60, 135, 1250)) * CHIP, random.choice((0, 0, 5)) * CHIP)
    round_.deal()
    while round_.phase is Phase.PLAYING:
        yield view(round_)
        moves = [move for move in round_.legal_moves(round_.turn) if splits or move is not Move.SPLIT]
        round_.play(Move.SPLIT if Move.SPLIT in moves else random.choice(moves))
    yield view(round_)
    round_.play_dealer()
    yield view(round_)


def crowded(hands: Sequence[int], cards: int, seed: int = 0, bet: Chips = MAX_AMOUNT) -> RoundView:
    """Seats with these numbers of hands. No shoe deals it: any card may lie anywhere, to cost the most."""
    random = Random(seed)

    def hand() -> HandView:
        stake = random.randrange(bet // 2, bet) // CHIP * CHIP
        outcome = random.choice((Outcome.WIN, Outcome.LOSE, Outcome.BUST))
        return HandView(
            cards=tuple(random.choices(DECK, k=cards)),
            total=random.randint(12, 26),
            soft=random.random() < 0.3,
            natural=False,
            bet=stake,
            doubled=random.random() < 0.3 and cards == 3,
            outcome=outcome,
            net=stake if outcome is Outcome.WIN else -stake,
        )

    def seat(player: Player, count: int) -> RoundSeatView:
        held = tuple(hand() for _ in range(count))
        line = random.choice(list(Line))
        net = sum(each.net for each in held) + bet * line.value - bet // 2
        return RoundSeatView(player, held, bet, line, bet * line.value, Move.INSURE, bet // 2, -bet // 2, net)

    seats = tuple(seat(player, count) for player, count in zip(PLAYERS, hands, strict=False))
    dealer_hand = replace(hand(), bet=0, outcome=None, net=0)
    return RoundView(1, Player(99, "W" * 32), dealer_hand, True, seats, settled=True, aborted=False)
