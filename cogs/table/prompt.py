"""What the table is waiting for, and until when."""

from collections.abc import Callable, Iterator

from blackjack.hand import BEST
from blackjack.seat import Departure
from blackjack.tell import Tell
from blackjack.view import RoundView, SeatView, Stage, TableView
from bot.runtime.language import lazy, lazy_as, say, say_count
from bot.text import bold, cards, countdown, listed, number
from cogs.kit.vocabulary import move_name
from cogs.table.hands import total, wager

DEALER_STEPS = {
    Stage.DEAL: lazy_as("button", "Deal"),
    # Translators: the dealer turns the hole card over.
    Stage.REVEAL: lazy_as("button", "Reveal"),
}

_TELLS = {
    Tell.STRONG: ("😏", lazy("{name} looks confident.")),
    Tell.WEAK: ("😰", lazy("{name} looks worried.")),
    Tell.NONE: ("😐", lazy("{name} gives nothing away.")),
}
_MOST_WAITED_FOR = 2
_DEALER_STANDS = 17


def prompt_lines(view: TableView, *, private: bool, pictured: bool, crowded: bool) -> Iterator[str]:
    """A `crowded` table has only what it must say: see crowd.py."""
    who = bold(view.turn.name) if view.turn else ""
    if view.limited:
        yield "-# " + say_count(
            "Stakes are limited by what {names} may still win from members.",
            "Stakes are limited by what {names} may still win from members.",
            len(view.limited),
            names=listed(bold(player.name) for player in view.limited),
        )
    if view.stage is Stage.CLOSED:
        if view.terms.rounds:
            yield say("This table is closed.")
        elif not offers_to_play_again(view):
            command = "`/blackjack solo`" if private else "`/blackjack start`"
            yield say("This table is closed. Play again with {command}.", command=command)
    elif view.stage is Stage.LOBBY:
        yield bets_line(view)
        if any(seat.will_deal for seat in view.seats):
            yield say("With two seated, press Pick dealer.")
        else:
            yield say("Join to play. One of you must offer to deal, from their own chips.")
    elif view.round and view.stage is Stage.PLAYING:
        yield _turn(view.round, who) if pictured else say("{name}'s turn.", name=who)
        yield from _advice(view)
        yield _timer(view)
    elif view.round and view.stage is Stage.INSURANCE:
        waiting = listed(bold(seat.player.name) for seat in view.round.seats if seat.answer is None)
        yield say("**Insurance?** It costs half your bet and pays 2:1. Waiting for {names}.", names=waiting)
        yield _timer(view)
    elif view.stage is Stage.BETTING:
        yield from _betting(view, who, crowded=crowded)
    else:
        if view.stage is Stage.DEAL and not crowded:
            yield bets_line(view)
        yield "👉 " + say("{name}'s turn: press {button}.", name=who, button=DEALER_STEPS[view.stage]())
        yield _timer(view)


def tell_line(view: TableView) -> str:
    round_ = view.round
    if not (view.tell and round_ and round_.dealer) or round_.aborted:
        return ""
    name = bold(round_.dealer.name)
    if not round_.revealed:
        face, looks = _TELLS[view.tell]
        return f"{face} {looks(name=name)}"
    if view.tell is Tell.NONE:
        return ""
    if view.bluffed:
        return "🎭 " + say("{name} was bluffing!", name=name)
    return "😇 " + say("{name} wasn't bluffing.", name=name)


def beat_line(frame: RoundView) -> str:
    hand = frame.dealer_hand
    if hand.natural:
        return say("The dealer turns {card} for blackjack.", card=cards(hand.cards[1:]))
    # Under some rules a soft 17 is not the end.
    stands = hand.total > _DEALER_STANDS or (hand.total == _DEALER_STANDS and not hand.soft)
    if hand.total > BEST:
        line = lazy("The dealer draws {card} for **{total}**, bust!")
    elif len(hand.cards) == 2 and stands:
        line = lazy("The dealer turns {card} for **{total}**.")
    elif len(hand.cards) == 2:
        line = lazy("The dealer turns {card} for **{total}**…")
    elif stands:
        line = lazy("The dealer draws {card} for **{total}**.")
    else:
        line = lazy("The dealer draws {card} for **{total}**…")
    return line(card=cards(hand.cards[-1:]), total=hand.total)


