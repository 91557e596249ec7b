"""The dealer's and the seats' cards, bets and results, as lines of text."""

from collections.abc import Iterator

from blackjack.hand import BEST
from blackjack.moves import Move, Outcome
from blackjack.seat import Wager
from blackjack.view import HandView, RoundSeatView, RoundView, SeatView, Stage, TableView
from cogs.kit.text import bold, cards, chips, number, signed

_OUTCOMES = {
    Outcome.BLACKJACK: "🎉 blackjack",
    Outcome.WIN: "✅ win",
    Outcome.PUSH: "🤝 push",
    Outcome.LOSE: "❌ lose",
    Outcome.BUST: "💥 bust",
    Outcome.SURRENDER: "🏳️ surrender",
}


def seat_lines(view: TableView) -> Iterator[str]:
    """Those in the round on view, then those who wait for the next."""
    seats = {seat.player.id: seat for seat in view.seats}
    if round_ := view.round:
        yield dealer_line(round_)
        for played in round_.seats:
            seat = seats.pop(played.player.id, None)
            yield " · ".join([bold(played.player.name), *(_standing(view, seat) if seat else ())])
            yield from hand_lines(played, round_)
    for seat in seats.values():
        yield " · ".join([bold(seat.player.name), *_standing(view, seat)])


def dealer_line(round_: RoundView) -> str:
    hand = round_.dealer_hand
    name = f"{bold(round_.dealer.name)} (dealer)" if round_.dealer else "**Dealer**"
    if not round_.revealed:
        return f"{name} {cards(hand.cards)} `??`"
    line = f"{name} {cards(hand.cards)} {total(hand)}{', bust' if hand.total > BEST else ''}"
    if round_.dealer and round_.settled:
        line += " · " + _unbroken(f"bank **{signed(-sum(seat.net for seat in round_.seats))}**")
    return line


def hand_lines(seat: RoundSeatView, round_: RoundView) -> Iterator[str]:
    for hand in seat.hands:
        parts = [f"{'👉 ' if hand.active else ''}{cards(hand.cards)} {total(hand)}"]
        parts.append(f"{'doubled to' if hand.doubled else 'bet'} {number(hand.bet)}")
        if hand.outcome:
            net = "" if hand.outcome is Outcome.PUSH else f" {signed(hand.net)}"
            parts.append(_unbroken(f"{_OUTCOMES[hand.outcome]}{net}"))
        elif round_.aborted:
            parts.append("returned")
        elif hand.surrendered or hand.total > BEST:
            parts.append("surrendered" if hand.surrendered else "bust")
        yield " · ".join(parts)
    if not round_.aborted and (extras := list(_extras(seat, settled=round_.settled))):
        yield " · ".join(extras)


def total(hand: HandView) -> str:
    if hand.natural:
        return "natural **21**"
    return f"{'soft' if hand.soft else 'hard'} **{hand.total}**"


def wager(staked: Wager) -> str:
    return number(staked.bet) + (f" + {number(staked.side_bet)}" if staked.side_bet else "")


def _unbroken(words: str) -> str:
    """Words that a phone wraps as one."""
    return words.replace(" ", "\u00a0")


def _extras(seat: RoundSeatView, *, settled: bool) -> Iterator[str]:
    if seat.side_bet:
        yield f"{seat.side_bet_name} {seat.line.title if seat.line else 'missed'} {signed(seat.side_net)}"
    if seat.answer is Move.INSURE:
        yield (
            f"insurance {signed(seat.insurance_net)}" if settled else f"insured for {number(seat.insurance)}"
        )
    if settled and (seat.side_bet or seat.insurance or len(seat.hands) > 1):
        yield f"in all **{signed(seat.net)}**"


def _standing(view: TableView, seat: SeatView) -> Iterator[str]:
    yield chips(seat.chips)
    if seat.wager:
        yield f"{'next bet' if view.round else 'bet'} **{wager(seat.wager)}**"
    if seat.leaving:
        yield "leaves when this round settles"
    if seat.away:
        yield "away"
    if view.stage is Stage.LOBBY:
        yield "may be picked" if seat.will_deal else "only plays"
