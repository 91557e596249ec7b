"""The table's buttons.

Each row keeps its place in every stage, so that a late tap meant for Hit or Stand finds a disabled
button there, and never a bet.
"""

from discord import ButtonStyle

from blackjack.chips import CHIP, Chips, whole
from blackjack.moves import ANSWERS, PLAYS, Move
from blackjack.terms import BettingOrder
from blackjack.view import Stage, TableView
from cogs.kit.layout import Item, button, row
from cogs.kit.text import number
from cogs.table.hands import wager

_MOVE_STYLES = {Move.HIT: ButtonStyle.primary, Move.STAND: ButtonStyle.primary}
_DEALER_STEPS = (Stage.DEAL, Stage.REVEAL, Stage.DRAW)
_MAX_REBETS_NAMED = 3
_MAX_LABEL = 80


def button_rows(table: int, view: TableView, *, private: bool) -> list[Item]:
    if view.stage is Stage.CLOSED:
        return []
    if view.stage is Stage.LOBBY:
        pick = button("Pick dealer", "pick", table, style=ButtonStyle.primary, enabled=len(view.seats) > 1)
        return [row(_join(table), pick, _cash_out(table))]
    rows = [
        _dealer_buttons(table, view),
        _move_buttons(table, view),
        [_rebet(table, view), *_one_tap_bets(table, view, private=private)],
        _seat_buttons(table, view, private=private),
    ]
    return [row(*buttons) for buttons in rows if buttons]


def one_tap_amounts(least: Chips, most: Chips) -> list[Chips]:
    """10, 50 and 100, moved up or down to fit the limits. Limits that are close together are spanned."""
    if 100 * CHIP < most <= 100 * least:
        return sorted({least, max(whole(most // 2), least), most})
    top = min(max(100 * CHIP, 10 * least), most)
    return sorted({max(whole(top // divisor), least) for divisor in (10, 2, 1)})


def _dealer_buttons(table: int, view: TableView) -> list[Item]:
    if view.bank is None:
        return []
    due = view.stage in _DEALER_STEPS
    step = view.stage if due else Stage.REVEAL if view.in_play else Stage.DEAL
    return [
        button(step.name.title(), "deal", table, view.moment, style=ButtonStyle.success, enabled=due),
        button("Peek", "peek", table, enabled=view.in_play),
        button("Pass the deal", "pass", table, enabled=not view.bank.leaving),
    ]


def _move_buttons(table: int, view: TableView) -> list[Item]:
    moves = ANSWERS if view.stage is Stage.INSURANCE else PLAYS
    return [
        button(
            move.title(),
            "move",
            table,
            view.moment,
            move,
            style=_MOVE_STYLES.get(move, ButtonStyle.secondary),
            enabled=move in view.moves,
        )
        for move in moves
        if move is not Move.SURRENDER or view.terms.rules.surrender
    ]


def _rebet(table: int, view: TableView) -> Item:
    bettor = view.turn if view.stage is Stage.BETTING else None
    last = [
        (seat.last_wager, seat) for seat in view.seats if seat.last_wager and bettor in (None, seat.player)
    ]
    amounts = list(dict.fromkeys(wager(staked) for staked, _ in last))
    if len(amounts) > _MAX_REBETS_NAMED:
        bets = [staked.bet for staked, _ in last]
        amounts = [f"{number(min(bets))}–{number(max(bets))}"]
    enabled = not view.in_play and any(staked.total <= seat.funds for staked, seat in last)
    label = f"Rebet {' / '.join(amounts)}"[:_MAX_LABEL].strip()
    return button(label, "rebet", table, view.next_round, style=ButtonStyle.success, enabled=enabled)


def _one_tap_bets(table: int, view: TableView, *, private: bool) -> list[Item]:
    terms = view.terms
    most = min(terms.max_bet, view.bank.share) if view.bank else terms.max_bet
    amounts = one_tap_amounts(terms.min_bet, most)
    richest = max((seat.funds for seat in view.seats), default=0)
    if not view.in_play and terms.min_bet <= richest < amounts[0]:
        amounts = one_tap_amounts(terms.min_bet, whole(richest))
    # Anyone may sit down at a public table, so only a private one knows who is to afford an amount.
    affordable = (richest if private else most) if _open_to_bets(view, private=private) else 0
    return [
        button(number(amount), "stake", table, view.next_round, amount // CHIP, enabled=amount <= affordable)
        for amount in amounts
    ]


def _open_to_bets(view: TableView, *, private: bool) -> bool:
    return not (view.in_play and (private or view.terms.order is BettingOrder.IN_TURN))


def _seat_buttons(table: int, view: TableView, *, private: bool) -> list[Item]:
    bet = button("Bet", "bet", table, view.side_bet_number, enabled=_open_to_bets(view, private=private))
    if view.terms.rounds:
        return [bet, button("Join again", "join", table, enabled=any(seat.away for seat in view.seats))]
    buttons = [bet, _cash_out(table)] if private else [bet, _join(table), _cash_out(table)]
    if view.terms.hints:
        buttons.append(button("Hint", "hint", table, view.moment, enabled=bool(view.moves)))
    return buttons


def _join(table: int) -> Item:
    return button("Join", "join", table)


def _cash_out(table: int) -> Item:
    return button("Cash out", "cashout", table)
