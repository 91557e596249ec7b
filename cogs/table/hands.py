"""The dealer's and the seats' cards, bets and results, as lines of text."""

from collections.abc import Callable, Iterable, Iterator

from blackjack.cards import Card
from blackjack.hand import BEST
from blackjack.moves import Move, Outcome
from blackjack.seat import Wager
from blackjack.view import HandView, RoundSeatView, RoundView
from cogs.kit.text import bold, cards, number, signed

# None is a card face down.
WriteCards = Callable[[Iterable[Card | None]], str]

_OUTCOMES = {
    Outcome.BLACKJACK: "🎉 blackjack",
    Outcome.WIN: "✅ win",
    Outcome.PUSH: "🤝 push",
    Outcome.LOSE: "❌ lose",
    Outcome.BUST: "💥 bust",
    Outcome.SURRENDER: "🏳️ surrender",
}


def round_lines(round_: RoundView, write: WriteCards) -> Iterator[str]:
    """In place of the picture: one line for each hand."""
    yield dealer_line(round_, write, brief=True)
    for seat in round_.seats:
        first, *others = hand_lines(seat, round_, write, brief=True)
        yield f"{bold(seat.player.name)} {first}"
        yield from others


def dealer_line(round_: RoundView, write: WriteCards = cards, *, brief: bool = False) -> str:
    hand = round_.dealer_hand
    name = f"{bold(round_.dealer.name)} (dealer)" if round_.dealer else "**Dealer**"
    if not round_.revealed:
        return f"{name} {write([*hand.cards, None])}"
    line = f"{name} {write(hand.cards)} {total(hand, brief=brief)}{', bust' if hand.total > BEST else ''}"
    if round_.dealer and round_.settled and not brief:
        line += " · " + _unbroken(f"bank **{signed(-sum(seat.net for seat in round_.seats))}**")
    return line


def hand_lines(
    seat: RoundSeatView, round_: RoundView, write: WriteCards = cards, *, brief: bool = False
) -> Iterator[str]:
    """A `brief` line fits a phone: it leaves out "hard", and the bet once there is a result."""
    for hand in seat.hands:
        parts = [f"{'👉 ' if hand.active else ''}{write(hand.cards)} {total(hand, brief=brief)}"]
        if not (brief and hand.outcome):
            parts.append(_unbroken(f"{'doubled to' if hand.doubled else 'bet'} {number(hand.bet)}"))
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


def total(hand: HandView, *, brief: bool = False) -> str:
    if hand.natural:
        return "**21**" if brief else "natural **21**"
    return f"{'soft ' if hand.soft else '' if brief else 'hard '}**{hand.total}**"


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
