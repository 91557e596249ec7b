"""What the table is waiting for, and until when."""

from collections.abc import Iterator

from blackjack.hand import BEST
from blackjack.seat import Departure
from blackjack.tell import Tell
from blackjack.view import RoundView, Stage, TableView
from cogs.kit.text import bold, cards, clock_time, listed, number
from cogs.table.hands import total, wager

_TELLS = {
    Tell.STRONG: "😏 {} looks confident.",
    Tell.WEAK: "😰 {} looks worried.",
    Tell.NONE: "😐 {} gives nothing away.",
}
_TIMER_STEPS = {Stage.DEAL: "deals at", Stage.REVEAL: "reveals at", Stage.DRAW: "draws at"}
_MOST_WAITED_FOR = 2
_DEALER_STANDS = 17
_LOBBY = (
    "With two seated, press Pick dealer.\n"
    "-# Whoever presses Join may be picked as dealer, and then pays the winners from their own chips."
)


def prompt_lines(view: TableView, *, private: bool, pictured: bool) -> Iterator[str]:
    # A phone may never refresh "in 20 seconds", so the timer is given as its length and its end.
    timer = f"-# ⏱ {view.seconds} s"
    at, who = clock_time(view.deadline or 0), bold(view.turn.name) if view.turn else ""
    if view.stage is Stage.CLOSED:
        if view.terms.rounds:
            yield "This table is closed."
        elif not offers_to_play_again(view):
            yield f"This table is closed. Play again with `/blackjack {'solo' if private else 'start'}`."
    elif view.stage is Stage.LOBBY:
        yield _LOBBY
    elif view.round and view.stage is Stage.PLAYING:
        hand = next(hand for seat in view.round.seats for hand in seat.hands if hand.active)
        yield (
            f"👉 {who}'s turn: {cards(hand.cards)} {total(hand, brief=True)}"
            if pictured
            else f"{who}'s turn."
        )
        yield from _early_moves(view)
        yield f"{timer} · stands at {at}"
    elif view.round and view.stage is Stage.INSURANCE:
        waiting = listed(bold(seat.player.name) for seat in view.round.seats if seat.answer is None)
        yield f"**Insurance?** It costs half your bet and pays 2:1. Waiting for {waiting}."
        yield f"{timer} · declines at {at}"
    elif view.stage is Stage.BETTING:
        yield from _betting(view, who, timer, at)
    else:
        if view.stage is Stage.DEAL:
            yield _bets(view)
        yield f"👉 {who}'s turn: press {view.stage.name.title()}."
        yield f"{timer} · {_TIMER_STEPS[view.stage]} {at}"


def tell_line(view: TableView) -> str:
    round_ = view.round
    if not (view.tell and round_ and round_.dealer) or round_.aborted:
        return ""
    name = bold(round_.dealer.name)
    if not round_.revealed:
        return _TELLS[view.tell].format(name)
    if view.tell is Tell.NONE:
        return ""
    return f"🎭 {name} was bluffing!" if view.bluffed else f"😇 {name} wasn't bluffing."


def beat_line(frame: RoundView) -> str:
    hand = frame.dealer_hand
    if not frame.revealed:
        return "The dealer shows an ace…"
    if hand.natural:
        return f"The dealer turns {cards(hand.cards[1:])} for blackjack."
    # Under some rules a soft 17 is not the end.
    stands = hand.total > _DEALER_STANDS or (hand.total == _DEALER_STANDS and not hand.soft)
    ending = ", bust!" if hand.total > BEST else "." if stands else "…"
    if len(hand.cards) == 2:
        return f"The dealer turns {cards(hand.cards[1:])} for **{hand.total}**{ending}"
    return f"The dealer draws {cards(hand.cards[-1:])} for **{hand.total}**{ending}"


def _early_moves(view: TableView) -> Iterator[str]:
    waiting = [seat for seat in view.seats if seat.moves and seat.player.id != (view.turn and view.turn.id)]
    if ready := [bold(seat.player.name) for seat in waiting if seat.ready]:
        yield f"-# ✅ {listed(ready)} {'is' if len(ready) == 1 else 'are'} ready."
    elif any(seat.sitting.rounds < 2 for seat in waiting):
        yield "-# Waiting? Tap your move early."


def _bets(view: TableView) -> str:
    bets = [f"{bold(seat.player.name)}\u00a0{wager(seat.wager)}" for seat in view.seats if seat.wager]
    return f"Bets: {', '.join(bets)}" if bets else ""


def _betting(view: TableView, who: str, timer: str, at: str) -> Iterator[str]:
    if bank := view.bank:
        most = number(min(bank.share, view.terms.max_bet))
        dealer = bold(bank.dealer.name)
        yield f"-# 🏦 {dealer} deals, for bets up to {most}. Join, and you may deal from your own chips."
    yield _bets(view)
    to_bet = [bold(seat.player.name) for seat in view.seats if not seat.wager]
    if view.turn:
        yield f"👉 {who}'s turn to bet."
        yield f"{timer} · bets the minimum at {at}"
    elif not view.deadline:
        yield "Place your bets." if len(view.seats) > 1 or view.bank else "Place your bet."
    elif not to_bet:
        yield f"-# All bets are in. Next round at {at}"
    else:
        # A member's bank takes the room that this line would.
        if len(to_bet) <= _MOST_WAITED_FOR and not view.bank:
            yield f"-# Waiting for {listed(to_bet)} to bet."
        yield f"{timer} · bets close at {at}"


def offers_to_play_again(closed: TableView) -> bool:
    """For a member who went broke, that button is the way to a top-up."""
    broke = closed.terms.top_ups and any(told.departure is Departure.BROKE for told in closed.notices)
    return (closed.recap is not None or broke) and not closed.terms.rounds
