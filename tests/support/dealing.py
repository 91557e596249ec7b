"""Retired shoes as the database keeps them, dealt without a table."""

import json
from random import Random

from blackjack.chips import CHIP
from blackjack.moves import Move
from blackjack.record import Record
from blackjack.round import Phase, Round
from blackjack.shoe import Chance
from blackjack.table.shoes import Shoes


def stand(round_):
    return Move.STAND


def hit_below_17(round_):
    return Move.HIT if round_.hand.total < 17 else Move.STAND


def deal(rules, rounds, *, seats=1, policy=hit_below_17, seed=0):
    """Each shoe that retires in so many rounds, with its records by number."""
    chance, shoes, records, retired = Chance(Random(seed)), Shoes(), {}, []
    shoes.commit_ahead(chance)

    def play(number):
        round_ = Round(rules, lambda: shoes.draw(chance, rules, number, len(round_.cards)))
        for _ in range(seats):
            round_.bet(10 * CHIP)
        round_.deal()
        while round_.phase is Phase.PLAYING:
            round_.play(policy(round_))
        round_.play_dealer()
        return round_

    for number in range(1, rounds + 1):
        round_ = play(number)
        records[number] = json.dumps(Record.of(round_).to_json())
        retired += shoes.end_round(chance, rules, number, len(round_.cards))
    return [
        (entry, {number: records[number] for number in range(entry.shoe.first_round, entry.last_round + 1)})
        for entry in retired
    ]
