"""The dealer's and the seats' cards, bets and results, as lines of text."""

from collections.abc import Callable, Iterable, Iterator

from blackjack.cards import Card
from blackjack.hand import BEST
from blackjack.moves import Move, Outcome
from blackjack.seat import Wager
from blackjack.view import HandView, RoundSeatView, RoundView
from bot.runtime.language import say
from bot.text import bold, cards, number, signed
from cogs.kit.vocabulary import side_bet_words
from cogs.picture.alt_text import HIGHLIGHTS, OUTCOMES, stake
from cogs.picture.decor import HOUSE, Decor, Highlight

# None is a card face down.
WriteCards = Callable[[Iterable[Card | None]], str]

_EMOJIS = {
    Outcome.BLACKJACK: "🎉",
    Outcome.WIN: "✅",
    Outcome.PUSH: "🤝",
    Outcome.LOSE: "❌",
    Outcome.BUST: "💥",
    Outcome.SURRENDER: "🏳️",
}
_HIGHLIGHT_EMOJIS = {Highlight.BIG_WIN: "💰", Highlight.BAD_BEAT: "💔"}


def round_lines(round_: RoundView, write: WriteCards, decor: Decor = HOUSE) -> Iterator[str]:
    """In place of the picture: one line for each hand."""
    yield dealer_line(round_, write, brief=True)
    for seat in round_.seats:
        lines = list(hand_lines(seat, round_, write, brief=True))
        lines[0] = f"{bold(seat.player.name)} {lines[0]}"
        if (kind := decor.highlight(seat)) in HIGHLIGHTS:
            lines[-1] += " · " + unbroken(f"{_HIGHLIGHT_EMOJIS[kind]} **{HIGHLIGHTS[kind]()}**")
        # Between rounds the stacks are on a line of their own.
        if not round_.settled and (stack := decor.stack(seat, round_)) is not None:
            lines[-1] += " · " + unbroken(say("stack {amount}", amount=number(stack)))
        yield from lines


def dealer_line(round_: RoundView, write: WriteCards = cards, *, brief: bool = False) -> str:
    hand = round_.dealer_hand
    name = say("{name} (dealer)", name=bold(round_.dealer.name)) if round_.dealer else say("**Dealer**")
    if not round_.revealed:
        return f"{name} {write([*hand.cards, None])}"
    line = f"{name} {write(hand.cards)} {total(hand, brief=brief)}"
    if hand.total > BEST:
        line += f", {OUTCOMES[Outcome.BUST]()}" + (" 🎉" if brief else "")
    if round_.dealer and round_.settled and not brief:
        # Translators: what the member who deals won or lost.
        line += " · " + unbroken(say("bank **{net}**", net=signed(-sum(seat.net for seat in round_.seats))))
    return line


def hand_lines(
    seat: RoundSeatView, round_: RoundView, write: WriteCards = cards, *, brief: bool = False
) -> Iterator[str]:
    """A `brief` line fits a phone: it leaves out "hard", and the bet once there is a result."""
    for hand in seat.hands:
        parts = [f"{'👉 ' if hand.active else ''}{write(hand.cards)} {total(hand, brief=brief)}"]
        if not (brief and hand.outcome):
            parts.append(unbroken(stake(hand)))
        if hand.outcome:
            net = "" if hand.outcome is Outcome.PUSH else f" {signed(hand.net)}"
            parts.append(unbroken(f"{_EMOJIS[hand.outcome]} {OUTCOMES[hand.outcome]()}{net}"))
        elif round_.aborted:
            # Translators: the bet went back to its owner.
            parts.append(say("returned"))
        elif hand.surrendered or hand.total > BEST:
            parts.append(say("surrendered") if hand.surrendered else OUTCOMES[Outcome.BUST]())
        yield " · ".join(parts)
    if not round_.aborted and (extras := list(_extras(seat, settled=round_.settled))):
        yield " · ".join(extras)


def total(hand: HandView, *, brief: bool = False) -> str:
    points = f"**{hand.total}**"
    if hand.natural:
        # Translators: a blackjack. The total is 21.
        return points if brief else say("natural {total}", total=points)
    if hand.soft:
        return say("soft {total}", total=points)
    return points if brief else say("hard {total}", total=points)


def wager(staked: Wager) -> str:
    return number(staked.bet) + (f" + {number(staked.side_bet)}" if staked.side_bet else "")


def unbroken(words: str) -> str:
    """Words that a phone wraps as one."""
    return words.replace(" ", "\u00a0")


def _extras(seat: RoundSeatView, *, settled: bool) -> Iterator[str]:
    if seat.side_bet:
        # Translators: a side bet that lost.
        line = side_bet_words(seat.line.title) if seat.line else say("missed")
        yield f"{seat.side_bet_name} {line} {signed(seat.side_net)}"
    if seat.answer is Move.INSURE and settled:
        yield say("insurance {net}", net=signed(seat.insurance_net))
    elif seat.answer is Move.INSURE:
        yield say("insured for {amount}", amount=number(seat.insurance))
    if settled and (seat.side_bet or seat.insurance or len(seat.hands) > 1):
        yield say("in all **{net}**", net=signed(seat.net))