def _turn(round_: RoundView, who: str) -> str:
    hand = next(hand for seat in round_.seats for hand in seat.hands if hand.active)
    up = round_.dealer_hand.cards[0].rank
    # Translators: a total, and the rank of the dealer's card.
    return "👉 " + say("{name}'s turn: {total} against {up}", name=who, total=total(hand, brief=True), up=up)


def _timer(view: TableView) -> str:
    # Translators: {when} counts down: "in 25 seconds".
    return "-# ⏱ " + say("Time runs out {when}.", when=countdown(view.deadline or 0))


def _advice(view: TableView) -> Iterator[str]:
    # A disabled button cannot say why.
    if view.bank and view.bank.uncovered:
        moves = listed((bold(move_name(move)) for move in view.bank.uncovered), "or")
        yield "-# 🏦 " + say("The bank is too small for {moves}.", moves=moves)
    mover = view.turn and view.seat(view.turn.id)
    waiting = [seat for seat in view.seats if seat.moves and seat is not mover]
    first_hand = mover and not mover.sitting.rounds and not view.terms.rounds
    if first_hand:
        yield "-# " + say("Beat the dealer without going over 21: Hit takes a card, Stand stops.")
    if ready := [seat for seat in waiting if seat.ready]:
        yield _ready(ready)
    elif not first_hand and any(seat.sitting.rounds < 2 for seat in waiting):
        yield "-# " + say("Waiting? Tap your move early.")


def _ready(seats: list[SeatView]) -> str:
    names = listed(bold(seat.player.name) for seat in seats)
    return "-# ✅ " + say_count("{names} is ready.", "{names} are ready.", len(seats), names=names)


def bets_line(view: TableView, named: Callable[[str], str] = bold) -> str:
    bets = [f"{named(seat.player.name)}\u00a0{wager(seat.wager)}" for seat in view.seats if seat.wager]
    return say("Bets: {bets}", bets=", ".join(bets)) if bets else ""


def _betting(view: TableView, who: str, *, crowded: bool) -> Iterator[str]:
    if bank := view.bank:
        yield "-# 🏦 " + say(
            "{name} deals, for bets up to {most}.",
            name=bold(bank.dealer.name),
            most=number(min(bank.share, view.terms.max_bet)),
        )
    if not crowded:
        yield bets_line(view)
    to_bet = [bold(seat.player.name) for seat in view.seats if not seat.wager]
    if view.turn:
        yield "👉 " + say("{name}'s turn to bet.", name=who)
        if ready := [seat for seat in view.seats if seat.early_wager]:
            yield _ready(ready)
        elif len(to_bet) > 1 and view.next_round <= 2:
            yield "-# " + say("Waiting? Tap your bet early.")
        yield _timer(view)
    elif not view.deadline:
        if not crowded:
            yield say("Place your bets.") if len(view.seats) > 1 or view.bank else say("Place your bet.")
    elif not to_bet:
        yield "-# " + say("The next round starts {when}.", when=countdown(view.deadline))
    else:
        # A member's bank takes the room that this line would.
        if len(to_bet) <= _MOST_WAITED_FOR and not (view.bank or crowded):
            yield "-# " + say("Waiting for {names} to bet.", names=listed(to_bet))
        yield _timer(view)


def offers_to_play_again(closed: TableView) -> bool:
    """For a member who went broke, that button is the way to what they are offered."""
    broke = any(told.departure is Departure.BROKE for told in closed.notices)
    return (closed.recap is not None or broke) and not closed.terms.rounds
